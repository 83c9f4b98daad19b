"""Answers survive what moves survive, and a verdict belongs to what was sent."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from lessons.attempts.starting import start_or_resume
from lessons.classes.assigning import assign_lesson
from lessons.content.models import Lesson
from lessons.content.seeds import load_seeds
from lessons.exercises.questions import Number, Written
from tests.browser.pages import LOSE_REPLIES, LessonPage, sign_in, until


class Asked:
    def __init__(self, lesson, key=None):
        self.lesson, self.page = lesson, lesson.page
        self.form = self.page.locator(f".ask[data-question={key}]" if key else ".ask").first
        lesson.turn_to(self.form.get_attribute("data-question"))
        self.field, self.verdict = self.form.locator("[name=reply]"), self.form.locator(".verdict")

    def state(self, name):
        return self.form.locator(f"[data-state={name}]")

    def send_again(self):
        """As Enter in a field does. The button has made way for Next."""
        self.form.evaluate("form => form.requestSubmit()")

    def send(self):
        self.form.locator(".send").click()

    @property
    def stored(self):
        return list(self.lesson.attempt.answers.order_by("pk").values_list("reply", flat=True))


@pytest.fixture
def choice(learn):
    asked = Asked(learn())
    question = asked.lesson.attempt.exercises.steps[0].questions[0]
    asked.right = question.options.index(question.right)
    asked.wrong = (asked.right + 1) % len(question.options)
    asked.options = question.options
    return asked


@pytest.fixture
def ask(visit, owner, classroom, settings):
    """Opens the course's first question of a kind, in a browser of its own."""
    load_seeds(settings.SEEDS_DIR)

    def ask(kind):
        for lesson in Lesson.objects.filter(is_check=False):
            assignment = assign_lesson(classroom=classroom, lesson=lesson)
            attempt = start_or_resume(assignment=assignment, member=owner.memberships.get())
            for step in attempt.exercises.steps:
                for question in step.questions:
                    if isinstance(question, kind):
                        return Asked(LessonPage(visit(owner), attempt.pk).open(step.key), question.key)
        raise LookupError(kind)

    return ask


def test_an_answer_given_offline_arrives_once_after_the_tab_was_closed(choice):
    context = choice.page.context
    context.set_offline(True)
    choice.field.nth(choice.right).check()
    choice.send()
    expect(choice.state("waiting")).to_be_visible()
    expect(choice.lesson.when("not-saved")).to_be_visible()
    choice.page.close()
    context.set_offline(False)
    again = Asked(choice.lesson.in_another_tab().open("one-group"))
    expect(again.verdict).to_contain_text("That's right")
    expect(again.verdict).to_be_visible()
    expect(again.field.nth(choice.right)).to_be_checked()
    assert again.stored == [choice.options[choice.right]]


def test_a_second_press_after_a_lost_reply_stores_nothing_more(choice):
    choice.page.evaluate(LOSE_REPLIES)
    choice.field.nth(choice.wrong).check()
    choice.send()
    expect(choice.state("waiting")).to_be_visible()
    choice.send_again()
    choice.page.evaluate("window.mended = true")
    choice.lesson.wait_until_saved()
    expect(choice.verdict).to_be_visible()
    choice.send_again()
    choice.lesson.wait_until_saved()
    assert choice.stored == [choice.options[choice.wrong]]


def test_an_answer_after_a_lapse_is_sent_after_signing_in(choice, owner):
    choice.field.nth(choice.right).check()
    Session.objects.all().delete()
    choice.send()
    choice.page.get_by_role("link", name="Sign in again").click()
    sign_in(choice.page, owner)
    expect(choice.verdict).to_contain_text("That's right")
    assert len(choice.stored) == 1


def test_a_verdict_shows_only_under_the_option_that_it_judged(choice):
    choice.field.nth(choice.right).check()
    choice.send()
    expect(choice.verdict).to_contain_text("That's right")
    choice.field.nth(choice.wrong).check()
    expect(choice.verdict).to_be_hidden()
    expect(choice.state("edited")).to_be_visible()
    choice.field.nth(choice.right).check()
    expect(choice.verdict).to_be_visible()


def test_a_draft_is_kept_as_unsent_and_makes_way_for_a_newer_answer(ask):
    laptop = ask(Written)
    laptop.field.fill("First")
    laptop.send()
    expect(laptop.verdict).to_contain_text("Saved.")
    laptop.field.fill("Unsent")
    laptop.page.evaluate("sessionStorage.clear()")  # as when the tab is closed
    laptop.page.reload()
    expect(laptop.field).to_have_value("Unsent")
    expect(laptop.state("edited")).to_be_visible()
    expect(laptop.verdict).to_be_hidden()

    phone = ask(Written)
    phone.field.fill("Newer")
    phone.send()
    until(phone.page, lambda: phone.stored == ["First", "Newer"])
    laptop.page.reload()
    expect(laptop.field).to_have_value("Newer")
    expect(laptop.verdict).to_be_visible()
    expect(laptop.form.locator(".earlier-draft:visible")).to_contain_text("Unsent")


def test_a_refused_answer_goes_back_into_its_field_with_the_reason(ask):
    number = ask(Number)
    number.field.fill("about 3")
    number.send()
    expect(number.state("refused")).to_contain_text("just a number")
    number.page.reload()
    expect(number.field).to_have_value("about 3")
    expect(number.lesson.when("set-aside")).to_be_hidden()
    number.field.fill("１/２")
    number.send()
    expect(number.verdict).to_be_visible()
    expect(number.field).to_have_value("0.5")
    assert number.stored == [0.5]
