from collections import defaultdict

from lessons.exercises.progress import Answered, GivenAnswer, Summary
from lessons.reports.outline import outline
from tests.content.test_course import edition_of


def answered(*, is_right):
    given = GivenAnswer(None, is_right, 0)
    return Answered(given, given, 1)


def test_a_written_answer_is_counted_apart_from_the_right_ones():
    right, wrong = answered(is_right=True), answered(is_right=False)
    summary = Summary(answers={"kinds/job": right, "kinds/neighbours": wrong, "kinds/purpose": right})
    dots = outline(edition_of("why").exercises, defaultdict(str), summary)[-1].dots
    assert (dots.right_count, len(dots.answers), dots.written_count) == (1, 2, 1)
