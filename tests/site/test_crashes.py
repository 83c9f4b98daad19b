"""Nothing acknowledged is lost, whatever happens to the server."""

import json
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from random import Random

import pytest

from tests.server import is_listening

KILLS = 20
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal.")


def save_until(stop, browser, random, saving):
    """As the outbox does: a batch is sent again until it is acknowledged."""
    acknowledged = []
    while not stop.is_set():
        batch = [browser.position(random, trail=3) for _ in range(random.randint(1, 4))]
        while True:
            try:
                reply = browser.save(*batch)
                break
            except OSError, HTTPException:
                if stop.wait(0.05) and not is_listening(browser.port):
                    raise
        assert reply.status == 200, reply.body
        acknowledged += [position["id"] for position in batch]
        saving.set()
    return acknowledged


@posix_only
@pytest.mark.thorough
def test_twenty_kills_lose_nothing_and_double_nothing(school):
    stop, saving, random = threading.Event(), threading.Event(), Random(0)
    with school.server(workers=2) as server, ThreadPoolExecutor(4) as pool:
        # The last is a second tab of the first.
        names = [school.demo["student"], *school.demo["simulated"], school.demo["student"]]
        browsers = [school.sign_in(server, name).start_lesson() for name in names]
        expected = {browser.positions: browser.stored_ids() for browser in browsers}
        clients = [pool.submit(save_until, stop, browser, Random(n), saving) for n, browser in enumerate(browsers)]
        try:
            for _ in range(KILLS):
                assert saving.wait(60)
                time.sleep(random.uniform(0, 0.15))
                server.kill()
                saving.clear()
                server.launch()
                server.wait()
        finally:
            stop.set()
        for browser, client in zip(browsers, clients, strict=True):
            expected[browser.positions] += client.result()
        for browser in browsers:
            assert sorted(browser.stored_ids()) == sorted(expected[browser.positions])
    assert school.call("changed_by_rebuilding") == []


@posix_only
def test_sigterm_finishes_a_request_in_flight(school):
    with school.server() as server:
        student = school.student(server)
        body = json.dumps({"positions": [student.position(Random(0))]}).encode()
        headers = {"Content-Type": "application/json", "Content-Length": len(body), "Expect": "100-continue"}
        with closing(student.connect()) as connection:
            connection.request("POST", f"/api/v1/{student.positions}", headers=student.headers() | headers)
            assert b"100 Continue" in connection.sock.recv(100)
            server.process.terminate()
            with pytest.raises(subprocess.TimeoutExpired):
                server.process.wait(1)
            connection.send(body)
            assert connection.getresponse().status == 200
        assert server.process.wait(30) == 0


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=32m,mode=700", "tmpfs", disk]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("Mounting a small disk needs Linux and root.")
    yield disk
    subprocess.run(["umount", disk], check=True)


@pytest.mark.thorough
def test_a_full_disk_is_a_clear_error_and_saving_resumes(school, small_disk):
    if school.database:
        pytest.skip("This is about SQLite.")
    school.folder, random = shutil.copytree(school.folder, small_disk, dirs_exist_ok=True), Random(0)
    with school.server() as server:
        idle = school.sign_in(server, school.demo["simulated"][0]).start_lesson()
        student = school.student(server)
        school.call("age_sessions")
        assert student.stored_ids() == []
        with suppress(OSError):
            (small_disk / "filler").write_bytes(bytes(32 * 2**20))
        acknowledged = []
        for _ in range(500):  # the write-ahead log has some room of its own
            position = student.position(random)
            if (reply := student.save(position)).status != 200:
                break
            acknowledged.append(position["id"])
        assert (reply.status, json.loads(reply.body)["code"]) == (503, "unavailable")

        # Here only the renewal of the session writes.
        page = idle.request("GET", "/", headers={"Accept-Language": "ja"})
        assert (page.status, "ディスクがいっぱい" in page.body.decode()) == (503, True)

        (small_disk / "filler").unlink()
        assert student.save(position).status == 200
        assert student.stored_ids() == [*acknowledged, position["id"]]
    assert "disk is full" in server.log.read_text()
    assert school.call("changed_by_rebuilding") == []
