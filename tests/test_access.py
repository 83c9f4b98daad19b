"""Every route against every role. A route that is not listed here fails the first test."""

import pytest
from django.contrib import admin as admin_site
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client, RequestFactory
from django.urls import get_resolver, reverse

from lessons.accounts.models import Role
from lessons.accounts.tokens import make_token
from lessons.classes.managing import create_classroom
from lessons.classes.models import ClassRole
from lessons.lab.models import Table
from tests.cast import client_for, enrol, make_guest, make_user
from tests.routes import ROUTES, route_arguments, route_names, route_url


@pytest.fixture
def people(student, classmate, teacher, admin, classroom):
    other_teacher = make_user("other", Role.TEACHER)
    create_classroom(teacher=other_teacher, name="Other", time_zone="UTC")
    return {
        "anonymous": None,
        "owner": student.user,
        "classmate": classmate,
        "removed": enrol(classroom, make_user("removed"), class_role=ClassRole.TEACHER, status="removed").user,
        "assistant": enrol(classroom, make_user("assistant"), class_role=ClassRole.ASSISTANT).user,
        "teacher": teacher,
        "guest": make_guest(classroom),
        "other teacher": other_teacher,
        "admin": admin,
    }


SIGNED_BY_AN_LMS = ("lti:login", "lti:launch", "lti:choose", "lti:enter")


def request_for(name, method, student):
    """One that is fit to be carried out, since a 400 might come before the check of who may send it."""
    if method != "post":
        return {}
    if name == "present-run":
        return {"data": {"points": [[0, 0], [1, 1]], "centers": [[0, 0]]}, "content_type": "application/json"}
    if not name.startswith("api:"):
        return {"data": {"action": "reinstate"}}
    if name in ("api:tables", "api:roster-preview"):
        return {"data": {"file": SimpleUploadedFile("a.csv", b"Student ID,Name\n1,Aoi\n2,Ren")}}
    question = student.attempt.exercises.steps[0].questions[0]
    bodies = {
        "api:cluster": {"points": [[0, 0], [1, 1]], "k": 2},
        "api:cluster-table": {
            "columns": list(
                Table.objects.earliest("pk").columns.filter(is_numeric=True).values_list("name", flat=True)
            ),
            "k": 2,
        },
        "api:tokens": {"name": "Notebook"},
        "api:survey": {"button": "next", "revision": -1},
        "api:trial-run": {"centers": [[0, 0], [1, 1]]},
        "api:evaluate": {"points": [[0, 0], [1, 1]], "centers": [[0, 0]]},
        "api:positions": {"positions": [student.position("one-group", [1, 1])]},
        "api:answers": {"step": "one-group", "question": question.key, "reply": question.right},
    }
    return {"data": bodies.get(name, {}), "content_type": "application/json"}


def test_every_route_is_listed():
    assert set(route_names(get_resolver().url_patterns)) == set(ROUTES)


def test_each_route_serves_its_roles_and_no_others(people, student, caplog, subtests):
    student.press("one-group")
    arguments = route_arguments(student.attempt)
    for name in ROUTES:
        with subtests.test(name):
            try_as_everyone(name, route_url(name, arguments), people, student)
    assert "overtaken" not in caplog.text


def try_as_everyone(name, url, people, student):
    for method, allowed in ROUTES[name][1].items():
        for role, user in people.items():
            with transaction.atomic():
                reply = getattr(client_for(user), method)(url, **request_for(name, method, student))
                transaction.set_rollback(True)
            sent_to_sign_in = "/accounts/login/?next=" in reply.get("Location", "")
            if role in allowed:
                # What an LMS has not signed is refused, whoever sends it.
                assert reply.status_code in ((400,) if name in SIGNED_BY_AN_LMS else (200, 201, 204, 302)), (
                    method,
                    role,
                )
                # With no provider to answer, a school account's way leads back there.
                assert not sent_to_sign_in or name.startswith("oidc:"), (method, role)
            elif (name, role) == ("api:tables", "guest"):
                assert "A guest cannot add a table" in reply.text
            elif user:
                assert reply.status_code == 404, (method, role)
            else:
                assert sent_to_sign_in or reply.status_code == 403, (method, role)
            assert "no-store" in reply["Cache-Control"] or name == "dataset-image"
            assert "default-src 'self'" in reply["Content-Security-Policy"]


def test_a_token_reads_what_its_teacher_can_from_the_api_and_does_nothing_else(student, teacher):
    student.press("one-group")
    arguments, (_token, text) = route_arguments(student.attempt), make_token(user=teacher, name="Notebook", days=1)
    for name, (_arguments, methods) in ROUTES.items():
        for method, allowed in methods.items():
            if "anonymous" not in allowed:
                client = Client(headers={"Authorization": f"Bearer {text}"})
                reply = getattr(client, method)(route_url(name, arguments), **request_for(name, method, student))
                if not name.startswith("api:"):
                    assert reply.url.startswith("/accounts/login/"), name
                else:
                    assert reply.status_code == (403 if method != "get" else 200 if "teacher" in allowed else 404), name


def test_the_admin_is_for_admins_alone(people):
    urls = ["/admin/"]
    for model, model_admin in admin_site.site._registry.items():
        page = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        urls += [reverse(f"{page}_changelist")]
        urls += [
            reverse(f"{page}_change", args=[row.pk]) for row in model_admin.get_queryset(RequestFactory().get("/"))[:1]
        ]
    for role, user in people.items():
        client = client_for(user)
        assert {client.get(url, follow=role == "admin").status_code for url in urls} == {
            200 if role == "admin" else 302
        }, role


def test_an_unknown_address_of_the_api_is_refused_as_json(client):
    reply = client.get("/api/v1/nothing/")
    assert (reply.status_code, reply.json()["code"]) == (404, "not_found")
    assert "Page not found" in client.get("/nothing/").text
