"""Goals for choosing the number of clusters."""

from typing import Annotated, ClassVar

from django.utils.translation import gettext as _
from msgspec import Meta

from lessons.clustering.generators import Generator
from lessons.clustering.kmeans import is_below
from lessons.clustering.sample import MOST_K
from lessons.clustering.titles import gettext_noop
from lessons.exercises.goals.kind import GoalKind, Memory
from lessons.exercises.moves import Move, Source
from lessons.exercises.needs import Setup, an_elbow, any_tool
from lessons.exercises.tools import Tool

K = Annotated[int, Meta(ge=1, le=MOST_K)]
k_buttons = any_tool(Tool.CHOOSE_K)


class TriedK(GoalKind, frozen=True, tag="tried-k"):
    first: Annotated[K, Meta(title=gettext_noop("From k"))] = 1
    last: Annotated[K, Meta(title=gettext_noop("Up to k"))] = MOST_K

    title: ClassVar[str] = gettext_noop("Run with every k in a range")
    needs: ClassVar = (k_buttons,)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        if move.source == Source.CHOOSE_K:
            memory.add(str(len(move.centers)))
        return all(str(k) in memory for k in range(self.first, self.last + 1))

    def misfit(self, step: Setup, generator: Generator) -> str | None:
        return _("Give the smaller number first.") if self.first > self.last else super().misfit(step, generator)


class ChoseElbow(GoalKind, frozen=True, tag="chose-elbow"):
    title: ClassVar[str] = gettext_noop("Choose the k at the elbow")
    needs: ClassVar = (k_buttons, an_elbow)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        return move.source == Source.CHOOSE_K and len(move.centers) == len(move.sample.group_means)


class ChoseBestSilhouette(GoalKind, frozen=True, tag="chose-best-silhouette"):
    """Among the learner's own runs, so it is best set after a goal that has them try every k."""

    title: ClassVar[str] = gettext_noop("Choose the k with the highest silhouette")
    needs: ClassVar = (k_buttons, any_tool(Tool.SILHOUETTE))
    # No eye can tell a smaller difference on the chart, and a second run with one k can differ by as much.
    AS_GOOD: ClassVar = 0.02

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        if move.source != Source.CHOOSE_K:
            return False
        scores = [(run.silhouette, run.k) for run in move.runs if run.silhouette is not None]
        own = [score for score, k in scores if k == len(move.centers)]
        return 0 < len(own) < len(scores) and max(own) >= max(scores)[0] - self.AS_GOOD


class SawSilhouetteFall(GoalKind, frozen=True, tag="saw-silhouette-fall"):
    title: ClassVar[str] = gettext_noop("Find two runs where the error falls and the silhouette falls too")
    needs: ClassVar = (k_buttons, any_tool(Tool.SILHOUETTE), an_elbow)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        scored = [(run.error, run.silhouette) for run in move.runs if run.silhouette is not None]
        if not move.is_run or len(scored) < 2:
            return False
        (error_before, score_before), (error, score) = scored[-2:]
        return is_below(error, error_before) and is_below(score, score_before)
