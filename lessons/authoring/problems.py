"""What stands in the way of publishing, and where."""

from dataclasses import dataclass

from lessons.content.lesson_files import DEFINITION


@dataclass(frozen=True)
class LessonProblem:
    step: str  # its key, or empty for the lesson as a whole
    place: tuple[str, ...]  # the headings and the label that lead to the field
    field: str  # its name in the editor's form
    message: str

    def __str__(self) -> str:
        return f"{self.where}: {self.message}"

    @property
    def file(self) -> str:
        """The one that holds the field, in an export."""
        language, colon, _name = self.field.partition(":")
        return f"{language}.md" if colon else DEFINITION

    @property
    def where(self) -> str:
        return " › ".join(self.place)


class NotPublishable(Exception):
    def __init__(self, problems: list[LessonProblem]) -> None:
        super().__init__("\n".join(f"{problem.file} › {problem}" for problem in problems))
        self.problems = problems
