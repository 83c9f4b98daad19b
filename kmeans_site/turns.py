"""Runs a worker's requests in order, on one thread, for as long as they are quick.

Threads that share the interpreter interrupt one another, even inside a database transaction, which halves the
rate of saves, and each keeps a connection and a heap of its own. But with a single thread, one long request
would stop a class. So the server's threads hand their requests to one, and step in only while it is stuck.
"""

import io
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from math import inf
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

# Above the time of the largest class's live view, or threads would pile in at every redraw.
LONGEST_TURN = 0.1
# What is sent to these mostly waits for the lab's own process, and would only hold up the line.
LAB = ("/lab/", "/api/v1/cluster/", "/api/v1/tables/")


class TakingTurns:
    def __init__(self, application: WSGIApplication) -> None:
        self.application = application
        # Its thread starts with the first request, which is after the workers have been forked.
        self.queue = ThreadPoolExecutor(1)
        self.turn_ends = inf

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # A slow client is waited for here, before its request holds the turn or a database connection.
        if 0 < (length := int(environ.get("CONTENT_LENGTH") or 0)) <= settings.LARGEST_UPLOAD:
            environ["wsgi.input"] = io.BytesIO(environ["wsgi.input"].read(length))
        if length and environ["PATH_INFO"].startswith(LAB):
            return self.application(environ, start_response)
        turn = self.queue.submit(self._take_turn, environ, start_response)
        while not (time.monotonic() > self.turn_ends and turn.cancel()):
            if turn.running() or wait([turn], LONGEST_TURN).done:
                return turn.result()
        return self.application(environ, start_response)

    def _take_turn(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        self.turn_ends = time.monotonic() + LONGEST_TURN
        try:
            return self.application(environ, start_response)
        finally:
            self.turn_ends = inf
