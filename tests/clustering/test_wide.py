import numpy as np
import pytest

from lessons.clustering import kmeans
from lessons.clustering.wide import Cloud, LongCloud

RANDOM = np.random.default_rng(0)
GRID = RANDOM.integers(3, size=(200, 8)).astype(float)


@pytest.mark.parametrize(
    "points",
    [RANDOM.normal(size=(200, 8)), GRID, GRID + 1e12, GRID + 1e10 * (np.arange(200) % 2)[:, None], np.ones((20, 8))],
    ids=["plain", "many ties", "large and close", "close within far-apart groups", "identical"],
)
def test_the_products_give_what_the_exact_arithmetic_gives(points):
    starts = points[np.random.default_rng(1).integers(len(points), size=(6, 5))]
    exact = kmeans.update(points, kmeans.nearest(points, starts)[0], starts)
    assert (np.abs(Cloud(points).updated(starts) - exact) <= kmeans.rounding_of(points)).all()


PLAIN = RANDOM.normal(size=(2000, 2))
LONG_TABLES = {
    "plain": PLAIN,
    "wide": RANDOM.normal(size=(1000, 40)),
    "huge": PLAIN * 1e99,
    "tiny": PLAIN * 1e-120,
    "large and close": PLAIN + 1e9,
    "some ties": PLAIN.round(1),
    "many ties": RANDOM.integers(3, size=(2000, 3)).astype(float),
    "an outlier": np.vstack([PLAIN, [40, 40]]),
    "a far outlier": np.vstack([PLAIN, [1e6, 1e6]]),
    "identical": np.ones((1000, 2)),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("runs", [1, 3])
@pytest.mark.parametrize("points", LONG_TABLES.values(), ids=LONG_TABLES)
def test_every_round_on_a_long_table_has_the_exact_clusters(points, runs):
    cloud, random = LongCloud(points), np.random.default_rng(1)
    for _start in range(2):
        centers = points[random.integers(len(points), size=(runs, 12))]
        for _round in range(25):
            exact = kmeans.update(points, kmeans.nearest(points, centers)[0], centers)
            centers = cloud.updated(centers)
            assert (np.abs(centers - exact) <= 10 * kmeans.rounding_of(points)).all()


def test_a_point_that_single_precision_cannot_call_goes_to_its_nearest_center():
    near_the_border = np.column_stack([0.3 + RANDOM.uniform(-1e-7, 1e-7, 40), RANDOM.normal(size=40)])
    points, centers = np.vstack([PLAIN, near_the_border]), np.array([[[-0.7, 0.1], [1.3, 0.1]]])
    exact = kmeans.update(points, kmeans.nearest(points, centers)[0], centers)
    assert (np.abs(LongCloud(points).updated(centers) - exact) <= kmeans.rounding_of(points)).all()
