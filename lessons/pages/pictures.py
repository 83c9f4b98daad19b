"""Small still pictures of clusters, as `still` in templates/charts.html draws them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import ceil
from uuid import UUID

import numpy as np
from django.templatetags.static import static
from django.utils.translation import gettext as _

from lessons.clustering import search
from lessons.clustering.generators.pictures import COLUMNS, CREDITS, DIGIT_SIDE, ROWS, Photo
from lessons.clustering.kmeans import Labels, assign
from lessons.clustering.sample import PLOT_SIZE, Point, Sample, as_points
from lessons.content.models import exercises_of
from lessons.exercises.acting import PLAIN
from lessons.exercises.drawing import draw_from
from lessons.exercises.moves import Setting
from lessons.exercises.steps import Exercises, Experiment, Painting

# A colour, and the outline to fill with it.
Patch = tuple[str, str]


def as_dots(points: Iterable[Point]) -> str:
    """Steps for an SVG path, which draws each as a dot when its line has round ends."""
    return "".join(f"M{x:.2f} {y:.2f}h0" for x, y in points)


@dataclass(frozen=True)
class Cluster:
    center: Point
    points: list[Point]

    @property
    def dots(self) -> str:
        return as_dots(self.points)

    @property
    def lines(self) -> str:
        return "".join(f"M{x:.1f} {y:.1f}L{self.center[0]:.1f} {self.center[1]:.1f}" for x, y in self.points)


@dataclass(frozen=True)
class Still:
    clusters: list[Cluster] = field(default_factory=list)
    patches: list[Patch] = field(default_factory=list)


def picture_of(sample: Sample, centers: list[Point], setting: Setting = PLAIN) -> Still:
    points = setting.applied_to(sample).points
    labels = assign(setting.measured(points), setting.measured(centers)).labels
    if points.shape[1] == 2:
        return Still([Cluster(center, as_points(points[labels == index])) for index, center in enumerate(centers)])
    if points.shape[1] != Painting.dimensions:
        return Still(patches=patches_of(centers))
    middle = labels.reshape(ROWS, COLUMNS)[:, (COLUMNS - ROWS) // 2 :][:, :ROWS]
    cells = (np.argwhere(middle == index) for index in range(len(centers)))
    return Still(patches=[(_hex(center), _squares(own, ROWS)) for center, own in zip(centers, cells, strict=True)])


def patches_of(centers: Sequence[Point]) -> list[Patch]:
    """Colours as stripes, or drawings in rows of three."""
    if len(centers[0]) == Painting.dimensions:
        width = PLOT_SIZE / len(centers)
        return [
            (_hex(colour), f"M{index * width:.2f} 0H10V10H{index * width:.2f}z") for index, colour in enumerate(centers)
        ]
    sheet = np.zeros((9, DIGIT_SIDE, DIGIT_SIDE))
    sheet[: len(centers)] = np.reshape(centers, (-1, DIGIT_SIDE, DIGIT_SIDE))
    ink = sheet.reshape(3, 3, DIGIT_SIDE, DIGIT_SIDE).swapaxes(1, 2).reshape(3 * DIGIT_SIDE, -1)
    ink = np.roll(ink, DIGIT_SIDE // 2 * (3 - ceil(len(centers) / 3)), axis=0)  # to the middle
    shades = (("#aaa", (ink >= 3) & (ink < 6.5)), ("#222", ink >= 6.5))
    return [("#fff", "M0 0H10V10H0z"), *((grey, _squares(np.argwhere(cells), len(ink))) for grey, cells in shades)]


def _hex(colour: Point) -> str:
    return "#" + bytes(round(amount * 255 / PLOT_SIZE) for amount in colour).hex()


def _squares(cells: Labels, across: int) -> str:
    side = PLOT_SIZE / across
    square = f"h{side + 0.01:.2f}v{side + 0.01:.2f}h-{side + 0.01:.2f}z"
    return "".join(f"M{column * side:.2f} {row * side:.2f}{square}" for row, column in cells.tolist())


def photo_of(exercises: Exercises, step: Experiment) -> dict[str, str] | None:
    if not isinstance(photo := exercises.data[step.data], Photo):
        return None
    return {"url": static(f"photos/{photo.of}.webp"), "credit": _(CREDITS[photo.of])}


def cover_of(version_id: UUID) -> Still | None:
    """What k-means makes of the lesson's first photo, or else of its last data."""
    exercises = exercises_of(version_id)
    paintings = [step for step in exercises.experiments if isinstance(step, Painting)]
    for step in paintings[:1] or exercises.experiments[-1:]:
        _seed, sample, _starts = draw_from(exercises.data[step.data], {}, 1)
        k = step.ks[len(step.ks) // 2]
        return picture_of(sample, as_points(search.best_of(sample.points, k, 10, np.random.default_rng(1))))
    return None
