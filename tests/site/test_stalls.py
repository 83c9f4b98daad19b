"""The real server goes on, whatever one client or one worker does."""

import json
import re
import socket
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from random import Random
from uuid import uuid4

import psutil
import pytest

from tests.server import HOST, Browser

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Needs several workers and their signals.")
LONG_TABLE = "x,y\n" + "".join(f"{n},{n % 7}\n" for n in range(10_000))


@pytest.fixture
def server(school):
    with school.server() as running:
        yield running


def head(browser, request_line):
    headers = "".join(f"{name}: {value}\r\n" for name, value in browser.headers().items())
    return f"{request_line} HTTP/1.1\r\nHost: {HOST}\r\n{headers}"


def wait_until_saved(student):
    for seed in range(600):
        with suppress(OSError):
            if student.save(student.position(Random(seed))).status == 200:
                return
        time.sleep(0.1)
    pytest.fail("The server did not recover.")


def test_clients_that_stop_sending_or_reading_hold_up_nobody(school, server):
    student = school.student(server)
    half = head(student, f"POST /api/v1/{student.positions}") + "Content-Length: 100\r\n\r\n{"
    large_file = re.search(r'/static/[^"]*swagger-ui-bundle[^"]*', student.get("/api/v1/docs/").body.decode())[0]
    unread = head(student, f"GET {large_file}") + "\r\n"
    with ExitStack() as stalled:
        for request in [half] * 100 + [unread * 5] * 20:
            connection = stalled.enter_context(socket.create_connection((HOST, server.port)))
            connection.sendall(request.encode())
        assert connection.recv(12) == b"HTTP/1.1 200"
        assert [student.save(student.position(Random(0))).status, student.get("/lab/").status] == [200, 200]


def test_a_body_may_come_in_chunks_but_not_past_the_limit(school, server):
    student = school.student(server)
    body = json.dumps({"positions": [student.position(Random(0))]}).encode()
    path, headers = f"/api/v1/{student.positions}", {"Content-Type": "application/json"}
    assert student.request("POST", path, iter([body[:9], body[9:]]), headers).status == 200
    assert student.request("POST", path, iter([b" " * (11 * 2**20 + 1)]), headers).status == 413


def test_a_body_that_is_cut_short_is_not_acted_on(school, server):
    student = school.student(server)
    position = student.position(Random(0))
    body = json.dumps({"positions": [position]})
    request = head(student, f"POST /api/v1/{student.positions}") + "Content-Type: application/json\r\n"
    with closing(socket.create_connection((HOST, server.port))) as connection:
        connection.sendall(f"{request}Content-Length: {len(body) + 1}\r\n\r\n{body}".encode())
        connection.shutdown(socket.SHUT_WR)
        connection.recv(100)
    assert student.save(student.position(Random(1))).status == 200
    assert position["id"] not in student.stored_ids()


def test_a_heavy_form_runs_in_another_process_and_still_acts_once(school, server):
    student, form = school.student(server), {"pasted": LONG_TABLE, "form_id": uuid4().hex}
    before = len(student.every("tables/"))
    with ThreadPoolExecutor(2) as pool:
        replies = list(pool.map(lambda _: student.submit("/lab/", **form), range(2)))
    [page] = {reply.headers["Location"] for reply in replies}
    assert page.startswith("/lab/tables/")
    assert len(student.every("tables/")) == before + 1
    assert b"busy" not in student.get(page).body

    analysis = student.submit(page, title="T", columns=[0, 1], k=2, start="plus-plus", seed=0).headers["Location"]
    assert student.get(f"{analysis.replace('/lab/', '/api/v1/')}clusters.csv").body.count(b"\n") == 10_001
    if sys.platform != "win32":
        family = psutil.Process(server.process.pid).children(recursive=True)
        assert max(process.nice() for process in family) > psutil.Process().nice()


def test_huge_uploads_at_once_are_all_stored_and_saves_go_on(school, server):
    content = ("x,y\n" + "".join(f"{n / 7:.30f},{n % 7:.30f}\n" for n in range(20_000))).encode()
    student, teacher = school.student(server), Browser(server.port).sign_in("teacher", school.demo["password"])
    with ThreadPoolExecutor(4) as pool:
        uploads = [pool.submit(each.upload, "/api/v1/tables/", "a.csv", content) for each in (student, teacher) * 2]
        while not all(upload.done() for upload in uploads):
            assert student.save(student.position(Random())).status == 200
            time.sleep(0.1)
    assert [json.loads(upload.result().body)["rows"] for upload in uploads] == [20_000] * 4


@posix_only
@pytest.mark.thorough
def test_the_server_outlives_a_worker_and_its_replacement(school, server):
    student = school.student(server)
    server.kill_a_worker_and_its_replacement()
    wait_until_saved(student)
    assert server.process.poll() is None


@posix_only
@pytest.mark.thorough
def test_a_worker_that_freezes_with_the_write_lock_is_replaced(school, server):
    if school.database:
        pytest.skip("The lock is SQLite's.")
    student, stop = school.student(server), threading.Event()

    def keep_saving():
        with suppress(OSError):
            while not stop.is_set():
                student.save(student.position(Random()))

    with ThreadPoolExecutor(1) as pool:
        pool.submit(keep_saving)
        try:
            frozen = server.freeze_the_writer()
        finally:
            stop.set()
        frozen.wait(60)
    wait_until_saved(student)
    assert Browser(server.port).get("/healthz").status == 200


@posix_only
@pytest.mark.thorough
def test_a_large_job_whose_process_dies_is_refused_plainly_and_the_next_works(school, server):
    student, run = school.student(server), {"points": [[n, 0] for n in range(5000)], "k": 5}
    assert student.post_json("/api/v1/cluster/", run).status == 200
    [process] = [
        each
        for each in psutil.Process(server.process.pid).children(recursive=True)
        if each.nice() > psutil.Process().nice()
    ]
    process.kill()
    assert [student.post_json("/api/v1/cluster/", run).status for _ in range(2)] == [429, 200]
    assert "Traceback" not in server.log.read_text()
