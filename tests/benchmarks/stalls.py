"""One thing goes wrong, beside 100 students who save every 2 seconds."""

import json
import socket
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from random import Random

import numpy as np
from django.core.files.base import ContentFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from lessons.classes.models import Classroom
from lessons.lab.models import Table
from tests.benchmarks.lab import ANALYSIS
from tests.benchmarks.load import request_bytes, run_load
from tests.benchmarks.saving import megabytes, saver
from tests.server import HOST, Browser

SECONDS = 20


def beside_saves(stage, name, trouble):
    """The replies are those that the trouble got."""
    savers = [(name, saver(browser, 15), 2) for browser in stage.students(100)]
    with ThreadPoolExecutor(2) as pool:
        began, peak = time.perf_counter(), 0
        load, replies = pool.submit(run_load, stage.port, savers, SECONDS), pool.submit(trouble)
        while not (load.done() and replies.done()):
            peak = max(peak, megabytes(stage.server))
            time.sleep(0.5)
    more = {"peak_mb": peak, "seconds": round(time.perf_counter() - began), "replies": dict(Counter(replies.result()))}
    return {name: load.result()[name] | more}


def at_once(call, senders):
    with ThreadPoolExecutor(len(senders)) as pool:
        return list(pool.map(lambda sender: call(sender).status, senders))


def table_file(rows, columns, most):
    numbers = np.random.default_rng().integers(most, size=(rows, columns)).tolist()
    return "\n".join(",".join(map(str, row)) for row in [[f"c{n}" for n in range(columns)], *numbers]).encode()


def upload(browser, content):
    return browser.upload("/api/v1/tables/", "table.csv", content)


def thirty_downloads(stage):
    return downloads(stage, 5000, 10) | downloads(stage, 20_000, 55)


def downloads(stage, rows, columns):
    table = json.loads(upload(stage.teacher, table_file(rows, columns, 10**8)).body)["id"]
    Table.objects.get(pk=table).shared_with.set(Classroom.objects.all())
    pages = {each: each.submit(f"/lab/tables/{table}/", **ANALYSIS).headers["Location"] for each in stage.students(30)}

    def download(student):
        return student.get(f"{pages[student].replace('/lab/', '/api/v1/')}clusters.csv")

    return beside_saves(stage, f"thirty_downloads_{rows}x{columns}", lambda: at_once(download, pages))


def eighty_runs(stage):
    """From one account. Another runs a small table meanwhile, and its reply is counted with theirs."""
    greedy, other = stage.teacher, stage.signed_in(stage.demo["student"])
    table = json.loads(upload(greedy, table_file(20_000, 260, 10)).body)
    run = {"columns": [column["name"] for column in table["columns"]], "k": 8}

    def trouble():
        with ThreadPoolExecutor(1) as pool:
            flood = pool.submit(
                at_once, lambda _: greedy.post_json(f"/api/v1/tables/{table['id']}/cluster/", run), range(80)
            )
            time.sleep(5)
            reply = other.post_json(
                "/api/v1/cluster/", {"points": np.random.default_rng().random((5000, 2)).tolist(), "k": 5}
            )
            return [f"other {reply.status}", *flood.result()]

    return beside_saves(stage, "eighty_runs", trouble)


def stalled(stage, requests):
    """Sends each, and then neither sends nor reads."""
    with ExitStack() as connections:
        for request in requests:
            connection = connections.enter_context(socket.socket())
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            connection.connect((HOST, stage.port))
            connection.sendall(request)
        time.sleep(SECONDS)
    return ["stalled"] * len(requests)


def stalled_senders(stage):
    halves = [saver(browser, 15)()[:-20] for browser in stage.students(100)]
    return beside_saves(stage, "stalled_senders", lambda: stalled(stage, halves))


def stalled_readers(stage):
    request = request_bytes(stage.teacher, "GET", f"/api/v1/assignments/{stage.assignment}/positions.csv")
    return beside_saves(stage, "stalled_readers", lambda: stalled(stage, [request] * 50))


def twenty_uploads(stage):
    # Encoded once and beforehand, or this process's own copying would count against the saves that it times.
    body = encode_multipart(BOUNDARY, {"file": ContentFile(table_file(20_000, 55, 10**8), "table.csv")})
    students = stage.students(20)

    def send(student):
        return student.request("POST", "/api/v1/tables/", body, {"Content-Type": MULTIPART_CONTENT})

    return beside_saves(stage, "twenty_uploads", lambda: at_once(send, students))


def recovery(stage, name, trouble):
    """Each of 100 students saves every 2 seconds, on a new connection."""
    students = stage.students(100)
    began = time.perf_counter()

    def keep_saving(student):
        random, outcomes = Random(), []
        time.sleep(random.uniform(0, 2))
        while (sent := time.perf_counter()) < began + SECONDS:
            status = "cut"
            with suppress(OSError):
                status = student.save(student.position(random)).status
            outcomes.append((status, sent, time.perf_counter()))
            time.sleep(2)
        return outcomes

    with ThreadPoolExecutor(100) as pool:
        saving = pool.map(keep_saving, students)
        trouble()
        outcomes = [outcome for each in saving for outcome in each]
    failures = [end for status, _sent, end in outcomes if status != 200]
    figures = {
        "replies": dict(Counter(status for status, *_times in outcomes)),
        "longest_wait_s": round(max(end - sent for _status, sent, end in outcomes), 1),
        "last_failure_s": round(max(failures, default=began) - began, 1),
        "healthz": Browser(stage.port).get("/healthz").status,
    }
    return {name: figures}


def frozen_worker(stage):
    """On SQLite."""
    return recovery(stage, "frozen_worker", stage.server.freeze_the_writer)


def dying_workers(stage):
    return recovery(stage, "dying_workers", stage.server.kill_a_worker_and_its_replacement)
