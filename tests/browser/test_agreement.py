"""What is calculated both in the browser and in Python comes out the same."""

import json
from datetime import timedelta

import numpy as np
import pytest
from django.templatetags.static import static
from django.utils import timezone

from lessons.clustering.kmeans import assign
from lessons.clustering.sample import Sample
from lessons.pages.templatetags.figures import two_decimals

CALL = """async ([url, name, cases]) => {
  const module = await import(url);
  return JSON.parse(cases).map((given) => module[name](...given));
}"""


@pytest.fixture
def in_browser(visit):
    page = visit(None, "/")

    def call(module, name, cases):
        return page.evaluate(CALL, [static(module), name, json.dumps(cases)])

    return call


def scattered(rng):
    scale, offset = 10.0 ** rng.integers(-6, 7), rng.choice([0, 1e6])
    return [(offset + rng.uniform(0, scale, (count, 2))).tolist() for count in (30, rng.integers(1, 9))]


def tied(rng):
    """Points on the line halfway between two centers, as nearly as rounding allows."""
    a, b = rng.uniform(0, 10, (2, 2))
    along = np.array([a[1] - b[1], b[0] - a[0]])
    return [((a + b) / 2 + rng.uniform(-1, 1, (10, 1)) * along).tolist(), [a.tolist(), b.tolist()]]


def test_labels_and_error_agree_with_numpy_and_ties_go_to_the_lowest_number(in_browser):
    rng = np.random.default_rng(1)
    ties = [*(tied(rng) for _ in range(100)), [[[1, 1], [2, 2]], [[1, 1], [1, 1]]]]
    either_side_of_the_tolerance = [[[[0, 0]], [[1 + gap, 0], [-1, 0]]] for gap in (4e-10, 6e-10)]
    cases = [*ties, *either_side_of_the_tolerance, *(scattered(rng) for _ in range(100))]
    results = in_browser("js/kmeans.js", "assign", cases)
    for (points, centers), result in zip(cases, results, strict=True):
        expected = assign(np.array(points, float), np.array(centers, float))
        assert result["labels"] == expected.labels.tolist()
        assert result["error"] == pytest.approx(expected.error, rel=1e-12, abs=0)
    assert not any(any(result["labels"]) for result in results[: len(ties)])


def test_the_page_rings_as_many_misplaced_points_as_the_server_counts(in_browser):
    rng = np.random.default_rng(1)
    cases = [[*rng.integers(4, size=(2, 30)).tolist(), 4] for _ in range(50)]
    expected = [Sample(np.empty(0), np.array(groups)).misplaced(np.array(labels)) for groups, labels, _k in cases]
    assert list(map(len, in_browser("js/groups.js", "misplacedAmong", cases))) == expected


def test_two_decimals_are_rounded_half_up_as_on_the_server(in_browser):
    halves = [thousandths / 1000 for thousandths in range(5, 10_000, 10)]
    others = (10 ** np.random.default_rng(1).uniform(-9, 9, 300)).tolist()
    values = [0.125, 1.005, 0, 0.004999999999999999, 999.995, *halves, *others]
    shown = in_browser("js/numbers.js", "twoDecimals", [[value] for value in values])
    assert shown[:2] == ["0.13", "1.01"]
    assert shown == [two_decimals(value) for value in values]


@pytest.mark.parametrize("hours", [-5, 5])
def test_a_wrong_clock_is_corrected_alike_by_the_page_and_for_a_program(learn, student, hours):
    began, wrong = timezone.now(), timedelta(hours=hours)
    lesson = learn(script=f"{{ const now = Date.now; Date.now = () => now() + {wrong.total_seconds() * 1000} }}")
    lesson.tap((3, 3))
    lesson.wait_until_saved()
    its_time = (timezone.now() + wrong).isoformat()
    student.send(student.position("one-group", [4, 4], made_at=its_time), sent_at=its_time)
    by_page, by_program = lesson.stored
    assert began < by_page.made_at < by_program.made_at < timezone.now()
