"""The live view's people: a wall of small plots, and those who need help."""

from collections import defaultdict
from collections.abc import Iterator

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control

from lessons.accounts.middleware import SignedInRequest
from lessons.attempts.models import Attempt, Dataset
from lessons.exercises.diagnoses import Diagnosis
from lessons.pages.fragments import Fragment
from lessons.reports.live import Room, Seat
from lessons.reports.outline import StepLine
from lessons.reports.standings import Standing


class Wall:
    def __init__(self, present: Room, steps: list[StepLine]) -> None:
        self.present, self.finished = present, _("Finished")
        self.step_names = {step.key: _("Step %(number)d") % {"number": step.number} for step in steps}

    def tiles(self) -> Iterator[tuple[Standing, str, str, str]]:
        """Each student's state, plot and step. They keep their places, so that the teacher's eye can stay on one."""
        thumbnail = Fragment("assignments/live.html#thumbnail")
        for seat in self.present.seats:
            tile = seat.tile
            yield (
                seat.student,
                "stuck" if seat.faults else "finished" if seat.finished else "",
                thumbnail(centers=tuple(tile.centers), dataset=tile.dataset, seed=tile.seed, outlier=tile.outlier),
                self.finished if seat.finished else self.step_names[seat.step.key],
            )

    def needing_help(self) -> list[tuple[Diagnosis, list[Seat]]]:
        seats = defaultdict(list)
        for seat in self.present.seats:
            if seat.faults:
                seats[seat.faults[0]].append(seat)
        return [(rule, seats[rule]) for rule in sorted(seats, key=repr)]


# A dataset never changes and says nothing about a person, so the wall fetches each one once.
@cache_control(private=True, max_age=24 * 60 * 60)
def dataset_image(request: SignedInRequest, pk: int) -> HttpResponse:
    dataset = get_object_or_404(Dataset, pk=pk, attempt__in=Attempt.objects.visible_to(request.user))
    # A tile draws the outlier itself, where it now stands.
    points = dataset.points[:-1] if "without_outlier" in request.GET else dataset.points
    return render(request, "assignments/dataset.svg", {"points": points}, "image/svg+xml")
