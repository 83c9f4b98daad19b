"""Delivers scores to an LMS's gradebook."""

from functools import cached_property
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

import requests

from lessons.lti.claims import SCORE_SCOPE, as_label
from lessons.lti.models import Platform, SendingProblem
from lessons.lti.protocol.http import Http
from lessons.lti.protocol.keys import sign


class NotDelivered(Exception):
    def __init__(self, problem: SendingProblem, detail: str) -> None:
        self.problem, self.detail = problem, as_label(detail, 300)


class GradeService:
    """Asks for one access token, and uses it for every score that it sends."""

    def __init__(self, platform: Platform) -> None:
        self.platform, self.http = platform, Http()

    def close(self) -> None:
        self.http.close()

    def send(self, line_item: str, score: dict[str, Any]) -> None:
        # Moodle's address has a query, which must stay last.
        column = urlsplit(line_item)
        url = column._replace(path=f"{column.path.rstrip('/')}/scores").geturl()
        try:
            headers = {
                "Authorization": f"Bearer {self._access_token}",
                "Content-Type": "application/vnd.ims.lis.v1.score+json",
                "Accept": "application/json",
            }
            _check(self.http.post(url, json=score, headers=headers), if_refused=SendingProblem.REFUSED)
        except (requests.RequestException, KeyError, TypeError) as error:
            raise NotDelivered(SendingProblem.UNREACHABLE, type(error).__name__) from error

    @cached_property
    def _access_token(self) -> str:
        """By OAuth's client credentials grant, in which a signed token stands for the client (RFC 7523)."""
        url, client = self.platform.token_url, self.platform.client_id
        grant = {
            "grant_type": "client_credentials",
            "scope": SCORE_SCOPE,
            "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
            "client_assertion": sign({"iss": client, "sub": client, "aud": url, "jti": uuid4().hex}, seconds=60),
        }
        reply = self.http.post(url, grant)
        _check(reply, if_refused=SendingProblem.NO_ACCESS)
        return str(reply.json()["access_token"])


def _check(reply: requests.Response, *, if_refused: SendingProblem) -> None:
    if not reply.ok:
        problem = SendingProblem.UNREACHABLE if reply.status_code >= 500 or reply.status_code == 429 else if_refused
        body = reply.text if "json" in reply.headers.get("Content-Type", "") else ""
        raise NotDelivered(problem, f"{reply.status_code} {reply.reason} {body}")
