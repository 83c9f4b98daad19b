"""One picture of a class's work on a step, although every student has different data."""

from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil
from uuid import UUID

from lessons.exercises.progress import Guess, Outcome
from lessons.reports.outline import StepLine
from lessons.reports.standings import Standing
from lessons.reports.versions import InUse, of_an_earlier_version

EXCESS_BANDS = [0.02, 0.1, 0.25, 0.5, 1.0]
FEW_GUESSES = 60
BAND_NAMES = [f"{low * 100:g}–{top:.0%}" for low, top in pairwise([0, *EXCESS_BANDS])] + [f"> {EXCESS_BANDS[-1]:.0%}"]


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    of: int
    is_right: bool = False

    @property
    def width(self) -> str:
        return f"{100 * self.count / (self.of or 1):.1f}%"


@dataclass(frozen=True)
class StepPicture:
    step: StepLine
    guesses: list[Guess]
    excess: list[Bar]
    goals: list[Bar]
    outcomes: list[tuple[Outcome, Bar]]

    @property
    def offsets(self) -> list[tuple[float, float]]:
        return [(guess.dx, guess.dy) for guess in self.guesses]

    @cached_property
    def reach(self) -> int:
        """How far from the centroid the drawing of the guesses goes."""
        return ceil(max((abs(value) for offset in self.offsets for value in offset), default=0)) or 1

    @property
    def spots(self) -> list[tuple[str, str, str]]:
        """In a drawing from -50 to 50: each place and its radius. Its area grows with how many guessed it."""
        places = Counter((round(50 * dx / self.reach, 1), round(-50 * dy / self.reach, 1)) for dx, dy in self.offsets)
        radius = 1.6 if len(self.guesses) <= FEW_GUESSES else 0.9
        return [(str(x), str(y), f"{radius * count**0.5:.2f}") for (x, y), count in places.most_common()]


def step_picture(
    step: StepLine, versions: dict[UUID, InUse], students: list[Standing], *, shared_data: bool
) -> StepPicture:
    summaries = [student.summary for student in students if student.summary]
    # Sorted by their worth, so that the order says nothing about who made them.
    guesses = sorted((s.guesses[step.key] for s in summaries if step.key in s.guesses), key=lambda g: g.excess)
    bands = Counter(_band(guess.excess) for guess in guesses)
    return StepPicture(
        step,
        guesses,
        excess=[Bar(name, bands[name], len(guesses)) for name in BAND_NAMES],
        goals=_goals(step.key, versions, students),
        outcomes=_grouped([s.outcomes[step.key] for s in summaries if step.key in s.outcomes], shared_data),
    )


def _goals(step_key: str, versions: dict[UUID, InUse], students: list[Standing]) -> list[Bar]:
    """Each out of the students whose version has it."""
    bars: dict[tuple[str, type], Bar] = {}
    for age, (version_id, version) in enumerate(versions.items()):
        step = version.exercises.step(step_key)
        summaries = [student.summary for student in students if student.summary and student.version == version_id]
        for goal in step.goals if step else ():
            id = f"{step_key}/{goal.key}"
            label = version.prose[f"{id}.label"]
            # With its kind, since a lesson's files can give an old key to something else.
            bar = bars.get((id, type(goal))) or Bar(of_an_earlier_version(label) if age else label, 0, 0)
            met = sum(id in summary.goals for summary in summaries)
            bars[id, type(goal)] = Bar(bar.label, bar.count + met, bar.of + version.count)
    return list(bars.values())


def _grouped(outcomes: list[Outcome], shared_data: bool) -> list[tuple[Outcome, Bar]]:
    """On shared data, runs with one error found one split, so the class has made an experiment in restarts."""
    groups = defaultdict(list)
    for outcome in sorted(outcomes, key=lambda outcome: outcome.excess):
        groups[f"{outcome.error:.9g}" if shared_data else _band(outcome.excess)].append(outcome)
    return [
        (same[0], Bar(f"+{max(same[0].excess, 0):.0%}" if shared_data else name, len(same), len(outcomes)))
        for name, same in groups.items()
    ]


def _band(excess: float) -> str:
    return BAND_NAMES[bisect_left(EXCESS_BANDS, excess)]
