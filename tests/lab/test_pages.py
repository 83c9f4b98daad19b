import runpy

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.feature_selection import f_classif
from sklearn.metrics import adjusted_rand_score, silhouette_samples
from sklearn.preprocessing import scale

from lessons.lab.models import Analysis, Table
from lessons.lab.tables import add_table, load_built_in_tables
from lessons.pages.charts import ByK
from tests.cast import client_for, make_analysis

SETTINGS = {"title": "T", "k": 2, "start": "plus-plus", "seed": 0, "standardise": "on"}


@pytest.fixture
def client(owner):
    return client_for(owner)


def analyse(client, table, **settings):
    return client.post(table.get_absolute_url(), SETTINGS | settings, follow=True)


def run_the_script(client, analysis, folder, monkeypatch):
    for name in ("clusters.csv", "clusters.py"):
        (folder / name).write_bytes(client.get(f"/api/v1/analyses/{analysis.pk}/{name}").getvalue())
    monkeypatch.chdir(folder)
    found = runpy.run_path("clusters.py")
    assert ((found["clusters"] - 1).tolist(), found["model"].inertia_) == (
        analysis.labels,
        pytest.approx(analysis.error),
    )
    return found


def name(client, analysis, *names, about=None):
    typed = {f"name-{label}": each for label, each in enumerate(names)}
    form = {"action": "name", "about": about or analysis.fingerprint, **typed}
    reply = client.post(f"{analysis.get_absolute_url()}change/", form, follow=True)
    analysis.refresh_from_db()
    return reply


@pytest.fixture
def penguins(client):
    load_built_in_tables()
    analyse(client, Table.objects.get(name="penguins.csv"), columns=[2, 3, 4, 5], k=3, names_column=0)
    return Analysis.objects.get()


@pytest.mark.parametrize("settings", [{}, {"standardise": ""}, {"logged": [5, 7]}])
def test_the_lines_of_scikit_learn_reproduce_the_result(client, tmp_path, monkeypatch, settings):
    load_built_in_tables()
    analyse(client, Table.objects.get(name="penguins.csv"), columns=[2, 3, 4, 5], k=4, excluded="2-9", **settings)
    run_the_script(client, Analysis.objects.get(), tmp_path, monkeypatch)


def test_they_do_so_with_an_empty_cluster_and_carry_the_names(client, penguins, tmp_path, monkeypatch):
    far = "[[40, 18, 190, 3500], [900, 900, 900, 90000], [48, 15, 217, 5000]]"
    client.post(f"{penguins.get_absolute_url()}change/", {"action": "run", "centers": far})
    penguins.refresh_from_db()
    name(client, penguins, "=small'\"", "none", "大きい")
    found = run_the_script(client, penguins, tmp_path, monkeypatch)
    assert (set(penguins.labels), found["names"]) == ({0, 2}, {1: "=small'\"", 3: "大きい"})
    assert set(found["table"]["cluster_name"]) == {"'=small'\"", "大きい"}


def test_the_description_agrees_with_scikit_learn(client, penguins):
    page = client.get(penguins.get_absolute_url()).context
    described, drawn = page["described"], page["drawn"]
    points, species = scale(described.selection.points), described.row_names
    components = PCA(2).fit(points)
    assert np.abs(drawn["components"]) == pytest.approx(np.abs(components.components_))
    assert page["shares"] == pytest.approx(components.explained_variance_ratio_)
    assert described.order == np.argsort(-f_classif(points, penguins.labels)[0]).tolist()
    assert page["comparison"].rand_index == pytest.approx(adjusted_rand_score(species, penguins.labels))
    for _twice in range(2):
        fits = np.frombuffer(client.get(drawn["urls"]["silhouettes"]).content, "<f4")
        assert fits == pytest.approx(silhouette_samples(points, penguins.labels), abs=1e-6)
    own = np.flatnonzero(np.array(penguins.labels) == 0)
    by_distance = own[np.linalg.norm(points[own] - points[own].mean(axis=0), axis=1).argsort()]
    first = described.profiles[0]
    assert (first.typical[0][0], first.unusual[0][0]) == (by_distance[0], by_distance[-1])


def test_a_logarithm_of_zero_is_refused_by_its_row(client, owner):
    table = add_table(owner=owner, source="x,y\n1,10\n2,0\n9,1000")
    assert "as row 3 is zero or less" in analyse(client, table, columns=[0, 1], logged=[1]).text
    page = analyse(client, table, columns=[0, 1], logged=[1], excluded="3", k=1).context
    assert dict(page["described"].overall)["y"] == "100"


def test_names_stay_only_with_the_clusters_that_they_were_given_to(client, penguins):
    before, url = penguins.fingerprint, f"{penguins.get_absolute_url()}settings/"
    name(client, penguins, "a", "b", "c")
    client.post(url, SETTINGS | {"columns": [2, 3, 4, 5], "k": 3, "title": "Renamed"})
    assert Analysis.objects.get().names == ["a", "b", "c"]
    client.post(url, SETTINGS | {"columns": [2, 3], "k": 3})
    assert "changed while you wrote" in name(client, penguins, "x", "y", "z", about=before).text
    assert penguins.cluster_names == []


def test_only_a_start_that_someone_placed_is_called_by_hand(client, owner):
    url = make_analysis(owner).get_absolute_url()
    assert (
        "Started by hand"
        in client.post(f"{url}change/", {"action": "run", "centers": "[[0,0],[3,3]]"}, follow=True).text
    )
    page = client.post(f"{url}settings/", SETTINGS | {"columns": [1, 2], "start": "hand", "k": 3}, follow=True)
    assert ("Best of" in page.text, "Started by hand" in page.text) == (True, False)


def test_the_elbows_axis_is_written_in_full():
    assert [label for label, _y in ByK({1: 290_000, 2: 5}, 10).levels] == ["0", "150,000", "300,000"]


def test_built_in_tables_have_japanese_columns_and_tick_only_measurements(client):
    load_built_in_tables()
    forms = {
        table.name: client.get(table.get_absolute_url(), headers={"Accept-Language": "ja"}).context["form"]
        for table in Table.objects.all()
    }
    assert {name: len(form.initial["columns"]) for name, form in forms.items() if name != "digits.csv"} == {
        "penguins.csv": 4,
        "countries.csv": 3,
        "cities.csv": 2,
        "coffee.csv": 3,
    }
    assert (forms["digits.csv"].initial["names_column"], forms["countries.csv"].initial["names_column"]) == (0, 1)
    assert "体重" in str(dict(forms["penguins.csv"].fields["columns"].choices)[5])


def test_rows_are_named_by_a_code_of_their_own_before_a_group_that_they_share(client, owner):
    rows = "".join(f"{'ABC'[n % 3]},S{n},{n % 7},{n % 5}\n" for n in range(30))
    table = add_table(owner=owner, source=f"kind,shop,x,y\n{rows}")
    assert client.get(table.get_absolute_url()).context["form"].initial["names_column"] == 1


def test_rows_left_out_are_counted_listed_and_can_come_back(client, owner):
    analysis = make_analysis(owner, excluded=[2])
    page = client.get(analysis.get_absolute_url()).context
    assert (page["missing"], page["excluded"], page["selection"].rows) == ("6", "2", [3, 4, 5])
    page = client.post(f"/lab/analyses/{analysis.pk}/settings/", SETTINGS | {"columns": [1, 2]}, follow=True).context
    assert page["selection"].rows == [2, 3, 4, 5]


def test_a_sweep_goes_one_k_a_request_and_stops_at_the_distinct_points(client, owner):
    analysis = make_analysis(owner)
    replies = [client.post(f"/lab/analyses/{analysis.pk}/sweep/").text for _ in range(5)]
    assert ["<progress" in reply for reply in replies] == [True, True, True, False, False]
    errors = [error for error, _silhouette in Analysis.objects.get().scores]
    assert (errors[0], errors[-1]) == (pytest.approx(8), 0)


def test_an_analysis_is_private_until_handed_in_and_then_frozen(client, owner, staff, classroom):
    analysis = make_analysis(owner)
    url = analysis.get_absolute_url()
    assert staff.get(url).status_code == 404
    client.post(f"{url}change/", {"action": "hand-in", "class": classroom.pk})
    assert url in staff.get(f"/classes/{classroom.pk}/lab/").text
    assert (staff.get(url).status_code, client.get(f"{url}settings/").status_code) == (200, 404)
    client.post(f"{url}change/", {"action": "take-back"})
    assert staff.get(url).status_code == 404


def test_handed_in_work_outlasts_its_table(client, owner, staff, classroom):
    analysis = make_analysis(owner, handed_in_to=classroom)
    client.post(f"{analysis.get_absolute_url()}change/", {"action": "delete"})
    assert client.delete(f"/api/v1/tables/{analysis.table_id}/").status_code == 204
    assert staff.get(f"/api/v1/analyses/{analysis.pk}/clusters.csv").status_code == 200


def test_deleting_a_shared_table_spares_students_analyses_and_goes_with_the_last(client, staff, teacher, classroom):
    table = add_table(owner=teacher, source="x,y\n1,1\n2,2\n9,9")
    assert client.get(table.get_absolute_url()).status_code == 404
    staff.post(f"/lab/tables/{table.pk}/change/", {"action": "share", "class": classroom.pk})
    analyse(client, table, columns=[0, 1])
    staff.post(f"/lab/tables/{table.pk}/change/", {"action": "delete"})
    url = Analysis.objects.get().get_absolute_url()
    assert client.get(url).status_code == 200
    client.post(f"{url}change/", {"action": "delete"})
    assert not Table.objects.exists()


def test_column_names_stay_text_in_the_page_and_the_files(client, owner):
    table = add_table(owner=owner, source="</script><b>,=1+1\n1,-1.5\n2,2\n9,9")
    assert "</script><b>" not in analyse(client, table, columns=[0, 1]).text
    lines = client.get(f"/api/v1/analyses/{Analysis.objects.get().pk}/clusters.csv").getvalue().decode().splitlines()
    assert (lines[0], lines[1][:7]) == ("\ufeff</script><b>,'=1+1,cluster", "1,-1.5,")


def test_huge_numbers_and_long_ids_survive(client, owner):
    rows = "".join(f"1234567890123456789{n},{n * 9}000000000000,{n}\n" for n in range(1, 5))
    analyse(client, add_table(owner=owner, source=f"id,gdp,cluster\n{rows}"), columns=[1, 2], standardise="")
    analysis = Analysis.objects.get()
    assert "e+26" in client.post(f"/lab/analyses/{analysis.pk}/sweep/").text
    assert "13,500,000,000,000" in client.get(analysis.get_absolute_url()).text
    lines = client.get(f"/api/v1/analyses/{analysis.pk}/clusters.csv").getvalue().decode("utf-8-sig").splitlines()
    assert (lines[0], lines[1][:21]) == ("id,gdp,cluster,cluster (2)", "12345678901234567891,")


def test_renaming_an_analysis_keeps_a_start_placed_by_hand(client, owner):
    url = make_analysis(owner).get_absolute_url()
    client.post(f"{url}change/", {"action": "run", "centers": "[[0, 0], [3, 3]]"})
    client.post(f"{url}settings/", SETTINGS | {"columns": [1, 2], "start": "hand", "title": "Renamed"})
    assert Analysis.objects.get(title="Renamed").trajectory[0] == [pytest.approx([0, 0]), pytest.approx([3, 3])]
