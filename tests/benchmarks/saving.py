import time
from contextlib import suppress
from random import Random

import psutil

from tests.benchmarks.load import request_bytes, run_load, summarise


def saver(browser, trail):
    random, path = Random(), f"/api/v1/{browser.positions}"
    return lambda: request_bytes(browser, "POST", path, {"positions": [browser.position(random, trail)]})


def saves(stage):
    """32 students save one position a request, with no pause."""
    figures = run_load(stage.port, [("saves", saver(browser, 0), 0) for browser in stage.students(32)], seconds=6)
    return figures | {"server_memory": {"mb": megabytes(stage.server)}}


def megabytes(server):
    root = psutil.Process(server.process.pid)
    usages = []
    for process in [root, *root.children(recursive=True)]:
        with suppress(psutil.Error):  # it has just ended
            usages.append(process.memory_full_info())
    return round(sum(getattr(use, "pss", use.uss) for use in usages) / 2**20)


def starting(stage):
    """A first start of each lesson, which draws its data."""
    students, figures = [stage.signed_in(name) for name in stage.demo["simulated"][9::10]], {}
    for assignment in stage.teacher.api("assignments/")["results"]:
        taken = []
        for student in students:  # every tenth simulated student is absent
            began = time.perf_counter()
            student.api(f"assignments/{assignment['id']}/attempt/", {})
            taken.append(time.perf_counter() - began)
        figures[f"start_{assignment['lesson']}"] = summarise(taken)
    return figures
