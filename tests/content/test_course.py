"""The built-in lessons, taken through the real engine."""

import re
from datetime import timedelta
from random import Random
from unittest.mock import patch

import numpy as np
import pytest
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from msgspec.structs import replace

from lessons.attempts.models import Attempt
from lessons.attempts.starting import start_or_resume
from lessons.authoring.checking import find_problems
from lessons.classes.assigning import assign_course, assign_lesson
from lessons.content.models import Lesson, prose_of
from lessons.content.seeds import load_lesson, load_seeds
from lessons.demo.classroom import create_demo
from lessons.demo.habits import CAREFUL, take_lesson
from lessons.demo.learners import Learner
from lessons.exercises.acting import updated
from lessons.exercises.diagnoses import ChasesLeastError
from lessons.exercises.goals.choosing import ChoseBestSilhouette, ChoseElbow, TriedK
from lessons.exercises.goals.iterating import SettledSlowly
from lessons.exercises.goals.placing import Pressed
from lessons.exercises.moves import Source
from lessons.exercises.pursuits import work_through
from lessons.exercises.questions import Choice
from lessons.exercises.rehearsal import Rehearsal
from lessons.pages.course import cards_of, next_up
from tests.cast import Student, client_for, enrol, make_user
from tests.course import SLUGS, edition_of

SEEDS = range(30)


def learners_of(slug, classroom, seeds):
    """One student, who begins afresh on each seed."""
    load_lesson(settings.SEEDS_DIR / slug)
    assignment = assign_lesson(classroom=classroom, lesson=Lesson.objects.get(slug=slug))
    member = enrol(classroom, make_user(slug))
    for seed in seeds:
        assignment.seed, assignment.shared_data = seed, True
        attempt = start_or_resume(assignment=assignment, member=member)
        yield Learner(attempt, np.random.default_rng(seed), timezone.now() - timedelta(hours=1))
        Attempt.objects.filter(pk=attempt.pk).delete()


def unmet(learner):
    return [goal.key for goal in learner.step.goals if not learner.has_met(goal)]


@pytest.mark.parametrize("slug", SLUGS)
def test_a_built_in_lesson_is_fit_to_publish_and_whole_in_both_languages(slug):
    edition = edition_of(slug)
    assert find_problems(edition) == []
    assert set(edition.prose["en"]) == set(edition.prose["ja"])


def test_the_course_asks_every_kind_of_question_and_moves_the_right_option_about():
    questions = [q for slug in SLUGS for step in edition_of(slug).exercises.steps for q in step.questions]
    assert {question.kind for question in questions} == {
        "choice",
        "number",
        "measurement",
        "prediction",
        "misfit",
        "written",
    }
    places = [q.options.index(q.right) for q in questions if isinstance(q, Choice)]
    assert max(map(places.count, places)) < len(places) / 2


@pytest.mark.parametrize("slug", SLUGS)
def test_doing_nothing_meets_no_goal(classroom, slug):
    for learner in learners_of(slug, classroom, SEEDS[:6]):
        for step in learner.attempt.exercises.experiments:
            learner.open(step)
            for source in (Source.CLEAR, Source.RESET, Source.ASSIGN, Source.NEW_DATA):
                if step.offers(source):
                    learner.press(source)
        assert learner.attempt.summary.goals == {}


@pytest.fixture
def opened(classroom):
    """Opens a step, given as "lesson/step"."""

    def open_step(name):
        slug, key = name.split("/")
        learner = next(learners_of(slug, classroom, [0]))
        learner.open(learner.attempt.exercises.step(key))
        return learner

    return open_step


def rehearsal(name, *goals, diagnoses=()):
    """A step of the course with other goals, as earlier versions have."""
    slug, key = name.split("/")
    exercises = edition_of(slug).exercises
    step = replace(exercises.step(key), goals=goals, diagnoses=diagnoses)
    return Rehearsal(step, exercises.data[step.data], 0)


def test_pressing_on_after_it_has_settled_does_not_make_a_start_slow():
    learner = rehearsal("iteration/pace", SettledSlowly(key="slow"))
    learner.drag_all(learner.sample.group_means)
    learner.iterate()
    needed = learner.work.updates_to_rest
    learner.press(times=6)
    assert unmet(learner) == ["slow"]
    assert 0 < learner.work.updates_to_rest == needed < 5


def test_with_separate_phases_it_has_settled_only_once_the_assignment_shows_it(opened):
    learner = opened("iteration/phases")
    while updated(learner.sample, learner.centers) != learner.centers:
        learner.press(Source.ASSIGN)
        learner.press()
    assert unmet(learner) == ["settled"]
    learner.press(Source.ASSIGN)
    assert unmet(learner) == []


def test_a_program_that_only_updates_settles_too(opened):
    learner = opened("iteration/phases")
    for _ in range(8):
        learner.press()
    assert "settled" not in unmet(learner)


def test_bad_luck_is_not_getting_stuck_on_purpose(opened):
    learner = opened("starts/stuck")
    learner.drag((1, 1))
    for _ in range(12):
        learner.press(Source.RANDOM_START)
        learner.press(Source.RUN)
    assert unmet(learner) == ["trapped", "escaped"]


@pytest.mark.parametrize("kind", [ChoseElbow, ChoseBestSilhouette])
def test_passing_the_right_k_on_the_way_is_not_choosing_it(kind):
    learner = rehearsal("choosing-k/silhouette", TriedK(key="charted"), kind(key="chose", after="charted"))
    groups = len(learner.sample.group_means)
    learner.choose_k(*range(1, 9), groups - 1, groups + 1)
    assert "chose" in unmet(learner)
    learner.choose_k(groups)
    assert "chose" not in unmet(learner)


def test_returning_to_the_largest_k_is_diagnosed():
    learner = rehearsal("choosing-k/elbow", Pressed(key="never"), diagnoses=(ChasesLeastError(),))
    learner.choose_k(*range(1, 9))
    assert not learner.summary.findings
    learner.choose_k(8)
    assert list(learner.summary.findings) == ["elbow/chases-least-error"]


def test_a_measurement_waits_for_the_work_and_is_judged_on_the_students_own(opened):
    learner = opened("choosing-k/silhouette")
    question, groups = learner.step.question("peak"), len(learner.sample.group_means)
    learner.choose_k(2)
    with pytest.raises(ValidationError, match="task before"):
        learner.answer(learner.step, question, 2)
    learner.choose_k(*range(3, 9))
    client, url = client_for(learner.user), f"/attempts/{learner.attempt.pk}/steps/silhouette/"
    for is_told in (False, True):
        learner.answer(learner.step, question, 8)
        assert (f"For your data it is {groups}." in client.get(url).text) == is_told
    learner.answer(learner.step, question, groups)
    assert list(learner.attempt.answers.order_by("pk").values_list("is_right", flat=True)) == [False, False, True]


def test_a_wrong_measurement_is_not_told_that_its_own_value_is_right(opened):
    learner = opened("choosing-k/silhouette")
    learner.choose_k(*range(2, 9))
    for _try in range(2):
        learner.answer(learner.step, learner.step.question("peak"), 8)
    learner.attempt.answers.update(reply=float(len(learner.sample.group_means)))  # as if the work had changed since
    page = client_for(learner.user).get(f"/attempts/{learner.attempt.pk}/steps/silhouette/").text
    assert "For your data it is" not in page


def test_an_outlier_that_stays_near_meets_no_goal(opened):
    learner = opened("limits/outlier")
    learner.drag_outlier((5.5, 3))
    learner.press(Source.RUN)
    assert unmet(learner) == ["pulled", "captured", "returned"]


def repeat_a_good_start(learner, times):
    for _ in range(times):
        learner.drag_all(learner.sample.group_means, miss=0.2)
        learner.settle()


HISTORIES = {
    "steers-by-hand": ("iteration/phases", 9, lambda learner, n: [learner.drag((i, 5)) for i in range(n)]),
    "repeats-settled-run": ("starts/stuck", 3, lambda learner, n: [learner.settle() for _ in range(n)]),
    "only-good-starts": ("starts/stuck", 3, repeat_a_good_start),
    "keeps-outlier-near": ("limits/outlier", 3, lambda learner, n: [learner.drag_outlier((5, i)) for i in range(n)]),
}


@pytest.mark.parametrize("short_by", [0, 1])
@pytest.mark.parametrize("rule", HISTORIES)
def test_a_diagnosis_is_made_on_its_history_and_not_on_one_move_fewer(opened, rule, short_by):
    name, enough, history = HISTORIES[rule]
    learner = opened(name)
    history(learner, enough - short_by)
    learner.send()
    assert (f"{learner.step.key}/{rule}" in learner.attempt.summary.findings) == (not short_by)


def test_the_demo_class_has_taken_every_lesson_and_answered_its_questions(db):
    load_seeds(settings.SEEDS_DIR)
    with patch("lessons.classes.models.assignment.secrets", randbits=Random(0).getrandbits):
        create_demo(students=5)
    for slug in SLUGS:
        attempts = Attempt.objects.filter(assignment__lesson__slug=slug)
        assert len({attempt.summary.score for attempt in attempts}) > 2
        assert any(attempt.summary.answers for attempt in attempts)
    assert len({attempt.assignment_id for attempt in Attempt.objects.all() if attempt.summary.findings}) > 2


def test_a_run_that_ends_with_an_empty_cluster_is_stuck_too(student, classroom, settings):
    load_lesson(settings.SEEDS_DIR / "starts")
    student = Student(student.user, assign_lesson(classroom=classroom, lesson=Lesson.objects.get(slug="starts")))
    first, second, third, _fourth = student.sample("stuck").group_means
    student.move("stuck", first, second, third, third)
    with patch("lessons.exercises.acting.run", return_value=[[first, second, third, third]]):
        student.press("stuck", "run")
    assert student.met("stuck") == {"trapped"}


def test_a_finished_lesson_says_so_in_its_recap_and_at_home(classroom):
    attempt = next(learners_of("limits", classroom, [0])).attempt
    client = client_for(attempt.member.user)

    def pages_that_say_so():
        lesson, home = client.get(f"/attempts/{attempt.pk}/recap/").text, client.get("/").text
        return "You have finished this lesson" in lesson, ">Finished<" in home

    assert pages_that_say_so() == (False, False)
    take_lesson(attempt, CAREFUL, np.random.default_rng(0), timezone.now() - timedelta(hours=1))
    assert pages_that_say_so() == (True, True)


def test_the_conclusion_is_not_sent_until_the_questions_are_answered(opened):
    learner = opened("limits/units")
    client, prose = client_for(learner.user), prose_of(learner.attempt.version_id)
    work_through(learner, learner.step.goals)

    def sent():
        page, recap = (f"/attempts/{learner.attempt.pk}/{end}/" for end in ("steps/units", "recap"))
        replies = [client.get(page), client.get(page, headers={"HX-Request": "true"})]
        return [
            *(prose["units.conclusion"] in r.text for r in replies),
            prose["units.takeaway"] in client.get(recap).text,
        ]

    for question in learner.step.questions:
        assert sent() == [False] * 3
        learner.answer(learner.step, question, "length")
    assert sent() == [True] * 3


def test_continue_leads_to_the_lesson_last_worked_on_and_then_to_the_next(classroom, owner):
    load_seeds(settings.SEEDS_DIR)
    assignments = [
        assign_lesson(classroom=classroom, lesson=lesson) for lesson in Lesson.objects.filter(slug__in=SLUGS[:5])
    ]
    member = owner.memberships.get()
    assert next_up(cards_of(member)).number == 1
    Student(owner, assignments[2]).press("stuck", "run")
    assert next_up(cards_of(member)).number == 3
    take_lesson(member.attempts.get(), CAREFUL, np.random.default_rng(0), timezone.now() - timedelta(hours=1))
    assert next_up(cards_of(member)).number == 4
    assert client_for(owner).get("/").text.partition("<main")[2].partition("</main>")[0].count("primary") == 1


@pytest.mark.parametrize("slug", SLUGS)
def test_every_term_that_a_lesson_links_is_in_the_glossary(slug):
    text = "".join(text for passages in edition_of(slug).prose.values() for text in passages.values())
    linked = set(re.findall(r"#(term-[a-z-]+)", text))
    assert linked
    assert linked <= set(re.findall(r'id="(term-[a-z-]+)"', render_to_string("lesson/glossary.html")))


def test_the_course_page_asks_no_more_of_the_database_for_more_lessons(classroom, owner, django_assert_num_queries):
    client = client_for(owner)

    def warm_up():
        assign_course(classroom=classroom)
        client.get("/")

    load_lesson(settings.SEEDS_DIR / "centroid")
    warm_up()
    with CaptureQueriesContext(connection) as few:
        client.get("/")
    count = len(few)
    load_seeds(settings.SEEDS_DIR)
    warm_up()
    with django_assert_num_queries(count):
        assert client.get("/").text.count("<h3>") == len(SLUGS)
