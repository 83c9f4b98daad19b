"""The real server in a process of its own, and a client that speaks to it as a browser does."""

import http.client
import json
import os
import socket
import subprocess
import sys
import time
import uuid
from contextlib import suppress
from datetime import UTC, datetime
from http.cookies import SimpleCookie
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlencode

import psutil
from django.core.files.base import ContentFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from filelock import lock_descriptor, unlock_descriptor

MANAGE = Path(__file__).parent.parent / "manage.py"
HOST = "127.0.0.1"
# With the last, each of many processes would compile the whole product.
NOT_INHERITED = (
    "DATABASE_URL",
    "SECRET_KEY",
    "KMEANS_TRUSTED_PROXIES",
    "DJANGO_ALLOW_ASYNC_UNSAFE",
    "PYTHONDONTWRITEBYTECODE",
)


def environment(folder, **extra):
    inherited = {name: value for name, value in os.environ.items() if name not in NOT_INHERITED}
    return {**inherited, "KMEANS_DATA_DIR": str(folder), **extra}


def manage(folder, *words, **extra):
    command = [sys.executable, MANAGE, *map(str, words)]
    return subprocess.run(command, env=environment(folder, **extra), capture_output=True, text=True, timeout=600)


def succeed(folder, *words, **extra):
    done = manage(folder, *words, **extra)
    assert done.returncode == 0, done.stderr
    return done.stdout


def call(folder, function, *arguments, **extra):
    """Call a function, given by its dotted name, in a process that has this folder's database."""
    code = f"import json, pkgutil; print(json.dumps(pkgutil.resolve_name({function!r})(*{arguments})))"
    return json.loads(succeed(folder, "shell", "--no-imports", "--command", code, **extra))


def make_demo(folder, students, **extra):
    return json.loads(succeed(folder, "demo", "--students", students, "--json", **extra))


def free_port():
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


class Server:
    def __init__(self, folder, *options, **extra):
        self.port, self.folder, self.options, self.extra = free_port(), Path(folder), options, extra
        self.log = self.folder.with_name(f"{self.folder.name}-{self.port}.log")

    def launch(self):
        command = [sys.executable, MANAGE, "serve", "--port", str(self.port), *self.options]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, env=environment(self.folder, **self.extra), stdout=log, stderr=log)

    def has_welcomed(self):
        return b"Stop with Ctrl+C" in self.log.read_bytes().rpartition(b"Preparing ")[2]

    def wait(self):
        for _ in range(2400):
            assert self.process.poll() is None, self.log.read_text()
            try:
                if Browser(self.port).get("/healthz").status == 200 and self.has_welcomed():
                    return self
            except OSError:
                pass
            time.sleep(0.05)
        raise TimeoutError(self.log.read_text())

    def kill(self):
        """SIGKILL, for it and its workers."""
        root = psutil.Process(self.process.pid)
        workers = root.children(recursive=True)
        for process in [root, *workers]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        while is_listening(self.port):
            time.sleep(0.01)

    def workers(self):
        children = psutil.Process(self.process.pid).children()
        return {child for child in children if any(each.laddr.port == self.port for each in child.net_connections())}

    def kill_a_worker_and_its_replacement(self):
        victim, *others = self.workers()
        victim.kill()
        victim.wait(30)
        while not (replacements := self.workers() - set(others)):
            time.sleep(0.01)
        replacements.pop().kill()

    def freeze_the_writer(self):
        """Stops a worker at a moment when it holds SQLite's write lock. Someone must be saving."""
        with (self.folder / "classroom.sqlite3-turn").open("ab") as lock:
            for worker in islice(cycle(self.workers()), 100_000):
                worker.suspend()
                deadline = time.monotonic() + 0.5
                while not lock_descriptor(lock.fileno(), blocking=False):
                    if time.monotonic() > deadline:
                        return worker
                    time.sleep(0.001)
                unlock_descriptor(lock.fileno())
                worker.resume()
                time.sleep(0.002)
        raise TimeoutError

    def __enter__(self):
        self.launch()
        return self.wait()

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait(30)


class Browser:
    def __init__(self, port):
        self.port, self.cookies = port, {}

    def headers(self):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Cookie": cookie, "X-CSRFToken": self.cookies.get("csrftoken", "")}

    def connect(self):
        return http.client.HTTPConnection(HOST, self.port, timeout=200)

    def request(self, method, path, body=None, headers=None):
        connection = self.connect()
        try:
            connection.request(method, path, body, self.headers() | (headers or {}))
            reply = connection.getresponse()
            reply.body = reply.read()
        finally:
            connection.close()
        for header in reply.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(header).items()}
        return reply

    def get(self, path):
        return self.request("GET", path)

    def submit(self, path, **fields):
        body = urlencode(fields, doseq=True)
        return self.request("POST", path, body, {"Content-Type": "application/x-www-form-urlencoded"})

    def upload(self, path, name, content):
        body = encode_multipart(BOUNDARY, {"file": ContentFile(content, name)})
        return self.request("POST", path, body, {"Content-Type": MULTIPART_CONTENT})

    def post_json(self, path, body):
        return self.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})

    def api(self, path, body=None):
        reply = self.get(f"/api/v1/{path}") if body is None else self.post_json(f"/api/v1/{path}", body)
        assert reply.status == 200, (reply.status, reply.body[:300])
        return json.loads(reply.body)

    def every(self, path):
        """All the pages of a list."""
        page = self.api(path)
        return page["results"] + (self.every(page["next"].partition("/api/v1/")[2]) if page["next"] else [])

    def sign_in(self, username, password):
        self.get("/accounts/login/")
        assert self.submit("/accounts/login/", username=username, password=password).status == 302
        return self

    def first_assignment(self):
        return next(found["id"] for found in self.api("assignments/")["results"] if found["lesson"] == "centroid")

    def start_lesson(self, assignment=None):
        self.attempt = self.api(f"assignments/{assignment or self.first_assignment()}/attempt/", {})
        self.positions = f"attempts/{self.attempt['id']}/positions/"
        return self

    def save(self, *positions):
        return self.post_json(f"/api/v1/{self.positions}", {"positions": positions})

    def stored_ids(self):
        return [position["id"] for position in self.every(self.positions)]

    def position(self, random, trail=0):
        step = self.attempt["steps"][0]
        return {
            "id": str(uuid.uuid4()),
            "step": step["key"],
            "dataset": step["dataset"]["id"],
            "source": "drag",
            "centers": [[random.uniform(0, 10), random.uniform(0, 10)]],
            "made_at": datetime.now(UTC).isoformat(),
            "trail": [[[round(random.uniform(0, 10), 3), round(random.uniform(0, 10), 3)]] for _ in range(trail)],
        }
