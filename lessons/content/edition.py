"""A whole lesson at one moment: what is drafted, checked, published, exported and imported."""

from django.conf import settings
from msgspec import Struct

from lessons.content.prose import Passages, by_preference, known_passages, required_passages
from lessons.exercises.steps import Exercises


class Edition(Struct, frozen=True):
    exercises: Exercises
    prose: dict[str, Passages]  # Markdown, by language. One with no text is left out.

    def __post_init__(self) -> None:
        for language in [language for language, passages in self.prose.items() if not passages]:
            del self.prose[language]

    @property
    def titles(self) -> dict[str, str]:
        return {language: " ".join(passages.get("title", "").split()) for language, passages in self.prose.items()}

    @property
    def languages(self) -> list[str]:
        """The product's, and any other that the lesson came with."""
        return list(dict.fromkeys([*dict(settings.LANGUAGES), *sorted(self.prose)]))

    @property
    def unwritten(self) -> list[str]:
        return [name for name in required_passages(self.exercises) if not self.text(name)]

    @property
    def strays(self) -> list[str]:
        """Passages that belong to nothing."""
        return sorted(
            {name for passages in self.prose.values() for name in passages} - {*known_passages(self.exercises)}
        )

    def text(self, name: str) -> str:
        """In the reader's language, if it exists."""
        return next(filter(None, (self.prose[language].get(name) for language in by_preference(self.prose))), "")
