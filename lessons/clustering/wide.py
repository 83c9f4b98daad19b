"""Matrix products for large tables and for many runs, where going column by column is several times slower.

The expanded form x² − 2xc + c² can lose precision, so it only screens. Whatever it cannot call
is worked out by subtracting first.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lessons.clustering import kmeans
from lessons.clustering.kmeans import TIE_TOLERANCE, Floats, Labels

Members = NDArray[np.bool_]  # (runs, k, n)

# A distance this small beside the terms that it came from has lost too many digits.
LEAST_SHARE = 1e-6
NUMBERS_AT_A_TIME = 500_000
# From this many columns or rows on, the products win.
WIDE, LONG = 5, 1000
GIANT = 2_000_000  # numbers


class Cloud:
    def __init__(self, points: Floats) -> None:
        self.points, self.origin = points, points[0] + (points - points[0]).mean(axis=0)
        # Two more columns, so that one product gives the whole of x² − 2xc + c², and another the sums and sizes.
        self.rows = np.ones((len(points), points.shape[1] + 2))
        centred = np.subtract(points, self.origin, out=self.rows[:, :-2])
        self.rows[:, -1] = np.vecdot(centred, centred)
        self.farthest = float(self.rows[:, -1].max())
        # A copy is quicker to multiply by, but that of a giant table is not worth its memory.
        self.columns = self.rows.T if points.size > GIANT else np.ascontiguousarray(self.rows.T)
        self.rounding = 4 * (points.shape[1] + 4) * np.finfo(float).eps

    def squared_distances(self, centers: Floats, from_row: int = 0) -> Floats:
        """Each is right to about nine digits."""
        distances, terms = self._expanded(centers, from_row)
        table, flat_centers = distances.reshape(-1, distances.shape[-1]), centers.reshape(-1, centers.shape[-1])
        for center, point in _in_parts(table <= LEAST_SHARE * terms, centers.shape[-1]):
            gaps = self.points[from_row + point] - flat_centers[center]
            table[center, point] = np.vecdot(gaps, gaps)
        return distances

    def _factors(self, centers: Floats) -> tuple[Floats, float]:
        """What `columns` is multiplied by to give the distances, and a bound on the terms whose rounding is in them."""
        centred = (centers - self.origin).reshape(-1, centers.shape[-1])
        factors = np.ones((len(centred), len(self.columns)))
        factors[:, :-2], factors[:, -2] = -2 * centred, np.vecdot(centred, centred)
        return factors, self.farthest + factors[:, -2].max()

    def _expanded(self, centers: Floats, from_row: int = 0) -> tuple[Floats, float]:
        factors, terms = self._factors(centers)
        return (factors @ self.columns[:, from_row:]).reshape(*centers.shape[:-1], -1), terms

    def updated(self, centers: Floats) -> Floats:
        """What `kmeans.update` gives after `kmeans.nearest`, for (runs, k, d) centers."""
        distances, terms = self._expanded(centers)
        # No squared distance is more than twice the terms, so this covers both a tie and the rounding.
        members = _within(distances, 2 * terms * (TIE_TOLERANCE + self.rounding))
        if _doubts(members):
            self._decide_close_calls(members, centers)
        # Into the same array: a second one of this size costs more in page faults than all of the arithmetic.
        np.copyto(distances, members)
        return self._means(distances.reshape(-1, len(self.points)) @ self.rows, centers)

    def _decide_close_calls(self, members: Members, centers: Floats) -> None:
        k, d = centers.shape[1:]
        claims = members.view(np.uint8).sum(axis=1, dtype=np.min_scalar_type(k))
        for run, point in _in_parts(claims > 1, k * d):
            # Each point is moved to the origin with its run's centers, so that one call serves every run.
            labels, _ = kmeans.nearest(np.zeros((1, d)), centers[run] - self.points[point, None])
            members[run, :, point] = labels == np.arange(k)

    def _means(self, totals: Floats, centers: Floats) -> Floats:
        totals = totals.reshape(*centers.shape[:2], -1)
        sums, sizes = totals[..., :-2], totals[..., -2:-1]
        return np.where(sizes > 0, self.origin + sums / np.maximum(sizes, 1), centers)


class LongCloud(Cloud):
    """For many rounds on a long table. It screens in single precision, and sums only the points that changed cluster.

    The clusters are the same. The means can differ from `Cloud`'s in their last few digits.
    """

    def __init__(self, points: Floats) -> None:
        super().__init__(points)
        # In units of the farthest point, since single precision has a small range.
        self.farthest = max(self.farthest, np.finfo(float).tiny)
        self._units = np.append(np.full(points.shape[1], np.sqrt(self.farthest)), [1, self.farthest])
        self._singles = np.empty(self.columns.shape, np.float32)
        np.divide(self.columns, self._units[:, None], out=self._singles)
        self._single_rounding = 2 * (points.shape[1] + 5) * float(np.finfo(np.float32).eps)
        self._is_too_coarse = False
        self._members, self._totals = np.empty((0, 0), bool), np.empty(0)

    def updated(self, centers: Floats) -> Floats:
        if self._is_too_coarse:
            return super().updated(centers)
        factors, terms = self._factors(centers)
        distances = (factors * self._units / self.farthest).astype(np.float32) @ self._singles
        slack = float(terms / self.farthest) * self._single_rounding
        members = _within(distances.reshape(*centers.shape[:2], -1), slack)
        doubts = _doubts(members)
        if doubts > len(centers) * len(self.points) // 20:  # as with many ties, or a far outlier
            self._is_too_coarse = True
            return super().updated(centers)
        if doubts:
            self._decide_close_calls(members, centers)
        self._follow(members.reshape(-1, len(self.points)))
        return self._means(self._totals, centers)

    def _follow(self, members: Members) -> None:
        before, self._members = self._members, members
        if before.shape == members.shape:
            changes = np.flatnonzero(members != before)
            if len(changes) < len(self.points) // 4:
                cluster, point = np.divmod(changes, len(self.points))
                signs = np.zeros((len(members), len(changes)))
                signs[cluster, np.arange(len(changes))] = np.where(members[cluster, point], 1, -1)
                self._totals += signs @ self.rows[point]
                return
        self._totals = members.astype(float) @ self.rows


def _in_parts(is_chosen: NDArray[np.bool_], numbers_each: int) -> Iterator[tuple[Labels, Labels]]:
    """The rows and columns of the chosen cells, a bounded number at a time."""
    cells, size = np.flatnonzero(is_chosen), max(1, NUMBERS_AT_A_TIME // numbers_each)
    return (np.divmod(cells[first : first + size], is_chosen.shape[1]) for first in range(0, len(cells), size))


def _within(distances: NDArray[np.floating], slack: float) -> Members:
    """Each center that is a point's nearest, give or take the slack."""
    reach = distances.min(axis=1, keepdims=True)
    reach += slack
    members: Members = distances <= reach
    return members


def _doubts(members: Members) -> int:
    runs, _k, points = members.shape
    return int(np.count_nonzero(members) - runs * points)
