"""Load on loopback, bounded in time. The client is bare, since it shares the cores with the server."""

import asyncio
import json
import re
import time
from random import Random

import numpy as np

from tests.server import HOST

WARMING, PATIENCE_SECONDS = 4, 5


def request_bytes(browser, method, path, body=None, **headers):
    data = b"" if body is None else json.dumps(body).encode()
    headers = {"Host": HOST, "Content-Type": "application/json", "Content-Length": len(data), **headers}
    lines = "".join(f"{name}: {value}\r\n" for name, value in (browser.headers() | headers).items())
    return f"{method} {path} HTTP/1.1\r\n{lines}\r\n".encode() + data


def summarise(seconds):
    p50, p95, p99 = np.percentile(np.array(seconds) * 1000, [50, 95, 99]).round(1).tolist()
    return {"n": len(seconds), "p50_ms": p50, "p95_ms": p95, "p99_ms": p99}


def time_calls(call, times=30):
    return time_prepared(lambda: call, times)


def time_prepared(prepare, times):
    """One call at a time, after a few to warm every worker. `prepare` gives the next call, and is not timed."""
    taken, enough = [], time.perf_counter() + PATIENCE_SECONDS
    while len(taken) < WARMING + times and (len(taken) < WARMING + 3 or time.perf_counter() < enough):
        call = prepare()
        began = time.perf_counter()
        call()
        taken.append(time.perf_counter() - began)
    return summarise(taken[WARMING:])


def run_load(port, clients, seconds):
    """Each client is (name, make_request, interval). With an interval of 0 it never pauses."""
    taken = {name: [] for name, _, _ in clients}

    async def drive(index, name, make_request, interval, end):
        await asyncio.sleep(Random(index).uniform(0, interval))
        reader, writer = await asyncio.open_connection(HOST, port)
        due = time.perf_counter()
        while due < end:
            writer.write(make_request())
            head = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), 60)
            length = re.search(rb"content-length: (\d+)", head, re.IGNORECASE)
            body = await reader.readexactly(int(length[1]) if length else 0)
            assert head[9:12] in (b"200", b"204"), (head, body[:300])
            # From when it was due, so that a slow reply also counts against the requests it held up.
            taken[name].append(time.perf_counter() - due)
            due = due + interval if interval else time.perf_counter()
            await asyncio.sleep(max(0, min(due, end) - time.perf_counter()))
        writer.close()

    async def drive_all():
        end = time.perf_counter() + seconds
        await asyncio.gather(*(drive(index, *client, end) for index, client in enumerate(clients)))

    began = time.perf_counter()
    asyncio.run(drive_all())
    elapsed = time.perf_counter() - began
    return {name: {"per_second": round(len(times) / elapsed), **summarise(times)} for name, times in taken.items()}
