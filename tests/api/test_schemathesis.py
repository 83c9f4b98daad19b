"""Requests generated from the OpenAPI schema, valid and not, never get a 5xx."""

import pytest
import schemathesis
from drf_spectacular.generators import SchemaGenerator
from hypothesis import HealthCheck, given, settings, strategies
from schemathesis.checks import not_a_server_error

from tests.cast import Student, client_for, make_analysis

DOCUMENT = SchemaGenerator().get_schema(public=True)
OPERATIONS = [(path, method) for path, methods in DOCUMENT["paths"].items() for method in methods]
CSRF = "a" * 32


@pytest.mark.parametrize(("path", "method"), OPERATIONS)
@pytest.mark.thorough
def test_no_request_is_a_server_error(path, method, live_server, transactional_db, teacher, assignment):
    # A teacher on a trial attempt may use every endpoint, so the requests get past the permission checks.
    trial, analysis = Student(teacher, assignment), make_analysis(teacher)
    ids = {"attempts": trial.id, "assignments": assignment.pk, "classes": assignment.classroom_id}
    ids |= {"tables": analysis.table_id, "analyses": analysis.pk}
    cookies = {"sessionid": client_for(teacher).cookies["sessionid"].value, "csrftoken": CSRF}
    operation = schemathesis.openapi.from_dict(DOCUMENT)[path][method]
    statuses = set()

    @settings(max_examples=20, suppress_health_check=list(HealthCheck))
    @given(data=strategies.data())
    def run(data):
        case = data.draw(
            strategies.one_of(*(operation.as_strategy(generation_mode=m) for m in schemathesis.GenerationMode))
        )
        if "{id}" in path and data.draw(strategies.integers(0, 4)) < 4:
            case.path_parameters["id"] = ids[path.split("/")[3]]
        case.cookies = {}
        response = case.call(base_url=live_server.url, cookies=cookies, headers={"X-CSRFToken": CSRF})
        case.validate_response(response, checks=[not_a_server_error])
        statuses.add(response.status_code)

    run()
    assert statuses - {403}, "Every request was turned away at the door."
