"""The commands, run as a user runs them."""

import os
import re
import signal
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from random import Random

import pytest

from kmeans_site.storage.data_folder import locked, secret_key
from tests.cast import PASSWORD
from tests.server import MANAGE, Browser, Server, environment, free_port, make_demo, manage


def test_an_empty_folder_gives_a_link_that_creates_one_admin(tmp_path):
    with Server(tmp_path / "data") as server:
        link = re.search(r"/join/\w+/", server.log.read_text())[0]
        browser = Browser(server.port)
        page = browser.get(link).body.decode()
        assert browser.submit(link, username="Root", name="Root", password=PASSWORD).status == 302
        assert browser.get("/admin/").status == 200
        assert Browser(server.port).get(link).status == 404

        script = browser.get(re.search(r'src="(/static/js/site\.\w+\.js)"', page)[1])
        assert "immutable" in script.headers["Cache-Control"]
        assert re.search(r'from "\./dom\.\w+\.js"', script.body.decode())
        assert b"URLconf" not in browser.get("/nothing/").body
        assert "already running" in manage(server.folder, "serve", "--port", server.port).stderr
    if sys.platform != "win32":
        assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in [server.folder, *server.folder.iterdir()])


@pytest.mark.thorough
def test_the_demo_keeps_to_its_own_folder_and_prints_a_password_that_works(tmp_path):
    with Server(tmp_path / "data", "--demo") as server:
        password = re.search(r"password (\S+)", server.log.read_text())[1]
        teacher = Browser(server.port).sign_in("teacher", password)
        assert b"Simulated" in teacher.get(f"/assignments/{teacher.first_assignment()}/").body
    assert [path.name for path in server.folder.iterdir()] == ["demo"]


@pytest.fixture(scope="module")
def demo_server(new_folder, new_database):
    folder, database = new_folder(), new_database()
    demo = make_demo(folder, 40, **database)
    with Server(folder, **database) as server:
        yield server, demo


def test_demo_refuses_a_folder_with_data(school):
    assert "already holds data" in manage(school.folder, "demo", **school.database).stderr


@pytest.mark.thorough
def test_forty_students_save_with_a_dashboard_open(demo_server):
    server, demo = demo_server
    teacher = Browser(server.port).sign_in(demo["teacher"], demo["password"])
    progress = f"assignments/{teacher.first_assignment()}/progress/"

    def stored():
        return sum(student["positions"] for student in teacher.api(progress)["students"])

    def work(username):
        browser = Browser(server.port).sign_in(username, demo["password"]).start_lesson()
        batches = [{"positions": [browser.position(Random(n), trail=5)]} for n in range(10)]
        return sum(len(browser.api(browser.positions, batch)["results"]) for batch in batches)

    before = stored()
    with ThreadPoolExecutor(40) as pool:
        saving = [pool.submit(work, username) for username in demo["simulated"]]
        while not all(future.done() for future in saving):
            stored()
    assert stored() - before == sum(future.result() for future in saving) == 400


def test_help_and_version_are_the_products_own(tmp_path):
    listed = manage(tmp_path, "--help").stdout
    assert ("Prepare whatever is missing" in listed, "flush" in listed) == (True, False)
    assert manage(tmp_path, "--version").stdout.strip() == version("kmeans-classroom")


def test_the_process_that_watches_the_workers_loads_no_app(new_folder):
    code = """import sys
from kmeans_site import cli
from kmeans_site.management.commands import serve
serve.run_server = lambda *_: print(sorted({"numpy", "lessons.accounts.models"} & set(sys.modules)))
cli.main()"""
    command = [sys.executable, "-c", code, "serve", "--port", str(free_port())]
    printed = subprocess.check_output(command, env=environment(new_folder()), text=True)
    assert printed.endswith("...\n[]\nStopped.\n")


@pytest.mark.skipif(sys.platform == "win32", reason="Signals a group of processes.")
def test_ctrl_c_while_preparing_gives_one_line_and_the_next_start_finishes(tmp_path):
    folder = tmp_path / "data"
    command = [sys.executable, MANAGE, "serve", "--port", str(free_port())]
    # A shell's background job ignores this signal, and so would whatever it starts.
    in_a_terminal = {"start_new_session": True, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    first = subprocess.Popen(command, env=environment(folder), stderr=subprocess.PIPE, **in_a_terminal)
    try:
        while first.poll() is None and not any(folder.glob("*.sqlite3")):
            time.sleep(0.05)
        os.killpg(first.pid, signal.SIGINT)
        assert re.fullmatch(rb"Stopped before it was ready\..*\n", first.communicate(timeout=30)[1])
    finally:
        first.terminate()
    with Server(folder) as server:
        assert "Create the first admin" in server.log.read_text()


def test_a_second_start_while_the_first_prepares_is_refused_and_leaves_it_alone(new_folder):
    first = Server(new_folder())
    secret_key(first.folder)
    with locked(first.folder):  # which keeps it preparing
        first.launch()
        while first.process.poll() is None and "Preparing" not in first.log.read_text():
            time.sleep(0.05)
        refusal = manage(first.folder, "serve", "--port", first.port).stderr
    first.wait().kill()
    assert "already running" in refusal
