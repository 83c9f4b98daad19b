import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from copy import copy
from random import Random

import psycopg
import pytest

from kmeans_site.errors import BadSetting
from kmeans_site.storage.databases import CONNECTIONS_PER_WORKER, postgresql
from lessons.accounts.throttle import PER_PERSON
from lessons.lab.built_in import BUILT_IN
from tests.cast import PASSWORD
from tests.server import Browser, Server, call, manage, succeed
from tests.site.school import School, found_school

DUMP = ["dumpdata", "--all", "--natural-foreign", "-e", "contenttypes", "-e", "auth", "--format", "jsonl", "-o"]


def at(server, browser):
    """The same browser, sent to another server."""
    moved = copy(browser)
    moved.port = server.port
    return moved


@pytest.mark.parametrize("sharing", ["a folder", "a database"])
@pytest.mark.thorough
def test_two_servers_start_at_once(sharing, tmp_path, new_folder, new_database):
    database = new_database()
    if sharing == "a database" and not database:
        pytest.skip("This needs PostgreSQL: python -m tests.postgres pytest")
    folders = [tmp_path / "data"] * 2 if sharing == "a folder" else [new_folder(), new_folder()]
    one, two = servers = [Server(folder, "--workers", "1", **database) for folder in folders]
    with ExitStack() as running:
        for server in servers:
            server.launch()
            running.push(server)
        links = [re.search(r"/join/\w+/", server.wait().log.read_text())[0] for server in servers]
        admin = Browser(one.port)
        (link,) = [link for link in links if admin.get(link).status == 200]
        assert admin.submit(link, username="root", name="Root", password=PASSWORD).status == 302
        assert at(two, admin).get("/admin/").status == 200
    rows = call(one.folder, "tests.site.inside.count_rows", **database)
    assert (rows["lab.Table"], rows["content.Version"]) == (len(BUILT_IN), rows["content.Lesson"])


@pytest.fixture
def pair(postgres, school, new_folder):
    with school.server() as one, School(new_folder(), school.database, school.demo).server() as two:
        yield one, two


def test_two_servers_take_turns_on_one_students_saves(school, pair):
    student = school.student(pair[0])
    tabs, positions = [at(server, student) for server in pair], [student.position(Random(n)) for n in range(60)]
    for n, position in enumerate(positions[:20]):
        assert tabs[n % 2].save(position).status == 200
    assert student.stored_ids() == [position["id"] for position in positions[:20]]

    # Then each position goes to both at once, from more threads than there are connections.
    with ThreadPoolExecutor(40) as pool:
        replies = [pool.submit(tab.save, position) for position in positions[20:] for tab in tabs]
    assert {reply.result().status for reply in replies} == {200}
    assert sorted(student.stored_ids()) == sorted(position["id"] for position in positions)
    with psycopg.connect(school.database["DATABASE_URL"]) as connection:
        others = "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database() AND usename IS NOT NULL"
        assert connection.execute(others).fetchone()[0] <= 2 * CONNECTIONS_PER_WORKER
    assert school.call("changed_by_rebuilding") == []


@pytest.mark.parametrize("whom", ["the student", "the class"])
def test_erasing_succeeds_while_a_student_saves(postgres, school, whom):
    with school.server(workers=2) as server, ThreadPoolExecutor() as pool:
        student, admin = school.student(server), school.sign_in(server, school.demo["admin"])
        teacher = school.sign_in(server, school.demo["teacher"])
        assert teacher.submit(f"/classes/{school.demo['class']}/archive/").status == 302
        address, word = school.call("what_to_erase")[whom]

        def keep_saving(random):
            return next(s for _ in range(3000) if (s := student.save(student.position(random)).status) != 200)

        tabs = [pool.submit(keep_saving, Random(n)) for n in range(3)]
        assert admin.submit(address, word=word).headers["Location"].startswith("/admin/")
        assert {tab.result() for tab in tabs} <= {403, 404}


def test_holds_the_live_view_tables_and_lockouts_reach_across_servers(school, pair):
    one, two = pair
    teacher, student = school.sign_in(one, school.demo["teacher"]), school.student(two)
    assignment = f"/assignments/{teacher.first_assignment()}"
    teacher.submit(f"{assignment}/lead/", hold_centroid="on")
    assert student.api(f"attempts/{student.attempt['id']}/news/")["controls"]["hold_centroid"]

    seen = re.search(r'data-seen="(\w+)-', teacher.get(f"{assignment}/live/").body.decode())[1]
    poll = ("GET", f"{assignment}/live/", None, {"X-Seen": f"{seen}-{2**32}"})
    assert at(two, teacher).request(*poll).status == 204
    student.save(student.position(Random(0)))
    assert teacher.request(*poll).status == 200

    part = 'Content-Disposition: form-data; name="file"; filename="t.csv"\r\n\r\nx,y\n1,1\n1,2\n8,8\n9,8'
    kind = {"Content-Type": "multipart/form-data; boundary=cut"}
    table = json.loads(student.request("POST", "/api/v1/tables/", f"--cut\r\n{part}\r\n--cut--\r\n", kind).body)
    plan = {"columns": ["x", "y"], "k": 2, "standardize": False}
    assert at(one, student).api(f"tables/{table['id']}/cluster/", plan)["error"] == 1

    guest = Browser(one.port)
    guest.get("/accounts/login/")
    for n in range(PER_PERSON):
        at(pair[n % 2], guest).submit("/accounts/login/", username="student", password="wrong")
    for server in pair:
        at(server, guest).submit("/accounts/login/", username="student", password=school.demo["password"])
    assert "sessionid" not in guest.cookies


def test_a_server_says_when_the_database_is_away_and_carries_on_when_it_is_back(postgres, school):
    with school.server() as server:
        student = school.student(server)
        position = student.position(Random(0))
        with ThreadPoolExecutor(20) as pool:
            list(pool.map(student.get, ["/"] * 40))  # fills the pool with connections that are about to die
            postgres.stop()
            postgres.start()
            assert student.get("/lab/").status == 200

            postgres.stop()
            try:
                command = pool.submit(manage, school.folder, "demo", **school.database)
                save, health = pool.submit(student.save, position), pool.submit(Browser(server.port).get, "/healthz")
                page = student.request("GET", "/", headers={"Accept-Language": "ja"})
                assert [page.status, save.result().status, health.result().status] == [503] * 3
                assert "Is PostgreSQL running" in command.result().stderr
            finally:
                postgres.start()
        assert "データベースに接続できない" in page.body.decode()
        assert json.loads(save.result().body)["code"] == "unavailable"
        assert student.save(position).status == 200
        assert student.stored_ids() == [position["id"]]
    assert not re.search("Traceback|only-for-tests", server.log.read_text())


def test_the_move_from_sqlite_keeps_everything(postgres, new_folder, tmp_path):
    school, dump = found_school(new_folder(), {}), tmp_path / "school.jsonl"
    with school.server() as server:
        records, teacher = school.records(server), school.sign_in(server, school.demo["teacher"])
    rows = school.call("count_rows")
    succeed(school.folder, *DUMP, dump)

    school.database = postgres.new_database()
    succeed(school.folder, "migrate", **school.database)
    succeed(school.folder, "loaddata", dump, **school.database)
    assert school.call("count_rows") == rows
    assert school.call("changed_by_rebuilding") == []
    with school.server() as server:
        assert school.records(server) == records
        assert at(server, teacher).get("/lab/").status == 200
        student = school.student(server)
        assert student.save(student.position(Random(0))).status == 200


@pytest.mark.parametrize("url", ["mysql://127.0.0.1/name", "postgresql://127.0.0.1", "postgresql://127.0.0.1:x/name"])
def test_a_wrong_database_url_is_explained(url, tmp_path):
    assert manage(tmp_path, "serve", DATABASE_URL=url).stderr.startswith("DATABASE_URL must look like")


def test_a_missing_driver_is_explained(monkeypatch):
    monkeypatch.setattr("kmeans_site.storage.databases.find_spec", lambda name: None)
    with pytest.raises(BadSetting, match="extra named postgres"):
        postgresql("postgresql://127.0.0.1/kmeans")
