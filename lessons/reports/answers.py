"""How a class, or one student, answered."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from lessons.attempts.models import Answer, Attempt
from lessons.content.prose import Passages, without_figures
from lessons.exercises.items.concepts import Mistake
from lessons.exercises.progress import Answered, GivenAnswer
from lessons.exercises.questions import Choice, Drawn, Misfit, Number, Numeric, Question, Written
from lessons.reports.picture import Bar
from lessons.reports.standings import Standing
from lessons.reports.versions import InUse

NUMBERS_SHOWN = 8


@dataclass(frozen=True)
class Writing:
    student: Standing
    first: Answer  # it came before the model answer
    latest: Answer


@dataclass
class Spread:
    """One question, in the words of the newest version that has it, with the students of every such version."""

    id: str
    question: Question
    prompt: str
    is_earlier: bool  # the latest version does not ask it
    options: dict[tuple[str, bool], str] = field(default_factory=dict)  # by key, and whether it was right
    students: list[Standing] = field(default_factory=list)
    not_asked: int = 0  # how many have begun a version that lacks it

    @cached_property
    def answered(self) -> list[Answered]:
        return [s.summary.answers[self.id] for s in self.students if s.summary and self.id in s.summary.answers]

    @property
    def first(self) -> list[Bar]:
        return self._bars([each.scored for each in self.answered])

    @property
    def latest(self) -> list[Bar]:
        return self._bars([each.latest for each in self.answered])

    @property
    def votes(self) -> list[Bar]:
        """The first answers, with nothing that tells which is right."""
        if not isinstance(self.question, Choice | Number):
            return []
        return self._bars([GivenAnswer(each.scored.reply, False, 0) for each in self.answered], is_judged=False)

    @property
    def written(self) -> list[Writing]:
        students = {student.attempt: student for student in self.students}
        rows = Answer.objects.filter(attempt__in=students, question=self.id).counted().select_related("pick")
        tries = defaultdict(list)
        for row in rows.in_order_made():
            tries[row.attempt_id].append(row)
        return [Writing(students[pk], each[0], each[-1]) for pk, each in tries.items()]

    def _bars(self, replies: list[GivenAnswer], *, is_judged: bool = True) -> list[Bar]:
        counts: Counter[tuple[Any, bool]] = Counter((said.reply, said.is_right) for said in replies)
        if isinstance(self.question, Choice):
            texts = {(key, is_right and is_judged): text for (key, is_right), text in self.options.items()}
            options = [(text, counts[option], option[1]) for option, text in texts.items()]
        elif isinstance(self.question, Number):
            options = _numbers(counts, self.question.right if is_judged else None)
        else:
            near = sum(said.is_right for said in replies)
            options = [(_("Right for their own data"), near, True), (_("Wrong"), len(replies) - near, False)]
        return [Bar(label, count, len(replies), is_right) for label, count, is_right in options]


def _numbers(counts: Counter[tuple[float, bool]], right: float | None) -> list[tuple[str, int, bool]]:
    """The commonest. A right number is among them however rare it is, and so is never counted with wrong ones."""
    shown = dict(counts.most_common(NUMBERS_SHOWN))
    rest = counts - Counter(shown)
    if right is not None and not any(is_right for _number, is_right in shown):
        rare = next((key for key, _count in rest.most_common() if key[1]), (right, True))
        shown[rare] = rest.pop(rare, 0)
    options = [(in_full(number), count, is_right) for (number, is_right), count in sorted(shown.items())]
    for label, are_right in ((_("Other right numbers"), True), (_("Other"), False)):
        if count := sum(count for (_number, is_right), count in rest.items() if is_right == are_right):
            options.append((label, count, are_right))
    return options


def in_full(number: float) -> str:
    """Rounding could make a wrong number look like the right one."""
    return repr(float(number)).removesuffix(".0")


def spreads(step_key: str, versions: dict[UUID, InUse], students: list[Standing]) -> list[Spread]:
    found: dict[tuple[str, type], Spread] = {}
    for age, (version_id, version) in enumerate(versions.items()):
        step = version.exercises.step(step_key)
        for question in step.questions if step else ():
            id = f"{step_key}/{question.key}"
            # With its kind, since a lesson's files can give an old key to something else.
            spread = found.setdefault(
                (id, type(question)), Spread(id, question, prompt_of(question, id, version.prose), age > 0)
            )
            spread.students += [student for student in students if student.version == version_id]
            if isinstance(question, Choice):
                for key in question.options:
                    spread.options.setdefault((key, key == question.right), version.prose[f"{id}/{key}.option"])
    for spread in found.values():
        spread.not_asked = sum(bool(student.version) for student in students) - len(spread.students)
    return list(found.values())


def prompt_of(question: Question, id: str, prose: Passages) -> str:
    if isinstance(question, Drawn):
        return str(question.item.prompt)
    return without_figures(prose)[f"{id}.prompt"]


def answers_given(attempt: Attempt, prose: Passages) -> list[tuple[str, list[tuple[str, bool | None]]]]:
    """Each question that one student answered, with their tries in order. A written one is neither right nor wrong."""
    questions = {step.id_of(question): question for step in attempt.exercises.steps for question in step.questions}
    tries: dict[str, list[tuple[str, bool | None]]] = {name: [] for name in questions}
    rows = attempt.answers.counted().order_by("pk").values_list("question", "reply", "is_right", "mistake")
    for name, reply, is_right, mistake in rows:
        match questions[name]:
            case Choice():
                tries[name].append((prose[f"{name}/{reply}.option"], is_right))
            case Numeric():
                tries[name].append((in_full(reply), is_right))
            case Drawn():
                tries[name].append((str(Mistake(mistake).label) if mistake else "", is_right))
            case Misfit():
                tries[name].append((reply, is_right))
            case Written():
                tries[name].append((reply, None))
            case _:
                tries[name].append((f"({reply[0]:.3g}, {reply[1]:.3g})", is_right))
    return [(prompt_of(questions[name], name, prose), given) for name, given in tries.items() if given]
