import pytest

from lessons.classes.assigning import assign_lesson
from tests.checks.candidates import Candidate, load


@pytest.fixture
def check(classroom):
    """Graded, with a limit of ten minutes."""
    return assign_lesson(classroom=classroom, lesson=load("check-after"), time_limit=10)


@pytest.fixture
def candidate(owner, check):
    return Candidate(owner, check)
