"""The items measure something: reasoning earns everything, and nothing else earns much.

The reasoner works from what a student is shown, with scikit-learn and plain Python, and never reads `right`.
"""

from collections import Counter
from functools import cache
from itertools import combinations, product
from math import dist
from statistics import fmean, median

import numpy as np
import pytest
from sklearn.cluster import KMeans

from lessons.exercises.items import ITEMS
from lessons.exercises.items.concepts import Mistake
from lessons.exercises.replies import read_item_reply

SEEDS = range(1000)


@cache
def variants(name):
    return [ITEMS[name].draw(np.random.default_rng(seed)) for seed in SEEDS]


def verdict(name, variant, reply):
    return ITEMS[name].judge(variant, read_item_reply(ITEMS[name], variant, reply))


def mean(points):
    return tuple(map(fmean, zip(*points, strict=True)))


def nearest(point, places):
    return min(range(len(places)), key=lambda index: dist(point, places[index]))


def means(points, labels):
    return [mean([p for p, label in zip(points, labels, strict=True) if label == own]) for own in sorted({*labels})]


def one_round(points, centers):
    return means(points, [nearest(point, centers) for point in points])


def seen_groups(points, count):
    """As the eye finds them: the nearest two groups are joined, until there are that many."""
    groups = [[point] for point in points]
    pairs = sorted(combinations(points, 2), key=lambda pair: dist(*pair))
    while len(groups) > count:
        a, b = pairs.pop(0)
        one, other = (next(group for group in groups if point in group) for point in (a, b))
        if one is not other:
            groups = [group for group in groups if group not in (one, other)] + [one + other]
    return sorted(groups, key=len)


def is_settled(figure):
    return all(
        dist(*pair) < 0.3 for pair in zip(figure.centers, one_round(figure.points, figure.centers), strict=False)
    )


def is_possible(figure):
    return [nearest(point, means(figure.points, figure.labels)) for point in figure.points] == figure.labels


def ticks(holds, things):
    return [index for index, thing in enumerate(things) if holds(thing)]


def bad_start(points):
    wide, *others = sorted(seen_groups(points, 3), key=lambda group: -dist(mean(group), mean(points)))
    return [*max(combinations(wide, 2), key=lambda pair: dist(*pair)), mean(others[0] + others[1])]


def distances(figure):
    return [dist(point, figure.centers[0]) for point in figure.points]


def best_row(rows, key):
    return min(range(len(rows)), key=lambda index: key(rows[index]))


def choose_k(rows):
    k, _error, peak = max(rows, key=lambda row: row[2])
    return k - 2 if peak > 0.5 else 6


REASONED = {
    "place-centroid": lambda v: mean(v.figures[0].points),
    "type-centroid": lambda v: [f"{value:.1f}" for value in mean(v.figures[0].points)],
    "type-error": lambda v: sum(each**2 for each in distances(v.figures[0])),
    "mark-dots": lambda v: ticks(lambda point: nearest(point, v.figures[0].centers) == 0, v.figures[0].points),
    "update": lambda v: one_round(v.figures[0].points, v.figures[0].centers),
    "pick-settled": lambda v: ticks(is_settled, v.figures),
    "bad-start": lambda v: bad_start(v.figures[0].points),
    "keep-run": lambda v: best_row(v.rows, lambda row: row[1]),
    "choose-k": lambda v: choose_k(v.rows),
    "deciding-column": lambda v: [best_row(v.rows, lambda row: -row[1]), 4],
    "pick-possible": lambda v: ticks(is_possible, v.figures),
}


def by_hand(name, reply, random):
    """A place is put down with an unsteady hand."""
    return random.normal(reply, 0.1).clip(0, 10).tolist() if ITEMS[name].form == "places" else reply


@pytest.mark.parametrize("name", ITEMS)
def test_reasoning_is_always_right(name):
    random = np.random.default_rng(0)
    assert all(verdict(name, each, by_hand(name, REASONED[name](each), random)).is_right for each in variants(name))


def test_a_bad_start_ends_badly_for_scikit_learn_too():
    for variant in variants("bad-start")[:30]:
        points = variant.figures[0].points
        stuck = KMeans(3, init=np.array(bad_start(points)), n_init=1, tol=0).fit(points)
        assert stuck.inertia_ > 1.2 * KMeans(3, n_init=5, random_state=0).fit(points).inertia_


def every_reply(name, random):
    """All that can be chosen or, where there is no end to them, a sample of plausible ones."""
    item, variant = ITEMS[name], variants(name)[0]
    if item.form == "options":
        return list(product(*(range(len(options)) for options in item.options(variant))))
    if item.form == "pictures":
        return [chosen for count in range(1, 5) for chosen in combinations(range(4), count)]
    if item.form == "dots":
        return [np.flatnonzero(random.random(9) < 0.5).tolist() for _ in range(12)]
    if item.form == "places":
        return random.uniform(1, 9, (12, len(variant.right))).tolist()
    return random.integers(1, 10 if name == "type-centroid" else 60, (12, len(variant.right))).tolist()


@pytest.mark.parametrize("name", ITEMS)
@pytest.mark.thorough
def test_guessing_copying_and_any_fixed_answer_each_earn_at_most_30_percent(name):
    item, own, random = ITEMS[name], variants(name), np.random.default_rng(0)
    replies = [list(reply) for reply in every_reply(name, random)]
    commonest = [list(reply) for reply, _count in Counter(tuple(each.right) for each in own).most_common(2)]
    middle = [[5] * len(own[0].right)] if item.form in ("places", "numbers") else []

    def share(given):
        return fmean(item.judge(variant, reply).is_right for variant, reply in zip(own, given, strict=True))

    assert share(replies[index] for index in random.integers(len(replies), size=len(own))) <= 0.3
    assert share(each.right for each in own[1:] + own[:1]) <= 0.3
    assert max(share([reply] * len(own)) for reply in replies + commonest + middle) <= 0.3


def follows_the_groups(figure):
    small, large = seen_groups(figure.points, 2)
    own = small if nearest(mean(small), figure.centers) == 0 else large
    return ticks(own.__contains__, figure.points)


def group_middles(figure):
    middles = [mean(group) for group in seen_groups(figure.points, 3)]
    return [middles[nearest(center, middles)] for center in figure.centers]


def has_a_ring_in_each_group(figure):
    return len({nearest(mean(group), figure.centers) for group in seen_groups(figure.points, 3)}) == 3


def is_coloured_as_seen(figure):
    groups = seen_groups(figure.points, 2)
    return all(len({figure.labels[figure.points.index(point)] for point in group}) == 1 for group in groups)


def commonest_run(rows):
    errors = [error for _rounds, error in rows]
    return errors.index(Counter(errors).most_common(1)[0][0])


def nearest_dot(points):
    return points[nearest(mean(points), points)]


MISTAKEN = {
    Mistake.THICKEST_SPOT: ("place-centroid", lambda v: mean(seen_groups(v.figures[0].points, 2)[-1])),
    Mistake.MIDDLE_OF_RANGE: (
        "place-centroid",
        lambda v: [(min(axis) + max(axis)) / 2 for axis in zip(*v.figures[0].points, strict=True)],
    ),
    Mistake.NEAREST_DOT: ("place-centroid", lambda v: nearest_dot(v.figures[0].points)),
    Mistake.MEDIAN: ("type-centroid", lambda v: [median(axis) for axis in zip(*v.figures[0].points, strict=True)]),
    Mistake.NOT_SQUARED: ("type-error", lambda v: sum(distances(v.figures[0]))),
    Mistake.MEAN_FOR_SUM: ("type-error", lambda v: round(fmean(each**2 for each in distances(v.figures[0])), 1)),
    Mistake.SQUARED_SUM: ("type-error", lambda v: sum(distances(v.figures[0])) ** 2),
    Mistake.VISIBLE_GROUPS: ("mark-dots", lambda v: follows_the_groups(v.figures[0])),
    Mistake.GROUP_MIDDLE: ("update", lambda v: group_middles(v.figures[0])),
    Mistake.ASSIGNS_AGAIN: ("update", lambda v: one_round(v.figures[0].points, REASONED["update"](v))),
    Mistake.SETTLED_IS_BEST: (
        "pick-settled",
        lambda v: ticks(lambda figure: is_settled(figure) and has_a_ring_in_each_group(figure), v.figures),
    ),
    Mistake.COMMONEST_RUN: ("keep-run", lambda v: commonest_run(v.rows)),
    Mistake.QUICKEST_RUN: ("keep-run", lambda v: best_row(v.rows, lambda row: row[0])),
    Mistake.LEAST_ERROR: ("choose-k", lambda v: best_row(v.rows, lambda row: row[1]) - 1),
    Mistake.GROUPS_IN_NOISE: ("choose-k", lambda v: best_row(v.rows[1:5], lambda row: -row[2])),
    Mistake.LARGER_MEAN: ("deciding-column", lambda v: [best_row(v.rows, lambda row: -row[0]), 4]),
    Mistake.STILL_DECIDES: ("deciding-column", lambda v: [best_row(v.rows, lambda row: -row[1])] * 2),
    Mistake.FOLLOWS_SHAPES: ("pick-possible", lambda v: ticks(is_coloured_as_seen, v.figures)),
    Mistake.EQUAL_SIZES: ("pick-possible", lambda v: ticks(lambda f: 2 * sum(f.labels) == len(f.labels), v.figures)),
}


@pytest.mark.parametrize("mistake", Mistake)
@pytest.mark.thorough
def test_a_misconception_is_named_on_at_least_90_percent_of_the_items_that_test_it(mistake):
    (name, reply), random = MISTAKEN[mistake], np.random.default_rng(0)
    testing = [each for each in variants(name) if mistake in dict(each.mistakes)]
    assert len(testing) > 100
    assert fmean(verdict(name, each, by_hand(name, reply(each), random)).mistake == mistake for each in testing) >= 0.9
