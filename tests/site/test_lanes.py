import asyncio
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool

import psutil
import pytest

from kmeans_site.serving import lanes
from kmeans_site.serving.gateway import Gateway
from kmeans_site.serving.lanes import Lane, NoTurn, ProcessLane
from kmeans_site.serving.spool import Spool


def run(coroutine):
    """On a thread of its own, since the browser tests leave a loop running on this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


def test_one_senders_flood_lets_another_in_after_one_request():
    order, all_sent = [], threading.Event()

    def serve(sender):
        all_sent.wait()
        order.append(sender)

    async def flood():
        lane = Lane(width=1, longest_wait=60)
        requests = asyncio.gather(*(lane.run(sender, serve, sender) for sender in "aaaab"))
        await asyncio.sleep(0)
        all_sent.set()
        await requests

    run(flood())
    assert "".join(order) == "abaaa"


def test_a_request_whose_turn_does_not_come_is_never_run():
    done, release = [], threading.Event()

    async def wait_behind():
        lane = Lane(width=1, longest_wait=0.01)
        first = asyncio.ensure_future(lane.run("a", release.wait))
        await asyncio.sleep(0)
        with pytest.raises(NoTurn):
            await lane.run("b", done.append, "late")
        release.set()
        await first
        await lane.run("b", done.append, "next")

    run(wait_behind())
    assert done == ["next"]


def test_a_process_that_overruns_or_idles_is_ended_and_the_next_request_gets_another(monkeypatch):
    async def overrun():
        lane = ProcessLane(longest_wait=60, longest_idle=0.2)
        first = await lane.run(1, os.getpid)
        monkeypatch.setattr(lanes, "LONGEST_RUN_SECONDS", 0.1)
        with pytest.raises(BrokenProcessPool):
            await lane.run(1, time.sleep, 60)
        monkeypatch.undo()
        second = await lane.run(1, os.getpid)
        assert len({first, second, os.getpid()}) == 3
        async with asyncio.timeout(30):
            while psutil.pid_exists(second):
                await asyncio.sleep(0.05)

    run(overrun())


def test_a_process_gives_its_memory_back_early_only_if_it_is_idle():
    async def ask():
        lane = ProcessLane(longest_wait=60, longest_idle=60)
        first = await lane.run(1, os.getpid)
        lane.end_if_idle(for_seconds=30)
        busy = asyncio.create_task(lane.run(1, time.sleep, 0.2))
        await asyncio.sleep(0.05)
        lane.end_if_idle(for_seconds=0)
        await busy
        assert await lane.run(1, os.getpid) == first
        lane.end_if_idle(for_seconds=0)
        lane.end_if_idle(for_seconds=0)
        async with asyncio.timeout(30):
            while psutil.pid_exists(first):
                await asyncio.sleep(0.05)

    run(ask())


@pytest.mark.parametrize(
    ("method", "path", "lane"),
    [
        ("POST", "/api/v1/attempts/1/positions/", "saves"),
        ("GET", "/static/js/site.js", "files"),
        ("POST", "/lti/launch/", "calls_out"),
        ("GET", "/accounts/school/return/", "calls_out"),
        ("POST", "/accounts/login/", "pages"),
        ("GET", "/nothing/", "pages"),
    ],
)
def test_a_crowd_or_a_silent_lms_keeps_only_its_own_kind_waiting(method, path, lane):
    gateway = Gateway()
    assert gateway.lane_for({"method": method, "path": path}, Spool()) is getattr(gateway, lane)
