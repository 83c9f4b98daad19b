import socket
from urllib.parse import parse_qs, urlsplit

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.test import Client

from lessons.accounts.models import Role, User
from lessons.attempts.models import Attempt
from lessons.classes.assigning import assign_lesson
from lessons.classes.models import Member
from lessons.lti.models import Identity
from lessons.oidc import models, protocol
from lessons.oidc.models import ANYONES_TENANT, Provider
from tests.cast import PASSWORD, Student, client_for, import_rows, make_guest, make_user
from tests.checks.candidates import load
from tests.oidc.school import School

TENANT = "11111111-2222-3333-4444-555555555555"
UNVERIFIED, OUTSIDER, DOWN = "could not be verified", "not one of this school", "does not answer"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with School(tmp_path_factory.mktemp("school"), "http://testserver") as school:
        yield school


@pytest.fixture
def school(running, db):
    running.tell()
    running.connect()
    return running


def who(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


def link_of(classroom):
    return f"/join/{classroom.join_code}/"


def test_it_gives_one_account_with_no_role_no_class_and_no_address(school, client, classroom):
    school.connect(id_claim="email")
    import_rows(classroom, "ID,Name s001,Aoi")
    school.sign_in(client)
    user, again = who(client), Client()
    assert (user.name, user.role, user.memberships.count(), user.has_usable_password()) == (
        "Aoi Sato",
        "student",
        0,
        False,
    )
    school.sign_in(again)
    assert who(again) == user
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            assert "school.example" not in str(cursor.fetchall()), table
    assert "school.example" not in str(dict(client.session))


def test_one_address_under_two_subs_is_two_people(school):
    for sub in ("1", "2"):
        school.tell(sub=sub)
        school.sign_in(Client())
    assert User.objects.count() == 2


@pytest.mark.parametrize(("kind", "own", "claim"), [("google", "school.example", "hd"), ("microsoft", TENANT, "tid")])
def test_a_preset_lets_in_only_its_own_domain_or_tenant(school, monkeypatch, kind, own, claim):
    monkeypatch.setitem(models.ISSUERS, kind, school.issuer)
    school.connect(kind=kind, school=own)
    for claims, is_in in (({}, False), ({claim: "elsewhere.example"}, False), ({claim: own}, True)):
        school.tell(**claims)
        page = school.sign_in(client := Client())
        assert (bool(who(client)), OUTSIDER in page.text) == (is_in, not is_in)


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        *(("microsoft", tenant) for tenant in ("common", "organizations", ANYONES_TENANT)),
        ("google", "*"),
        *(("other", url) for url in ("https://accounts.google.com", "http://school.example")),
    ],
)
def test_a_setting_that_would_let_anyone_in_is_refused(kind, typed):
    with pytest.raises(ValidationError):
        Provider(kind=kind, school=typed).clean()


@pytest.mark.parametrize(
    "told",
    [
        {"forged": {"aud": "another-site"}},
        {"forged": {"aud": "another-site", "azp": "classroom"}},
        {"forged": {"nonce": "another"}},
        {"forged": {"iss": "https://elsewhere.example"}},
        {"forged": {"exp": 1}},
        {"forged": {"name": "Same"}, "has_other_key": True},
    ],
)
def test_a_token_that_is_not_for_this_sign_in_is_refused(school, client, told):
    school.tell(forged={"name": "Signed again"})
    school.sign_in(control := Client())
    assert who(control).name == "Signed again"
    school.tell(**told)
    assert (UNVERIFIED in school.sign_in(client).text, who(client)) == (True, None)


def test_a_wrong_state_another_browser_and_a_replayed_code_are_refused(school, client):
    school.sign_in(Client())
    back, other = school.way_back(client), Client()
    state = parse_qs(urlsplit(back).query)["state"][0]
    assert UNVERIFIED in client.get(back.replace(state, "wrong"), follow=True).text
    assert UNVERIFIED in other.get(back, follow=True).text
    client.get(back)
    assert who(client)
    own_state = parse_qs(urlsplit(school.way_back(other)).query)["state"][0]
    assert UNVERIFIED in other.get(back.replace(state, own_state), follow=True).text
    assert who(other) is None


def test_a_provider_that_goes_down_and_comes_back_with_a_new_key(db, tmp_path, client):
    school = School(tmp_path, "http://testserver")
    school.connect()
    assert DOWN in client.get("/accounts/school/", follow=True).text
    with school:
        school.sign_in(Client())
        back = school.way_back(client)
    assert DOWN in client.get(back, follow=True).text
    with school:
        school.sign_in(client)
    assert who(client) == User.objects.get()


def test_a_silent_provider_is_waited_for_once(school, client, monkeypatch):
    monkeypatch.setattr(protocol, "TIMEOUT_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        school.connect(school=f"http://127.0.0.1:{silent.getsockname()[1]}")
        assert all(DOWN in client.get("/accounts/school/", follow=True).text for _try in range(3))
        silent.setblocking(False)
        silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()


def test_it_leads_to_no_other_site(school, client):
    school.sign_in(Client())
    assert client.get(school.way_back(client, "//elsewhere.example/")).url == "/"


def test_with_a_join_link_the_second_press_opens_the_lesson(school, client, assignment):
    page = school.sign_in(client, link_of(assignment.classroom))
    assert (page.resolver_match.view_name, Attempt.objects.get().member.user) == ("lesson", who(client))


def test_someone_who_has_been_here_before_needs_two_presses_too(school, client, assignment):
    school.sign_in(Client())
    page = school.sign_in(client, link_of(assignment.classroom))
    assert (Member.objects.students().count(), list(page.context["form"].fields)) == (0, [])
    assert client.post(link_of(assignment.classroom), follow=True).resolver_match.view_name == "lesson"


@pytest.mark.parametrize(
    ("claim", "told", "outcome"),
    [
        ("email", {}, [("active", True)]),
        ("email", {"email": "s999@school.example"}, [("waiting", False)]),
        ("email", {"email_verified": False}, []),
        ("", {}, []),
    ],
)
def test_only_a_trusted_claim_takes_a_place_of_the_roster(school, client, classroom, claim, told, outcome):
    import_rows(classroom, "ID,Name S001,Aoi")
    school.connect(id_claim=claim)
    school.tell(**told)
    page = school.sign_in(client, link_of(classroom))
    assert list(who(client).memberships.values_list("status", "on_roster")) == outcome
    assert ('name="school_id"' in page.text) == (not outcome)


def test_a_password_links_an_account_but_never_an_admins(school, teacher, admin):
    assert "only with its password" in school.sign_in(Client(), username="admin", password=PASSWORD).text
    school.sign_in(client := Client(), username="teacher", password=PASSWORD)
    assert who(client) == Identity.objects.get().user == teacher
    assert "not encrypted" in school.sign_in(Client(REMOTE_ADDR="192.0.2.1")).text
    User.objects.filter(pk=teacher.pk).update(role=Role.ADMIN)
    school.sign_in(client := Client())
    assert who(client) is None


def test_an_empty_account_that_was_made_by_mistake_gives_way_to_a_link(school, owner):
    school.sign_in(Client())
    page = school.sign_in(client := client_for(owner), username="owner", password=PASSWORD)
    assert ("now opens this account" in page.text, who(client), Identity.objects.get().user) == (True, owner, owner)
    assert not User.objects.filter(name="Aoi Sato").exists()


def test_the_next_person_does_not_get_the_last_guests_work(school, assignment):
    guest = Student(make_guest(assignment.classroom), assignment)
    school.sign_in(guest.client)
    assert (who(guest.client) != guest.user, guest.attempt.member.user.is_guest) == (True, True)


@pytest.mark.parametrize("has_worked", [False, True])
def test_a_guests_work_goes_to_the_account_that_they_already_have(school, assignment, has_worked):
    other = assign_lesson(classroom=assignment.classroom, lesson=load("iteration"))
    school.sign_in(first := Client(), link_of(assignment.classroom))
    own, guest = Student(who(first), assignment), Student(make_guest(assignment.classroom), assignment)
    if has_worked:
        own.move("one-group", [2, 2])
    guest.move("one-group", [1, 1])
    elsewhere = Student(guest.user, other)
    page = school.sign_in(guest.client, press="same-guest")
    assert elsewhere.attempt.member.user == who(guest.client) == own.user
    assert guest.attempt.member.user == (guest.user if has_worked else own.user)
    assert (guest.user.shown_return_code in page.text, User.objects.filter(pk=guest.user.pk).exists()) == (
        has_worked,
    ) * 2


def test_the_secret_is_never_shown_and_an_empty_field_keeps_it(school):
    admin, page = client_for(make_user("root", Role.ADMIN)), "/admin/oidc/provider/1/change/"
    text = admin.get("/admin/oidc/provider/", follow=True).text
    assert (school.return_url in text, 'value="secret"' in text) == (True, False)
    admin.post(page, {"kind": "google", "school": "@School.Example", "client_id": "new"})
    assert Provider.objects.values_list("school", "client_id", "client_secret").get() == (
        "school.example",
        "new",
        "secret",
    )
