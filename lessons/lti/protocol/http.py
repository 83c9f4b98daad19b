from typing import Any

import requests

TIMEOUT_SECONDS = 10


class Http(requests.Session):
    """Gives up on a silent server, and follows no redirect: only addresses that an admin or a launch gave are used."""

    def request(self, *args: Any, **kwargs: Any) -> requests.Response:
        self.max_redirects = 0
        self.headers["User-Agent"] = "kmeans-classroom"
        kwargs["timeout"] = TIMEOUT_SECONDS
        return super().request(*args, **kwargs)
