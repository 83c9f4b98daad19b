"""What people send. Each errand sets its scene when called, and gives the one request that is then timed."""

import secrets
from random import Random

import numpy as np
from django.urls import reverse
from django.utils import timezone

from lessons.accounts.models import Token, User
from lessons.attempts.models import Attempt
from lessons.attempts.sittings import reopen
from lessons.attempts.starting import start_or_resume
from lessons.classes.assigning import assign_lesson
from lessons.classes.managing import create_classroom
from lessons.classes.models import Status
from lessons.demo.habits import CAREFUL, take_lesson
from lessons.surveys.models import Survey
from tests.benchmarks.lab import ANALYSIS, blobs, table_text
from tests.benchmarks.running_a_class import previewed, roster_text
from tests.benchmarks.scale import CLASS_SIZE, add_class
from tests.benchmarks.scene import LAB_ROWS
from tests.cast import import_rows, make_task
from tests.forms import FormValues

REDIRECTED = 302


def everything(scene):
    return {name: errand for group in GROUPS for name, errand in group(scene).items()}


def expecting(status, send, /, *arguments, **fields):
    def request():
        reply = send(*arguments, **fields)
        assert reply.status == status, (arguments[0], reply.status, reply.body[-3000:])

    return request


def form(person, url, /, status=REDIRECTED, **fields):
    return expecting(status, person.submit, url, **{"form_id": secrets.token_hex(16)} | fields)


def new_class(scene):
    return create_classroom(teacher=User.objects.get(username=scene.stage.demo["teacher"]), name="New", time_zone="UTC")


def accounts(scene):
    url, password = scene.url, scene.stage.demo["password"]
    spare = new_class(scene)

    def newcomer():
        return scene.stage.signed_in(scene.new_member(spare).user.username)

    def sign_in(name):
        return form(scene.visitor(), url(name), username=scene.user.username, password=password)

    def join():
        fields = {"school_id": scene.new_name(), "name": "New", "password": password}
        return form(scene.visitor(), url("use-code", code=spare.join_code), **fields)

    def with_no_token(errand):
        Token.objects.all().delete()
        return errand

    passwords = {"old_password": password, "new_password1": password, "new_password2": password}
    return {
        "sign-in": lambda: sign_in("sign-in"),
        "admin-sign-in": lambda: sign_in("admin-sign-in"),
        "sign-out": lambda: form(newcomer(), url("sign-out")),
        "admin-sign-out": lambda: form(newcomer(), url("admin-sign-out")),
        "language": lambda: form(scene.owner, url("language"), language="en"),
        "join": lambda: form(scene.visitor(), url("join"), code=spare.join_code),
        "use-code": join,
        "account": lambda: form(newcomer(), url("account"), **passwords),
        "open-course": lambda: form(scene.visitor(), url("open-course"), name="New"),
        "tokens": lambda: with_no_token(form(scene.teacher, url("tokens"), name="New", days=1)),
        "api:tokens": lambda: with_no_token(
            expecting(201, scene.teacher.post_json, url("api:tokens"), {"name": "New"})
        ),
        "privacy": lambda: form(scene.owner, url("privacy")),
    }


def learning(scene):
    url, owner = scene.url, scene.owner
    assignment = assign_lesson(classroom=new_class(scene), lesson=scene.attempt.assignment.lesson)

    def start():
        student = scene.stage.signed_in(scene.new_member(assignment.classroom).user.username)
        return form(student, url("start", assignment=assignment.pk))

    answer = {"step": "one-group", "question": scene.arguments["question"], "reply": "zero"}
    return {
        "start": start,
        "answer": lambda: form(owner, url("answer"), reply=1),
        "api:attempt": lambda: expecting(200, owner.post_json, url("api:attempt"), {}),
        "api:answers": lambda: expecting(200, owner.post_json, url("api:answers"), answer),
        "api:positions": lambda: expecting(200, owner.save, owner.position(Random(), trail=15)),
    }


def teaching(scene):
    url, teacher, member = scene.url, scene.teacher, scene.attempt.member
    details, roster = {"name": "Again", "time_zone": "UTC"}, roster_text(len(scene.stage.demo["simulated"]))
    spare = new_class(scene)

    def of_a_new_class(name):
        return url(name, **{"class": new_class(scene).pk})

    def import_roster():
        page = of_a_new_class("class")
        return form(teacher, f"{page}roster/import/", students=previewed(teacher, page, roster))

    def delete_rows():
        classroom = new_class(scene)
        import_rows(classroom, "ID,Name " + " ".join(f"{n},Name" for n in range(len(scene.stage.demo["simulated"]))))
        everyone = list(classroom.members.values_list("pk", flat=True))
        return form(teacher, url("delete-rows", **{"class": classroom.pk}), member=everyone)

    def confirm():
        waiting = scene.new_member(spare, status=Status.WAITING)
        return form(teacher, url("confirm", **{"class": spare.pk}), member=waiting.pk)

    return {
        "new-class": lambda: form(teacher, url("new-class"), **details),
        "copy-class": lambda: form(teacher, url("copy-class"), **details),
        "class-settings": lambda: form(teacher, url("class-settings"), **details),
        "archive": lambda: form(teacher, of_a_new_class("archive")),
        "assign": lambda: form(teacher, of_a_new_class("assign"), lesson=scene.attempt.assignment.lesson_id),
        "change-code": lambda: form(teacher, url("change-code"), action="open"),
        "slips": lambda: form(teacher, url("slips")),
        "confirm": confirm,
        "delete-rows": delete_rows,
        "delete-class": lambda: form(teacher, of_a_new_class("delete-class")),
        "roster": lambda: form(teacher, url("roster"), 200, pasted=roster),
        "import-roster": import_roster,
        "api:roster-preview": lambda: expecting(
            200, teacher.upload, url("api:roster-preview"), "a.tsv", roster.encode()
        ),
        "member": lambda: form(teacher, url("member"), school_id=member.school_id, name=member.name, section="A"),
        "member-act": lambda: form(teacher, url("member-act"), action="unlock"),
        "lead": lambda: form(teacher, url("lead"), paused="off"),
        "comment": lambda: form(teacher, url("comment"), text="Try further left."),
        "diagnosis": lambda: form(teacher, url("diagnosis"), text="Guess before you press."),
        "terms": lambda: form(teacher, url("terms"), action="save", due_at="2100-01-01T09:00"),
        "override": lambda: form(teacher, url("override"), score=80, reason="Absent"),
        "lti:scores": lambda: form(teacher, url("lti:scores")),
    }


def presenting(scene):
    url, teacher, points = scene.url, scene.teacher, (blobs(400, 2, 3) % 10).tolist()
    token = Survey.objects.get(classroom=scene.classroom).token
    measures = {"action": "begin", "x_name": "A", "x_low": 0, "x_high": 1, "y_name": "B", "y_low": 0, "y_high": 1}

    def begin():
        assignment = assign_lesson(classroom=new_class(scene), lesson=scene.attempt.assignment.lesson)
        return form(teacher, url("set-up-survey", assignment=assignment.pk), **measures)

    return {
        "notes": lambda: form(teacher, url("notes")),
        "pick": lambda: form(teacher, url("pick"), plot="one-group"),
        "present-run": lambda: expecting(
            200, teacher.post_json, url("present-run"), {"points": points, "centers": points[:8]}
        ),
        "set-up-survey": begin,
        "survey": lambda: form(scene.owner, url("survey"), token=token, x=1, y=1),
        "api:survey": lambda: expecting(204, teacher.post_json, url("api:survey"), {"button": "next", "revision": -1}),
    }


def checking(scene):
    url, teacher, attempt = scene.url, scene.teacher, Attempt.objects.get(pk=scene.arguments["sitting"])

    def filled_in(address):
        return form(teacher, address, **FormValues(teacher.get(address).body.decode().partition("<main")[2]).values)

    def while_open(errand):
        reopen(attempt=attempt, minutes=5)
        return errand

    return {
        "release": lambda: form(teacher, url("release"), released="no"),
        "marking": lambda: form(teacher, url("marking"), marking="on"),
        "rubric": lambda: filled_in(url("rubric")),
        "queue": lambda: filled_in(teacher.get(url("queue")).headers["Location"]),
        "change-sitting": lambda: form(teacher, url("change-sitting"), minutes=5),
        "hand-in": lambda: while_open(form(scene.owner, url("hand-in"))),
        "api:hand-in": lambda: while_open(expecting(200, scene.owner.post_json, url("api:hand-in"), {})),
    }


def lab(scene):
    url, owner, text, points = scene.url, scene.owner, table_text(LAB_ROWS), blobs(LAB_ROWS, 2, 3).tolist()
    newest, newest_analysis = (rows.latest("pk").pk for rows in (scene.user.tables, scene.user.analyses))

    def with_room(errand):
        def prepare():
            scene.user.analyses.filter(pk__gt=newest_analysis).delete()
            scene.user.tables.filter(pk__gt=newest).delete()
            return errand()

        return prepare

    def api(name, **body):
        return expecting(200, owner.post_json, url(name), body)

    def report():
        analysis, task = scene.new_analysis(), make_task(scene.classroom)
        address = url("lab-report", task=task.assignment_id, analysis=analysis.pk)
        about = FormValues(owner.get(address).body.decode()).values["about"]
        words = dict.fromkeys(
            [*(f"name-{label}" for label in range(analysis.k)), "reason", "reply-0", "conclusion"], "Words"
        )
        return form(owner, address, about=about, **words)

    rubric = {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 0, "form-0-text": "Right", "form-0-points": 1}
    errands = {
        "new-lab-task": lambda: form(
            scene.teacher, url("new-lab-task", **{"class": new_class(scene).pk}), title="T", **rubric
        ),
        "lab-task": lambda: form(scene.teacher, url("lab-task"), title="T"),
        "lab-report": report,
        "api:trial-run": lambda: api("api:trial-run", centers=points[:8]),
        "lab": lambda: form(owner, url("lab"), pasted=text),
        "lab-table": lambda: form(owner, url("lab-table"), **ANALYSIS),
        "lab-settings": lambda: form(owner, url("lab-settings"), **ANALYSIS),
        "lab-change-table": lambda: form(
            owner, url("lab-change-table", table=scene.new_analysis().table_id), action="leave 2", sheet=0
        ),
        "lab-change-analysis": lambda: form(
            owner,
            url("lab-change-analysis", **{"handed-in": scene.new_analysis().pk}),
            action="run",
            centers=str(points[:8]),
        ),
        "lab-sweep": lambda: form(owner, url("lab-sweep", analysis=scene.new_analysis().pk), 200),
        "api:tables": lambda: expecting(201, owner.upload, url("api:tables"), "a.tsv", text.encode()),
        "api:table": lambda: expecting(
            204, owner.request, "DELETE", url("api:table", table=scene.new_analysis().table_id)
        ),
        "api:cluster-table": lambda: api("api:cluster-table", columns=["x", "y"], k=3),
        "api:cluster": lambda: api("api:cluster", points=points, k=3),
        "api:evaluate": lambda: api("api:evaluate", points=points, centers=points[:3]),
    }
    return {name: with_room(errand) for name, errand in errands.items()}


def administering(scene):
    admin, lesson = scene.admin, scene.attempt.assignment.lesson_id
    overview = reverse("admin:content_lesson_change", args=[lesson])
    step = reverse("admin:lesson-step", args=[lesson, "one-group"])
    exported = admin.get(reverse("admin:lesson-export", args=[lesson])).body

    def erase_person():
        member = scene.new_member(scene.classroom)
        for assignment in scene.classroom.assignments.filter(is_lab_task=False, lesson__is_check=False):
            attempt = start_or_resume(assignment=assignment, member=member)
            take_lesson(attempt, CAREFUL, np.random.default_rng(), timezone.now())
        return form(admin, scene.url("erase-person", user=member.user_id), word=member.user.username)

    def erase_place():
        place = scene.classroom.members.create(school_id=scene.new_name(), name="Absent")
        return form(admin, scene.url("erase-place", place=place.pk), word=place.school_id)

    def erase_class():
        number = next(scene.numbers)
        classroom = add_class(number, range(number * CLASS_SIZE, (number + 1) * CLASS_SIZE))
        classroom.archived_at = timezone.now()
        classroom.save()
        return form(admin, scene.url("erase-class", archived=classroom.pk), word=classroom.name)

    def press(url, action):
        return form(admin, url, **FormValues(admin.get(url).body.decode()).values | {"action": action})

    def publish():
        values = FormValues(admin.get(overview).body.decode()).values
        title = next(name for name in values if "title" in name)
        return form(admin, overview, **values | {"action": "publish", title: scene.new_name()})

    def add_user():
        fields = {"username": scene.new_name(), "name": "New", "role": "teacher"}
        return form(admin, reverse("admin:accounts_user_add"), password=scene.stage.demo["password"], **fields)

    return {
        "erase-person": erase_person,
        "erase-place": erase_place,
        "erase-class": erase_class,
        "admin: add a user": add_user,
        "admin: invite a teacher": lambda: form(admin, reverse("admin:invite-teacher")),
        "admin: save a step": lambda: press(step, "save"),
        "admin: preview": lambda: press(overview, "preview"),
        "admin: publish": publish,
        "admin: import": lambda: expecting(REDIRECTED, admin.upload, reverse("admin:lesson-import"), "a.zip", exported),
        "admin: new lesson": lambda: form(
            admin, reverse("admin:content_lesson_add"), en="A", ja="あ", slug=scene.new_name()
        ),
    }


GROUPS = [accounts, learning, teaching, presenting, checking, lab, administering]
