import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

from lessons.clustering import kmeans, search
from lessons.clustering.measures import silhouette

# Few places, so that ties, identical points and empty clusters are common.
on_a_grid = st.tuples(st.integers(0, 3), st.integers(0, 3)).map(lambda place: (place[0] / 10, place[1] / 10))


def blobs(random, count, dimensions):
    return random.normal(size=(count, dimensions)) + random.uniform(0, 6, (3, dimensions))[np.arange(count) % 3]


@pytest.mark.parametrize("dimensions", [1, 2, 7])
def test_many_runs_at_once_agree_with_scikit_learn(dimensions, monkeypatch):
    monkeypatch.setattr(search, "BATCH_DISTANCES", 2000)
    random = np.random.default_rng(dimensions)
    points = blobs(random, 150, dimensions)
    starts = search.plus_plus_starts(points, 4, 8, random)
    outcomes = search.settle(points, starts)
    for start, centers, error in zip(starts, outcomes.centers, outcomes.errors, strict=True):
        reference = KMeans(4, init=start, n_init=1, tol=0).fit(points)
        np.testing.assert_allclose(centers, reference.cluster_centers_)
        assert error == pytest.approx(reference.inertia_)


@given(st.lists(on_a_grid, min_size=1, max_size=20), st.lists(st.tuples(*[on_a_grid] * 3), min_size=1, max_size=5))
def test_many_runs_at_once_end_where_single_updates_do(points, starts):
    points, starts = np.array(points), np.array(starts)
    outcomes = search.settle(points, starts)
    for start, end, updates in zip(starts, outcomes.centers, outcomes.updates, strict=True):
        trajectory = [start]
        for _ in range(updates + 1):
            trajectory.append(kmeans.update(points, kmeans.assign(points, trajectory[-1]).labels, trajectory[-1]))
        assert kmeans.is_settled(points, trajectory[-2], trajectory[-1])
        assert kmeans.is_settled(points, trajectory[-2], end)
        assert np.array_equal(trajectory[:-1], search.trajectory_from(points, start))


def test_large_close_values_take_the_same_way_as_small_ones():
    points = blobs(np.random.default_rng(0), 200, 2).round(2) * 100
    starts = search.random_starts(points, 3, 10, np.random.default_rng(0))
    small, large = search.settle(points, starts), search.settle(points + 1e12, starts + 1e12)
    assert small.updates.tolist() == large.updates.tolist()
    np.testing.assert_allclose(large.errors, small.errors, rtol=1e-9)


@pytest.mark.parametrize("draw", [search.random_starts, search.plus_plus_starts])
def test_more_centers_than_distinct_points_still_settles(draw):
    points = np.array([[0.1, 0.1]] * 3 + [[0.7, 0.3]])
    outcomes = search.settle(points, draw(points, 5, 10, np.random.default_rng(0)))
    assert outcomes.errors.max() == pytest.approx(0)
    assert outcomes.updates.max() < 5


def test_plus_plus_never_picks_a_place_twice_while_another_is_free():
    points = np.array([[0.0]] * 50 + [[1.0], [2.0]])
    starts = search.plus_plus_starts(points, 3, 50, np.random.default_rng(0))
    assert (np.sort(starts[..., 0]) == [0, 1, 2]).all()


@pytest.mark.parametrize("count", [12, 700])
def test_the_silhouette_agrees_with_scikit_learn(count):
    random = np.random.default_rng(count)
    points, labels = blobs(random, count, 3), np.arange(count) % 3 * 2
    labels[5] = 9  # a cluster of one, and numbers that no cluster has
    assert silhouette(points, labels) == pytest.approx(silhouette_score(points, labels))


def test_the_silhouette_of_one_cluster_is_none_and_of_identical_points_is_zero():
    assert silhouette(np.eye(3), np.array([1, 1, 1])) is None
    assert silhouette(np.ones((4, 2)), np.array([0, 0, 1, 1])) == 0


def test_the_silhouette_never_holds_all_the_distances():
    points = blobs(np.random.default_rng(0), 3000, 2)
    tracemalloc.start()
    silhouette(points, np.arange(3000) % 3)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 3000**2 * 8 / 20


def test_one_search_for_every_k_finds_what_a_search_for_each_does():
    random = np.random.default_rng(0)
    points = np.array([[0, 0], [0, 9], [20, 0], [23, 5]]).repeat(15, axis=0) + random.normal(0, 0.4, (60, 2))
    together = search.best_for_each_k(points, 4, 8, random)
    assert [len(centers) for centers in together] == [1, 2, 3, 4]
    for centers in together:
        assert kmeans.assign(points, centers).error == pytest.approx(search.best_known(points, len(centers))[1])
