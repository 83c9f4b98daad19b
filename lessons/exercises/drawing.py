"""Drawing a lesson's data with its starts. Some seeds give none that is fit to use."""

from contextlib import suppress

import numpy as np

from lessons.clustering.generators import CannotGenerate, Generator
from lessons.clustering.sample import PLOT_SIZE, Point, Sample
from lessons.clustering.starts import Start

# Publishing refuses data that fails often. Even at every second seed, all of these fail once in 10^12.
MOST_SEEDS = 40


class NoStart(CannotGenerate):
    """The data could be drawn, but this step's start could not be placed on it."""


def draw(generator: Generator, starts: dict[str, Start], seed: int) -> tuple[Sample, dict[str, list[Point]]]:
    """`starts` are those of the steps that share this data, by key."""
    random = np.random.default_rng(seed)
    try:
        sample = generator.draw(random)
    except ValueError as error:  # numpy refuses some numbers outright, such as a range that runs backwards
        raise CannotGenerate from error
    if not ((sample.points >= 0) & (sample.points <= PLOT_SIZE)).all():
        raise CannotGenerate
    try:
        return sample, {key: start.place(sample, random) for key, start in starts.items()}
    except ValueError as error:
        raise NoStart from error


def draw_from(
    generator: Generator, starts: dict[str, Start], first_seed: int
) -> tuple[int, Sample, dict[str, list[Point]]]:
    """With the first seed that works."""
    for seed in range(first_seed, first_seed + MOST_SEEDS):
        with suppress(CannotGenerate):
            return seed % 2**31, *draw(generator, starts, seed % 2**31)
    raise CannotGenerate
