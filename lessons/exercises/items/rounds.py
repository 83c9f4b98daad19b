"""Items in which the student does a part of a round by hand."""

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace
from numpy.random import Generator as Random

from lessons.clustering import kmeans, search
from lessons.clustering.kmeans import Floats, Labels
from lessons.clustering.sample import as_points
from lessons.exercises.items.concepts import Concept, Mistake
from lessons.exercises.items.kind import (
    Figure,
    Item,
    Numbers,
    Variant,
    Working,
    clump,
    fits,
    flat,
    indexes,
    lettered,
    paired,
    turned,
    written,
)

THE_METHOD = gettext_lazy(
    "k-means repeats two moves. Each dot joins its nearest ring. "
    "Then each ring moves to the average position of its dots."
)
# A dot is at least this much nearer to one center than to the other, so that the eye can tell.
CLEARLY = 0.8


def _clear_splits(points: Floats, fewest: int, random: Random) -> tuple[Floats, Labels]:
    """Some pairs of centers, with their labels, that leave no dot in doubt or hidden."""
    centers = random.integers(1, 10, (800, 2, 2)).astype(float)
    distances = np.sqrt(kmeans.squared_distances(points, centers))
    labels, margins = distances.argmin(axis=1), np.abs(distances[:, 0] - distances[:, 1]).min(axis=1)
    smaller = np.minimum(labels.sum(axis=1), len(points) - labels.sum(axis=1))
    good = (margins >= CLEARLY) & (distances.min(axis=(1, 2)) >= 0.7) & (smaller >= fewest) & fits(points)
    return centers[good], labels[good]


class MarkDots(Item):
    title = gettext_lazy("Assign the dots")
    concept, form = Concept.ASSIGNMENT, "dots"
    background = gettext_lazy(
        "k-means divides dots into clusters by their distance to some representative points, drawn here as rings."
    )
    prompt = gettext_lazy("The rings stay where they are. Choose every dot that k-means gives to ring 1.")

    def try_to_draw(self, random: Random) -> Variant | None:
        order = random.permutation(9)
        points = turned(np.vstack([clump((0, 0), 6, 2.1, random), clump((6.2, 0), 3, 1.1, random)]), random)[order]
        groups = (order >= 6).astype(np.intp)
        for centers, labels in zip(*_clear_splits(points, 3, random), strict=True):
            # By eye, the small group goes whole to the ring that is nearer to it, and the large one to the other.
            nearer = labels[groups == 1]
            seen = groups if nearer[0] else 1 - groups
            if (nearer == nearer[0]).all() and (seen != labels).sum() >= 2:
                figure = Figure(as_points(points), as_points(centers))
                return Variant(indexes(labels == 0), [(Mistake.VISIBLE_GROUPS, indexes(seen == 0))], [figure])
        return None

    def working(self, variant: Variant, reply: Numbers | None) -> Working:
        figure = variant.figures[0]
        labels = [int(index not in variant.right) for index in range(len(figure.points))]
        line = _("Each dot joins the nearer ring, even if that splits a group. Ring 1 gets %(dots)s.")
        return Working(
            [line % {"dots": lettered(variant.right)}], [replace(figure, labels=labels, joined_to=figure.centers)]
        )


class Update(Item):
    title = gettext_lazy("Do one round")
    concept, form, within = Concept.UPDATE, "places", 0.7
    background = THE_METHOD
    prompt = gettext_lazy("Do each of the two moves once. Move both rings to where they end up.")

    def try_to_draw(self, random: Random) -> Variant | None:
        between = (random.uniform(3.6, 5), random.uniform(-2, 2))
        groups = [clump((0, 0), 2, 1, random), clump(between, 2, 1, random), clump((7.5, 0), 3, 1.1, random)]
        points = turned(np.vstack(groups), random)
        group_means = kmeans.update(points, np.repeat([0, 1, 2], [2, 2, 3]), np.zeros((3, 2)))
        starts, labels = _clear_splits(points, 2, random)
        if not len(starts):
            return None
        once = kmeans.update(points, labels, starts)
        twice = kmeans.update(points, kmeans.nearest(points, once)[0], once)
        both_move = np.linalg.norm(once - starts, axis=2).min(axis=1) > 1.2
        for index in np.flatnonzero(both_move & (once != twice).any(axis=(1, 2)))[:5]:
            mistakes = [
                (Mistake.GROUP_MIDDLE, flat(group_means[kmeans.assign(starts[index], group_means).labels])),
                (Mistake.ASSIGNS_AGAIN, flat(twice[index])),
            ]
            variant = Variant(flat(once[index]), mistakes, [Figure(as_points(points), as_points(starts[index]))])
            if self.tells_mistakes_apart(variant):
                return variant
        return None

    def working(self, variant: Variant, reply: Numbers | None) -> Working:
        figure, targets = variant.figures[0], paired(variant.right)
        labels = kmeans.assign(np.array(figure.points), np.array(figure.centers)).labels.tolist()
        line = _("Ring %(number)d is the nearer one for %(count)d dots. Their average position is %(place)s.")
        lines = [
            line % {"number": label + 1, "count": labels.count(label), "place": written(target)}
            for label, target in enumerate(targets)
        ]
        return Working(
            [*lines, _("The diamonds mark those places. Dots change ring only in the next round.")],
            [replace(figure, labels=labels, joined_to=figure.centers, targets=targets)],
        )


def three_groups(random: Random) -> Floats:
    """Four dots in each, group by group. The first is wide enough to hold two centers."""
    middles = [(0, 0), (5.6, random.uniform(1.7, 2.4)), (5.6, random.uniform(-2.4, -1.7))]
    radii = (1.5, 0.9, 0.9)
    return turned(np.vstack([clump(at, 4, radius, random) for at, radius in zip(middles, radii, strict=True)]), random)


def stuck_start(points: Floats) -> Floats:
    """For `three_groups`: two centers in the first, and one between the others."""
    return np.vstack([points[2:4], points[4:].mean(axis=0)])


def settled(points: Floats, centers: Floats) -> Floats:
    return search.trajectory_from(points, centers)[-1]


class PickSettled(Item):
    title = gettext_lazy("Tell when it has settled")
    concept, form = Concept.STOPPING, "pictures"
    background = THE_METHOD
    prompt = gettext_lazy("Choose every picture in which k-means has settled, so that it would stop there.")

    def try_to_draw(self, random: Random) -> Variant | None:
        states = ["best", "stuck", "moving"]
        states = random.permutation([*states, states[random.integers(3)]]).tolist()
        best = indexes([state == "best" for state in states])
        figures = [self._picture(state, random) for state in states]
        return Variant(indexes([state != "moving" for state in states]), [(Mistake.SETTLED_IS_BEST, best)], figures)

    def _picture(self, state: str, random: Random) -> Figure:
        while True:
            points = three_groups(random)
            centers = settled(points, stuck_start(points)) if state == "stuck" else points.reshape(3, 4, 2).mean(axis=1)
            if state == "moving":
                angle = random.uniform(0, 2 * np.pi)
                centers[random.integers(3)] += 1.7 * np.array([np.cos(angle), np.sin(angle)])
            labels = kmeans.assign(points, centers).labels
            way = np.hypot(*(kmeans.update(points, labels, centers) - centers).T).max()
            if fits(points) and fits(centers) and (way > 1.2 if state == "moving" else way < 1e-6):
                return Figure(as_points(points), as_points(centers.round(2)), labels.tolist())

    def working(self, variant: Variant, reply: Numbers | None) -> Working:
        figures = []
        for figure in variant.figures:
            means = kmeans.update(np.array(figure.points), np.array(figure.labels), np.array(figure.centers))
            figures.append(replace(figure, joined_to=figure.centers, targets=as_points(means)))
        line = _(
            "The diamonds are the average positions. In %(pictures)s every ring is on its diamond, so nothing moves "
            "any more. That is so even where two rings share a group: settled does not mean best."
        )
        return Working([line % {"pictures": lettered(variant.right)}], figures)
