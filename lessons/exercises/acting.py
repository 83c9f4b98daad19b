"""What the buttons of an experiment do. Places are in the plot's units, and distances in the setting's."""

import numpy as np
from numpy.random import Generator as Random

from lessons.clustering import kmeans, search
from lessons.clustering.sample import PLOT_SIZE, Point, Sample, as_points
from lessons.exercises.moves import Setting, Source

PLAIN = Setting()
RESTARTS = 10
# Enough that choosing k or a unit shows the best split, and not a matter of luck.
THOROUGH_RESTARTS = 30


def updated(sample: Sample, centers: list[Point], setting: Setting = PLAIN) -> list[Point]:
    labels = kmeans.assign(setting.measured(sample.points), setting.measured(centers)).labels
    return as_points(kmeans.update(sample.points, labels, np.array(centers)))


def error_of(sample: Sample, centers: list[Point], setting: Setting) -> float:
    points, measured = setting.measured(sample.points), setting.measured(centers)
    if setting.assigned_to is None:
        return kmeans.assign(points, measured).error
    labels = kmeans.assign(points, setting.measured(setting.assigned_to)).labels
    return float(((points - measured[labels]) ** 2).sum())


def run(source: Source, sample: Sample, centers: list[Point], setting: Setting, random: Random) -> list[list[Point]]:
    """The centers at the start of the run, and after each update that moved them."""
    points, k = setting.measured(sample.points), len(centers)
    match source:
        case Source.RANDOM_START:
            starts = search.random_starts(points, k, 1, random)
        case Source.RESTARTS:
            starts = search.random_starts(points, k, RESTARTS, random)
        case Source.PLUS_PLUS:
            starts = search.plus_plus_starts(points, k, 1, random)
        case Source.CHOOSE_K | Source.UNIT:
            starts = search.plus_plus_starts(points, k, THOROUGH_RESTARTS, random)
        case _:
            starts = setting.measured(centers)[None]
    best = search.best_start(points, starts)
    return [as_points((stage / setting.scale).clip(0, PLOT_SIZE)) for stage in search.trajectory_from(points, best)]
