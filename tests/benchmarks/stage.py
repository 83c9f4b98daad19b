from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

from tests.server import Browser


class Stage:
    """A running server with a demo class, and its people signed in."""

    def __init__(self, server, demo, new_database):
        self.new_database = new_database
        self.server, self.demo, self.port = server, demo, server.port

    def signed_in(self, username):
        return Browser(self.port).sign_in(username, self.demo["password"])

    @cached_property
    def teacher(self):
        return self.signed_in(self.demo["teacher"])

    @cached_property
    def assignment(self):
        return self.teacher.first_assignment()

    def students(self, count=None):
        with ThreadPoolExecutor(4) as pool:
            return list(pool.map(lambda name: self.signed_in(name).start_lesson(), self.demo["simulated"][:count]))
