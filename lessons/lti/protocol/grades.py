"""Delivers scores to an LMS's gradebook."""

import json
from typing import Any
from urllib.parse import urlsplit

import requests
from pylti1p3.exception import LtiServiceException
from pylti1p3.service_connector import ServiceConnector

from lessons.lti.claims import SCORE_SCOPE, as_label
from lessons.lti.models import Platform, SendingProblem
from lessons.lti.protocol.http import Http
from lessons.lti.protocol.keys import registration


class NotDelivered(Exception):
    def __init__(self, problem: SendingProblem, detail: str) -> None:
        self.problem, self.detail = problem, as_label(detail, 300)


class GradeService:
    """Asks for one access token, and uses it for every score that it sends."""

    def __init__(self, platform: Platform) -> None:
        self.http = Http()
        self.connector = ServiceConnector(registration(platform), self.http)

    def close(self) -> None:
        self.http.close()

    def send(self, line_item: str, score: dict[str, Any]) -> None:
        # Moodle's address has a query, which must stay last.
        column = urlsplit(line_item)
        url = column._replace(path=f"{column.path.rstrip('/')}/scores").geturl()
        if_refused = SendingProblem.NO_ACCESS
        try:
            self.connector.get_access_token([SCORE_SCOPE])
            if_refused = SendingProblem.REFUSED
            self.connector.make_service_request(
                [SCORE_SCOPE], url, True, json.dumps(score), "application/vnd.ims.lis.v1.score+json"
            )
        except LtiServiceException as error:
            reply = error.response
            problem = SendingProblem.UNREACHABLE if reply.status_code >= 500 or reply.status_code == 429 else if_refused
            body = reply.text if "json" in reply.headers.get("Content-Type", "") else ""
            raise NotDelivered(problem, f"{reply.status_code} {reply.reason} {body}") from error
        except (requests.RequestException, KeyError, TypeError) as error:
            raise NotDelivered(SendingProblem.UNREACHABLE, type(error).__name__) from error
