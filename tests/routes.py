"""Every route, and who may use it. The tests of access and of axe, and the benchmark, all go by this table."""

from datetime import timedelta

import numpy as np
from django.contrib import admin
from django.urls import URLResolver, reverse
from django.utils import timezone

from lessons.accounts.models import Event
from lessons.attempts.marking import set_marking
from lessons.attempts.starting import start_or_resume
from lessons.classes.assigning import assign_lesson
from lessons.classes.models import Classroom, Member
from lessons.classes.models.classroom import OpenCourse
from lessons.content.models import Lesson
from lessons.demo.checks import take_check
from lessons.exercises.items.concepts import Mistake
from lessons.oidc.models import Provider
from lessons.privacy.models import Notice
from lessons.surveys.models import survey_of
from tests.cast import make_analysis, make_survey, make_task
from tests.checks.candidates import load
from tests.lti.rows import come_from_an_lms

TEACHER, OWNER, ADMIN = {"teacher"}, {"owner"}, {"admin"}
STAFF = TEACHER | {"assistant"}
MEMBERS = STAFF | OWNER | {"classmate", "guest"}
SIGNED_IN = MEMBERS | ADMIN | {"other teacher", "removed"}
EVERYONE = SIGNED_IN | {"anonymous"}
WORK_WITH_CLASSES = STAFF | ADMIN | {"other teacher"}
# A further role is the teacher's "token". It gets what the teacher can from the API, and is anonymous elsewhere.

# name: (the address's arguments, who may use each method)
ROUTES = {
    "healthz": ("", {"get": EVERYONE}),
    "sign-in": ("", {"get": EVERYONE, "post": EVERYONE}),
    "admin-sign-in": ("", {"get": EVERYONE, "post": EVERYONE}),
    "sign-out": ("", {"post": EVERYONE}),
    "admin-sign-out": ("", {"post": EVERYONE}),
    "language": ("", {"post": EVERYONE}),
    "join": ("", {"get": EVERYONE, "post": EVERYONE}),
    "use-code": ("code", {"get": EVERYONE, "post": EVERYONE}),
    "home": ("", {"get": EVERYONE}),
    "open-course": ("", {"get": EVERYONE, "post": EVERYONE}),
    # These go by what the provider has signed. tests/oidc tries them with a real one.
    "oidc:begin": ("", {"get": EVERYONE}),
    "oidc:return": ("", {"get": EVERYONE}),
    "oidc:welcome": ("", {"get": EVERYONE, "post": EVERYONE}),
    "tokens": ("", {"get": WORK_WITH_CLASSES, "post": WORK_WITH_CLASSES}),
    "api:tokens": ("", {"post": WORK_WITH_CLASSES}),
    "account": ("", {"get": SIGNED_IN, "post": SIGNED_IN}),
    "privacy": ("", {"get": SIGNED_IN, "post": SIGNED_IN}),
    "own-records": ("", {"get": SIGNED_IN}),
    "erase-person": ("user", {"get": ADMIN, "post": ADMIN}),
    "erase-place": ("place", {"get": ADMIN, "post": ADMIN}),
    "erase-class": ("archived", {"get": ADMIN, "post": ADMIN}),
    "start": ("assignment", {"get": MEMBERS, "post": MEMBERS}),
    "concept": ("class concept", {"get": MEMBERS}),
    "hand-in": ("sitting", {"post": OWNER}),
    "practice": ("practised", {"get": OWNER}),
    "change-sitting": ("sitting", {"post": TEACHER}),
    "release": ("check", {"post": TEACHER}),
    "concepts": ("check", {"get": STAFF}),
    "behind-a-bar": ("check item-step item", {"get": STAFF}),
    "gains": ("class", {"get": STAFF}),
    "marking": ("check", {"get": STAFF, "post": TEACHER}),
    "queue": ("check written-step written", {"get": STAFF, "post": STAFF}),
    "rubric": ("check written-step written", {"get": TEACHER, "post": TEACHER}),
    "student-report": ("member", {"get": OWNER | STAFF}),
    "lesson": ("attempt", {"get": OWNER}),
    "lesson-step": ("attempt step", {"get": OWNER}),
    "answer": ("attempt step question", {"post": OWNER}),
    "recap": ("attempt", {"get": OWNER}),
    "replay": ("attempt", {"get": OWNER | STAFF}),
    "comment": ("attempt", {"get": STAFF, "post": STAFF}),
    "dataset-image": ("dataset", {"get": OWNER | STAFF}),
    "new-class": ("", dict.fromkeys(["get", "post"], TEACHER | ADMIN | {"other teacher"})),
    "class": ("class", {"get": STAFF}),
    "assign": ("class", {"get": TEACHER, "post": TEACHER}),
    "catalogue": ("", {"get": WORK_WITH_CLASSES}),
    "notes": ("lesson", dict.fromkeys(["get", "post"], WORK_WITH_CLASSES)),
    "present": ("assignment", {"get": STAFF}),
    "present-run": ("assignment step", {"post": STAFF}),
    "pick": ("attempt", {"post": STAFF}),
    "set-up-survey": ("assignment", {"get": TEACHER, "post": TEACHER}),
    "survey": ("class", {"get": MEMBERS, "post": MEMBERS}),
    "api:survey": ("class", {"get": MEMBERS, "post": TEACHER}),
    "project": ("class", {"get": STAFF}),
    "change-code": ("class", {"post": TEACHER}),
    "slips": ("class", {"get": TEACHER, "post": TEACHER}),
    "students": ("class", {"get": STAFF}),
    "confirm": ("class", {"post": TEACHER}),
    "delete-rows": ("class", {"get": TEACHER, "post": TEACHER}),
    "roster": ("class", {"get": TEACHER, "post": TEACHER}),
    "import-roster": ("class", {"post": TEACHER}),
    "grades": ("class", {"get": STAFF}),
    "class-settings": ("class", {"get": TEACHER, "post": TEACHER}),
    "archive": ("class", {"post": TEACHER}),
    "delete-class": ("class", {"post": TEACHER}),
    "copy-class": ("class", {"get": TEACHER, "post": TEACHER}),
    "member": ("member", {"get": TEACHER, "post": TEACHER}),
    "member-act": ("member", {"post": TEACHER}),
    "grid": ("assignment", {"get": STAFF}),
    "live": ("assignment", {"get": STAFF}),
    "lead": ("assignment", {"post": TEACHER}),
    "picture": ("assignment", {"get": STAFF}),
    "diagnosis": ("assignment step rule", {"get": STAFF, "post": STAFF}),
    "terms": ("assignment", {"get": TEACHER, "post": TEACHER}),
    "lms-file": ("assignment", {"get": STAFF}),
    "override": ("assignment member", {"get": TEACHER, "post": TEACHER}),
    "lab": ("", {"get": SIGNED_IN, "post": SIGNED_IN}),
    "lab-table": ("table", {"get": OWNER, "post": OWNER}),
    "lab-change-table": ("table", {"post": OWNER}),
    "lab-analysis": ("handed-in", {"get": OWNER | STAFF}),
    "lab-settings": ("analysis", {"get": OWNER, "post": OWNER}),
    "lab-change-analysis": ("handed-in", {"post": OWNER}),
    "lab-points": ("handed-in", {"get": OWNER | STAFF}),
    "lab-silhouettes": ("handed-in", {"get": OWNER | STAFF}),
    "new-lab-task": ("class", {"get": TEACHER, "post": TEACHER}),
    "lab-task": ("task", {"get": TEACHER, "post": TEACHER}),
    "lab-report": ("task analysis", {"get": OWNER, "post": OWNER}),
    "api:trial-run": ("handed-in", {"post": OWNER | STAFF}),
    "lab-sweep": ("handed-in", {"post": OWNER | STAFF}),
    "handed-in": ("class", {"get": STAFF}),
    "lti:scores": ("assignment", {"get": STAFF, "post": TEACHER}),
    # These go by what an LMS has signed, not by who is signed in. tests/lti tries them with every role in an LMS.
    "lti:jwks": ("", {"get": EVERYONE}),
    "lti:login": ("", {"get": EVERYONE, "post": EVERYONE}),
    "lti:launch": ("", {"post": EVERYONE}),
    "lti:choose": ("", {"post": EVERYONE}),
    "lti:enter": ("code", {"get": EVERYONE, "post": EVERYONE}),
    "api:cluster": ("", {"post": SIGNED_IN}),
    "api:tables": ("", {"get": SIGNED_IN, "post": SIGNED_IN - {"guest"}}),
    "api:table": ("table", {"delete": OWNER}),
    "api:cluster-table": ("table", {"post": OWNER}),
    "api:clusters-csv": ("handed-in", {"get": OWNER | STAFF}),
    "api:clusters-xlsx": ("handed-in", {"get": OWNER | STAFF}),
    "api:clusters-script": ("handed-in", {"get": OWNER | STAFF}),
    "api:schema": ("", {"get": SIGNED_IN}),
    "api:session": ("", {"get": SIGNED_IN}),
    "api:docs": ("", {"get": SIGNED_IN}),
    "api:evaluate": ("", {"post": SIGNED_IN}),
    "api:assignments": ("", {"get": SIGNED_IN}),
    "api:attempt": ("assignment", {"post": MEMBERS}),
    "api:progress": ("assignment", {"get": STAFF}),
    "api:positions": ("attempt", {"get": OWNER | STAFF, "post": OWNER}),
    "api:answers": ("attempt", {"get": OWNER | STAFF, "post": OWNER}),
    "api:hand-in": ("sitting", {"post": OWNER}),
    "api:answers-csv": ("check", {"get": STAFF}),
    "api:news": ("attempt", {"get": OWNER}),
    "api:step": ("attempt step", {"get": OWNER}),
    "api:positions-csv": ("assignment", {"get": STAFF}),
    "api:roster-preview": ("class", {"post": TEACHER}),
    "api:grades-csv": ("class", {"get": STAFF}),
    "api:grades-xlsx": ("class", {"get": STAFF}),
}
# Opened by themselves, these can only refuse.
PARTS_OF_A_LAUNCH = ("lti:login", "lti:enter")


def route_names(patterns, prefix=""):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield f"{prefix}{pattern.name}"
        elif pattern.namespace != "admin":
            yield from route_names(pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else prefix)


def route_url(name, arguments):
    return reverse(name, args=[arguments[word] for word in ROUTES[name][0].split()])


def route_arguments(attempt):
    """Makes whatever the routes need besides a student's attempt at the first lesson."""
    user, classroom = attempt.member.user, attempt.assignment.classroom
    analysis = make_analysis(user)
    open_every_way_in()
    if not survey_of(classroom.pk):
        make_survey(classroom)
    return {
        "lesson": attempt.assignment.lesson_id,
        "user": user.pk,
        "archived": Classroom.objects.create(name="Old", archived_at=timezone.now()).pk,
        "table": analysis.table_id,
        "analysis": analysis.pk,
        "handed-in": make_analysis(user, handed_in_to=classroom).pk,
        "task": make_task(classroom).assignment_id,
        "class": classroom.pk,
        "code": classroom.join_code,
        "assignment": attempt.assignment_id,
        "attempt": attempt.pk,
        "member": attempt.member_id,
        "place": classroom.members.create(school_id="absent", name="Absent").pk,
        "dataset": attempt.datasets.first().pk,
        "step": "one-group",
        "question": attempt.exercises.steps[0].questions[0].key,
        "rule": "pressed-without-searching",
        **_checks(attempt.member),
    }


def open_every_way_in():
    OpenCourse.objects.update_or_create(pk=1, defaults={"is_open": True})
    # Nothing can listen there.
    Provider.objects.get_or_create(
        pk=1, kind="other", school="http://127.0.0.1:0", client_id="1", client_secret="1", is_active=True
    )


def _checks(member):
    """The student has practised one check, and handed in a graded one whose written answer awaits its mark."""
    attempts = []
    for slug, is_graded in (("check-before", False), ("check-after", True)):
        check = assign_lesson(classroom=member.classroom, lesson=load(slug))
        check.is_graded = is_graded  # the demo class has it already
        check.save()
        attempts.append(start_or_resume(assignment=check, member=member))
        take_check(attempts[-1], {Mistake.MEDIAN}, np.random.default_rng(0), timezone.now() - timedelta(minutes=5))
    set_marking(assignment=check, is_on=True)
    check.criteria.create(question="explain/real", text="The idea is right", points=1)
    keys = {"item-step": "update", "item": "item", "written-step": "explain", "written": "real", "concept": "scale"}
    return {"practised": attempts[0].pk, "sitting": attempts[1].pk, "check": check.pk, **keys}


def fill_the_admin(attempt):
    """A row of each kind that a class at work does not have."""
    open_every_way_in()
    come_from_an_lms(attempt.member, attempt.assignment)
    Event.objects.create(action=Event.Action.RESET, subject=attempt.member.user)
    attempt.member.classroom.members.create(school_id="never", name="Never")
    Notice.objects.create(language="en", text="Ask the school office about your records.")


def admin_urls():
    """Each named route of the admin, for the last row of its model."""
    lesson = Lesson.objects.get(slug="centroid").pk
    models = {f"{model._meta.app_label}_{model._meta.model_name}": model for model in admin.site._registry}
    place = Member.objects.filter(user=None).latest("pk").pk
    own = {
        "lesson-step": [lesson, "one-group"],
        "lesson-table": [lesson, "one-group"],
        "content_lesson_change": [lesson],
        "app_list": ["accounts"],
    }
    own |= {f"lesson-{verb}": [lesson] for verb in ("copy", "move", "export", "compare", "preview")}
    own |= {f"classes_emptyplace_{action}": [place] for action in ("change", "history", "delete")}
    urls = {}
    # Those left out are Django's own, and nothing here links to them.
    for name in sorted(set(route_names(admin.site.get_urls())) - {"None", "autocomplete", "view_on_site"}):
        model, _, action = name.rpartition("_")
        is_of_a_row = model in models and action in ("change", "history", "delete")
        arguments = own.get(name) or ([models[model].objects.latest("pk").pk] if is_of_a_row else [])
        urls[f"admin:{name}"] = reverse(f"admin:{name}", args=arguments)
    return urls
