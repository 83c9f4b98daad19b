"""Matrix products for large tables and for many runs, where going column by column is several times slower.

The expanded form x² − 2xc + c² can lose precision, so it only screens. Whatever it cannot call
is worked out by subtracting first.
"""

import numpy as np

from lessons.clustering import kmeans
from lessons.clustering.kmeans import TIE_TOLERANCE, Floats, Labels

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
        flat, flat_centers = distances.reshape(-1), centers.reshape(-1, centers.shape[-1])
        doubtful, size = np.flatnonzero(flat <= LEAST_SHARE * terms), NUMBERS_AT_A_TIME // centers.shape[-1]
        for some in (doubtful[first : first + size] for first in range(0, len(doubtful), size)):
            center, point = np.divmod(some, distances.shape[-1])
            gaps = self.points[from_row + point] - flat_centers[center]
            flat[some] = np.vecdot(gaps, gaps)
        return distances

    def _expanded(self, centers: Floats, from_row: int = 0) -> tuple[Floats, float]:
        """The distances, and a bound on the terms whose rounding is in them."""
        centred = (centers - self.origin).reshape(-1, centers.shape[-1])
        factors = np.ones((len(centred), len(self.columns)))
        factors[:, :-2], factors[:, -2] = -2 * centred, np.vecdot(centred, centred)
        distances = factors @ self.columns[:, from_row:]
        return distances.reshape(*centers.shape[:-1], -1), self.farthest + factors[:, -2].max()

    def updated(self, centers: Floats) -> Floats:
        """What `kmeans.update` gives after `kmeans.nearest`, for (runs, k, d) centers."""
        distances, terms = self._expanded(centers)
        reach = distances.min(axis=1, keepdims=True)
        # No squared distance is more than twice the terms, so this covers both a tie and the rounding.
        reach += 2 * terms * (TIE_TOLERANCE + self.rounding)
        members = distances <= reach
        if np.count_nonzero(members) > len(centers) * len(self.points):
            for run, claims in enumerate(members):
                close_calls: Labels = np.flatnonzero(claims.sum(axis=0) > 1)
                labels, _ = kmeans.nearest(self.points[close_calls], centers[run])
                claims[:, close_calls] = labels == np.arange(len(claims))[:, None]
        # Into the same array: a second one of this size costs more in page faults than all of the arithmetic.
        np.copyto(distances, members)
        totals = (distances.reshape(-1, len(self.points)) @ self.rows).reshape(*centers.shape[:2], -1)
        sums, sizes = totals[..., :-2], totals[..., -2:-1]
        return np.where(sizes > 0, self.origin + sums / np.maximum(sizes, 1), centers)
