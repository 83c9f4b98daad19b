"""What the lessons on real data claim, against the data that ships. scikit-learn does the clustering here."""

import csv
from collections import Counter
from pathlib import Path

import msgspec
import numpy as np
import pytest
from django.urls import reverse
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score, silhouette_samples, silhouette_score

from lessons import lab
from lessons.classes.assigning import assign_lesson
from lessons.clustering.generators import Table
from lessons.clustering.search import best_known
from lessons.lab.tables import add_table
from tests.authoring.editor import Editor
from tests.cast import Student
from tests.checks.candidates import load
from tests.course import edition_of

WHY, COUNTRIES = edition_of("why").exercises, edition_of("countries").exercises
CITIES, PENGUINS = WHY.data["cities"].contents, WHY.data["penguins"].contents
RAW, BY_RATIO = COUNTRIES.data["countries"].contents, COUNTRIES.data["by-ratio"].contents


def fit(points, k):
    return KMeans(k, n_init=50, random_state=0).fit(points)


def real(table):
    lows, highs = np.array([axis[:2] for axis in table.axes]).T
    return lows + table.sample.points / 10 * (highs - lows)


def row(table, name):
    return table.names["en"].index(name)


@pytest.mark.parametrize(("key", "stated"), [("depots", 120), ("five", 40)])
def test_an_error_below_the_stated_one_meets_the_goal(key, stated):
    step = WHY.step(key)
    least = best_known(CITIES.sample.points, step.start.k)[1]
    assert least == pytest.approx(fit(CITIES.sample.points, step.start.k).inertia_, rel=0.002)
    assert stated <= least * (1 + step.goals[0].within) < stated * 1.002


def test_the_cities():
    km, naha = real(CITIES), row(CITIES, "Naha")
    assert (len(km), round(fit(CITIES.sample.points, 5).inertia_)) == (112, 33)
    assert np.sort(np.hypot(*(km - km[naha]).T))[1] > 600
    assert np.hypot(*(km[row(CITIES, "Tokyo")] - km[row(CITIES, "Osaka")])) == pytest.approx(400, abs=10)
    assert fit(km, 3).cluster_centers_[:, 1].max() < km[row(CITIES, "Sendai"), 1]  # no depot in the north
    labels = fit(km, 5).labels_
    assert (Counter(labels)[labels[naha]], round(max(Counter(labels).values()), -1)) == (1, 50)


def test_two_lengths_find_the_species_of_about_95_percent_of_the_penguins():
    sample = PENGUINS.sample
    assert (len(sample.points), PENGUINS.group_names) == (342, ["Adelie", "Chinstrap", "Gentoo"])
    assert 1 - sample.misplaced(fit(sample.points, 3).labels_) / 342 == pytest.approx(0.95, abs=0.01)


def test_raw_clusters_are_income_alone_until_it_is_counted_in_millions():
    values, (unit,) = real(RAW), COUNTRIES.step("dollars").units
    labels = fit(values, 3).labels_
    assert np.ptp(RAW.sample.points * [unit.x, unit.y], axis=0) == pytest.approx(
        np.ptp(values, axis=0) / 1000, rel=1e-4
    )
    assert adjusted_rand_score(labels, fit(values[:, :1], 3).labels_) == 1
    assert adjusted_rand_score(fit(values / [1e6, 1], 3).labels_, fit(values[:, 1:], 3).labels_) == 1
    poorest = values[labels == labels[values[:, 0].argmin()], 1]
    assert (poorest.min() < 50, poorest.max() > 75) == (True, True)
    assert (len(values), values[row(RAW, "Japan")].round(1).tolist()) == (187, [pytest.approx(36162, abs=1), 83.5])
    assert values[row(RAW, "Equatorial Guinea")].round() == pytest.approx([31087, 61], abs=1)


def test_the_countries_by_ratio():
    points = BY_RATIO.sample.points
    assert points[:, 0].std() == pytest.approx(points[:, 1].std(), rel=0.05)
    scores = [silhouette_score(points, fit(points, k).labels_) for k in range(2, 9)]
    assert (scores[:4], np.argmax(scores)) == (pytest.approx([0.55, 0.44, 0.44, 0.44], abs=0.015), 0)
    found = fit(points, 3)
    rank = found.cluster_centers_[:, 0].argsort().argsort()[found.labels_]
    ranks = {"Afghanistan": 0, "Haiti": 0, "Algeria": 1, "Equatorial Guinea": 1}
    assert {name: rank[row(BY_RATIO, name)] for name in ranks} == ranks
    fits = silhouette_samples(points, found.labels_)
    assert (fits < 0.3).mean() == pytest.approx(0.25, abs=0.05)
    assert fits[row(BY_RATIO, "India")] < 0.1


def test_the_lab_has_the_same_table():
    with Path(lab.__file__).with_name("countries.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert [each["国名"] for each in rows] == RAW.names["ja"]
    assert np.array([[each["income"], each["life_expectancy"]] for each in rows], float) == pytest.approx(
        real(RAW), abs=0.1
    )


def test_the_lab_has_the_same_cities():
    with Path(lab.__file__).with_name("cities.csv").open(encoding="utf-8") as file:
        _header, *rows = csv.reader(file)
    assert [each[1] for each in rows] == CITIES.names["ja"]
    assert np.array([each[2:] for each in rows], float) == pytest.approx(real(CITIES), abs=0.1)


def test_a_country_is_named_in_either_language_and_an_unknown_name_costs_no_try(owner, classroom):
    student = Student(owner, assign_lesson(classroom=classroom, lesson=load("countries")))

    def name(reply):
        body = {"step": "profiles", "question": "misfit", "reply": reply}
        return (
            student.client.post(reverse("api:answers", args=[student.id]), body, "application/json").json().get("right")
        )

    assert name("India") is None
    student.press("profiles", "restarts")
    assert [name(each) for each in ("Atlantis", " INDIA ", "ｲﾝﾄﾞ", "norway")] == [None, True, True, False]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("x,y\n1,2\n3", "as many cells"),
        ("", "as many cells"),
        ("a,b\n1,2\n3,4", "a number under x"),
        ("x,y\n1,nan\n3,4", "a number under x"),
        ("x,y\n1,2\n1,4", "must vary"),
        ("x,y\n" + "1,2\n" * 1001, "1,000 rows"),
    ],
)
def test_rows_that_cannot_be_used_are_refused_with_the_cause(rows, cause):
    with pytest.raises(msgspec.ValidationError, match=cause):
        msgspec.convert({"kind": "table", "rows": rows}, Table)


def test_an_admin_copies_two_columns_and_the_names_after_a_warning(admin, lesson):
    table = add_table(
        owner=admin, source='who;secret;height;weight\n"<b>Aoi, A";s1;150;45,5\nRen;s2;170;\nYui;s3;160;52'
    )
    editor = Editor(admin, lesson)
    url, chosen = f"{editor.step('one-group').press('table').url}?table={table.pk}", {"x": 2, "y": 3, "names": 0}
    assert "every student and every export has them" in editor.client.post(url, chosen).text
    assert editor.edition == lesson.published_edition()

    editor.client.post(url, chosen | {"agreed": "on"})
    edition = editor.edition
    assert edition.exercises.data["one-group"].rows == 'x,y,name\n150.0,45.5,"<b>Aoi, A"\n160.0,52.0,Yui\n'
    page = editor.step("one-group").press("preview")
    assert ('"names": ["height", "weight"]' in page.text, "<b>Aoi" in page.text) == (True, False)
    assert editor.edition == edition
