"""Every route against every role. A route that is not listed here fails the first test."""

import pytest
from django.contrib import admin as admin_site
from django.db import transaction
from django.test import RequestFactory
from django.urls import get_resolver, reverse

from lessons.accounts.models import Role
from lessons.classes.managing import create_classroom
from lessons.classes.models import ClassRole
from tests.cast import client_for, enrol, make_user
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
        "other teacher": other_teacher,
        "admin": admin,
    }


def test_every_route_is_listed():
    assert set(route_names(get_resolver().url_patterns)) == set(ROUTES)


@pytest.mark.parametrize("name", ROUTES)
def test_a_route_serves_its_roles_and_no_others(name, people, student, caplog):
    student.press("one-group")
    url = route_url(name, route_arguments(student.attempt))
    for method, allowed in ROUTES[name][1].items():
        for role, user in people.items():
            with transaction.atomic():
                is_json = name.startswith("api:") and name not in ("api:tables", "api:roster-preview")
                body = {"content_type": "application/json"} if is_json and method == "post" else {}
                reply = getattr(client_for(user), method)(url, {"action": "reinstate"}, **body)
                transaction.set_rollback(True)
            sent_to_sign_in = "/accounts/login/?next=" in reply.get("Location", "")
            if role in allowed:
                assert reply.status_code in (200, 204, 302, 400), (method, role)
                assert not sent_to_sign_in, (method, role)
            elif user:
                assert reply.status_code == 404, (method, role)
            else:
                assert sent_to_sign_in or reply.status_code == 403, (method, role)
            assert "no-store" in reply["Cache-Control"] or name == "dataset-image"
            assert "default-src 'self'" in reply["Content-Security-Policy"]
    assert "overtaken" not in caplog.text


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
        assert {client.get(url).status_code for url in urls} == {200 if role == "admin" else 302}, role


def test_an_unknown_address_of_the_api_is_refused_as_json(client):
    reply = client.get("/api/v1/nothing/")
    assert (reply.status_code, reply.json()["code"]) == (404, "not_found")
    assert "Page not found" in client.get("/nothing/").text
