import pytest
from django.utils import translation
from hypothesis import settings as hypothesis

from lessons.accounts.models import Role
from lessons.classes.assigning import assign_lesson
from lessons.classes.managing import create_classroom
from lessons.content.models import Lesson
from lessons.content.seeds import load_lesson
from tests.cast import Student, client_for, enrol, make_user
from tests.course import RELEASED_LESSON

hypothesis.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
hypothesis.load_profile("seeded")


@pytest.fixture(autouse=True)
def _english():
    with translation.override("en"):
        yield


@pytest.fixture
def lesson(db):
    """As release 0.1.0 had it. So most tests also show that an old version works, and outlast edits to the course."""
    load_lesson(RELEASED_LESSON)
    return Lesson.objects.get(slug="centroid")


@pytest.fixture
def teacher(db):
    return make_user("teacher", Role.TEACHER)


@pytest.fixture
def admin(db):
    return make_user("admin", Role.ADMIN)


@pytest.fixture
def classroom(teacher):
    return create_classroom(teacher=teacher, name="Data science", time_zone="Asia/Tokyo")


@pytest.fixture
def assignment(classroom, lesson):
    return assign_lesson(classroom=classroom, lesson=lesson)


@pytest.fixture
def owner(classroom):
    return enrol(classroom, make_user("owner")).user


@pytest.fixture
def classmate(classroom):
    return enrol(classroom, make_user("classmate")).user


@pytest.fixture
def student(owner, assignment):
    """The owner, with the lesson started."""
    return Student(owner, assignment)


@pytest.fixture
def staff(teacher):
    """The teacher's client."""
    return client_for(teacher)
