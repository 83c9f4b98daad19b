"""Every student's plot in one step, with no names."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil

import numpy as np
from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac
from django.utils.safestring import SafeString
from msgspec.structs import replace

from lessons.attempts.models import Dataset
from lessons.classes.models import Assignment
from lessons.clustering.sample import Point, Sample
from lessons.exercises.acting import PLAIN
from lessons.exercises.moves import Setting
from lessons.exercises.progress import StepWork
from lessons.pages.pictures import Still, patches_of, picture_of
from lessons.reports.standings import Standing

# The whole wall draws about this many dots. A small tile could not show more.
DOTS, FEWEST_DOTS_EACH = 6000, 24


@dataclass
class Tile:
    drawing: SafeString
    count: int  # of students with this very result


def tiles_of(assignment: Assignment, step: str, students: list[Standing]) -> list[Tile]:
    """Of those who have moved in the step, even if they have gone on. The commonest result comes first."""
    latest: dict[int, StepWork] = {}  # by dataset
    attempts = assignment.attempts.filter(
        pk__in=[student.attempt for student in students if student.attempt and student.positions]
    )
    for details in attempts.values_list("details", flat=True):
        if works := details.works_in(step):
            dataset = max(works, key=lambda pk: works[pk].made_at or 0)
            latest[dataset] = works[dataset]
    datasets = Dataset.objects.filter(pk__in=latest).values_list("pk", "seed", "points")
    # The order of starting, or of the roster, would tell the room whose plot is whose.
    shuffled = sorted(datasets, key=lambda dataset: salted_hmac("tile", str(dataset[0]), algorithm="sha256").digest())
    equal: dict[object, list[tuple[list[Point], StepWork]]] = {}
    for pk, seed, points in shuffled:
        work = latest[pk]
        setting, places = work.setting or PLAIN, sorted(np.round(work.centers, 2).tolist())
        equal.setdefault((seed, str(places), setting.unit, setting.outlier), []).append((points, work))
    dots_each = max(FEWEST_DOTS_EACH, DOTS // (len(equal) or 1))
    return [Tile(_drawing(*same[0], dots_each), len(same)) for same in sorted(equal.values(), key=len, reverse=True)]


def _drawing(points: list[Point], work: StepWork, most_dots: int) -> SafeString:
    # From the end, where an outlier is.
    some = points[:: -ceil(len(points) / most_dots)][::-1] if len(points[0]) == 2 else []
    setting = replace(work.setting or PLAIN, assigned_to=None)
    return _drawn(tuple(map(tuple, some)), tuple(map(tuple, work.centers)), setting)


@lru_cache(maxsize=1024)  # the wall is redrawn every few seconds, and few of its plots have changed
def _drawn(points: tuple[Point, ...], centers: tuple[Point, ...], setting: Setting) -> SafeString:
    """With no points, the centers are colours or drawings."""
    if points:
        picture = picture_of(Sample(np.array(points), np.zeros(len(points), dtype=int), None), list(centers), setting)
    else:
        picture = Still(patches=patches_of(centers))
    return render_to_string("charts.html#still", {"picture": picture})
