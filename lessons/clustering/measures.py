"""How good a clustering is, apart from its error."""

import numpy as np

from lessons.clustering.kmeans import Floats, Labels
from lessons.clustering.wide import Cloud

# The silhouette holds about this many distances at a time.
BLOCK_DISTANCES = 160_000


def silhouette(points: Floats, labels: Labels) -> float | None:
    """The mean over all points."""
    each = silhouettes(points, labels)
    return None if each is None else float(each.mean())


def silhouettes(points: Floats, labels: Labels) -> Floats | None:
    """Of each point, or None with fewer than two clusters. A point alone in its cluster counts 0."""
    clusters, sizes = np.unique(labels, return_counts=True)
    if len(sizes) < 2:
        return None
    is_own = labels[:, None] == clusters
    sums = _distances_to_clusters(points, is_own.astype(np.float64))
    own_sizes = is_own @ sizes
    inside = sums[is_own] / np.maximum(own_sizes - 1, 1)
    beside = np.where(is_own, np.inf, sums / sizes).min(axis=1)
    larger = np.maximum(inside, beside)
    scores: Floats = np.divide(beside - inside, larger, out=np.zeros(len(labels)), where=(own_sizes > 1) & (larger > 0))
    return scores


def _distances_to_clusters(points: Floats, members: Floats) -> Floats:
    """For each point, the sum of its distances to each cluster's points. A pair is measured once, and serves both."""
    cloud, sums, first = Cloud(points), np.zeros(members.shape), 0
    while first < len(points):
        end = first + max(1, BLOCK_DISTANCES // (len(points) - first))
        distances = cloud.squared_distances(points[first:end], from_row=first)
        np.sqrt(distances, out=distances)
        sums[first:end] += distances @ members[first:]
        sums[end:] += distances[:, end - first :].T @ members[first:end]
        first = end
    return sums


def bends(errors: Floats) -> Floats:
    """From the errors for k = 1, 2, 3 and so on: for each k from 2, the fall before it over the fall after it."""
    falls = -np.diff(errors)
    ratios: Floats = falls[:-1] / np.maximum(falls[1:], 1e-12 * errors[0])
    return ratios


def keeps_apart(groups: Labels, labels: Labels, share: float = 0.9) -> bool:
    """Whether each group has at least this share of its points in one cluster, and no two in the same one."""
    counts = np.array([np.bincount(labels[groups == group], minlength=labels.max() + 1) for group in np.unique(groups)])
    whole = (counts.max(axis=1) >= share * counts.sum(axis=1)).all()
    return bool(whole) and len(set(counts.argmax(axis=1))) == len(counts)
