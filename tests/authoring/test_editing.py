from typing import Annotated, Literal

import pytest
from django.http import QueryDict
from django.urls import reverse
from msgspec import Meta, Struct

from lessons.authoring.checking import find_problems
from lessons.authoring.drafts import create_lesson
from lessons.authoring.kinds import kinds_of
from lessons.authoring.models import Draft
from lessons.authoring.struct_forms import StructForm
from lessons.clustering.generators import Generator
from lessons.content.models import Lesson
from lessons.content.seeds import load_seeds
from lessons.exercises.goals import Goal
from lessons.exercises.questions import Question
from lessons.exercises.steps import Step
from tests.authoring.editor import Editor


@pytest.mark.thorough
def test_saving_any_built_in_step_untouched_changes_nothing(admin, settings):
    load_seeds(settings.SEEDS_DIR)
    for lesson in Lesson.objects.all():
        editor = Editor(admin, lesson)
        assert find_problems(editor.edition) == []
        for step in editor.steps:
            assert "The draft is saved" in editor.step(step.key).press().text
            assert editor.edition == lesson.published_edition()
    assert not Draft.objects.exists()


@pytest.mark.thorough
def test_every_kind_can_be_added_and_saved(fresh):
    page = fresh.step("step-1")
    for group, union in (("goals", Goal), ("questions", Question)):
        for tag in kinds_of(union):
            page = page.press(f"add {group}", {f"add-{group}": tag})
            assert getattr(fresh.steps[0], group)[-1].key == f"{tag}-1"
            page = page.press(f"remove {group} 0") if group == "goals" else page
    assert "The draft is saved" in page.press("add units unit").press().text
    assert len(fresh.steps[0].units) == 1


@pytest.mark.parametrize(("tag", "kind"), kinds_of(Generator).items())
def test_every_kind_of_data_works_with_its_defaults(fresh, tag, kind):
    step_kind = next(name for name, step in kinds_of(Step).items() if name != "discussion" and step.takes(kind))
    if step_kind == "experiment":
        fresh.step("step-1").press(typed={"data-kind": tag})
    else:
        page = fresh.overview()
        page.press("add", {"kind": step_kind})
    assert fresh.edition.exercises.data[fresh.steps[-1].data] == kind()
    assert find_problems(fresh.edition) == []


def test_a_struct_that_the_editor_has_never_seen_gets_a_form():
    class Spiral(Struct, frozen=True):
        turns: Annotated[float, Meta(gt=0, title="Turns")] = 2
        hand: Literal["left", "right"] = "left"
        noisy: bool = True
        places: tuple[tuple[float, float], ...] = ((1, 2),)

    form = StructForm(QueryDict("s-turns=3&s-hand=right&s-places=１、２%0A(3, 4.5)"), Spiral(), prefix="s")
    assert form.is_valid()
    assert form.value == Spiral(3, "right", False, ((1, 2), (3, 4.5)))
    assert form["turns"].label == "Turns"
    assert list(StructForm(QueryDict("s-turns=0&s-hand=up&s-places=1"), Spiral(), prefix="s").errors) == [
        *("turns", "hand", "places")
    ]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("data.one-group-count", "1"),
        ("data.one-group-correlation", "nan"),
        ("start.fixed-centers", "1, 2, 3"),
        ("start.fixed-centers", "11, 2"),
        ("gap_0", "3"),
        ("key", "Two words"),
        ("key", "two-groups"),
        ("goals.found-key", "explored"),
    ],
)
def test_bad_input_is_marked_and_loses_nothing(editor, admin, name, value):
    edition = editor.edition
    editor = Editor(admin, create_lesson(slug="unpublished", edition=edition, by=admin))
    page = editor.step("one-group").press(typed={name: value, "en:one-group.setup": "Long work"})
    assert "field-errors" in page.text
    assert (page.values[name], page.values["en:one-group.setup"]) == ([value], ["Long work"])
    assert editor.edition == edition


def test_renaming_takes_words_and_references_along(editor, admin):
    editor = Editor(admin, create_lesson(slug="unpublished", edition=editor.edition, by=admin))
    before = editor.edition.prose["ja"]
    editor.step("two-points").press(typed={"key": "pair", "goals.one-each-key": "placed"})
    assert editor.steps[2].goals[1].after == "placed"
    assert editor.edition.prose["ja"]["pair/placed.task"] == before["two-points/one-each.task"]
    assert len(editor.edition.prose["ja"]) == len(before)
    assert find_problems(editor.edition) == []


def test_steps_are_added_copied_moved_and_removed(editor):
    editor.overview().press("copy one-group").press("up two-points").press("remove two-groups").press("add")
    assert [step.key for step in editor.steps] == ["one-group", "one-group-1", "two-points", "step-1"]
    assert len(editor.edition.exercises.data) == 4
    assert not any(name.startswith("two-groups") for name in editor.edition.prose["en"])
    assert find_problems(editor.edition) == []


def test_a_step_shares_data_and_takes_its_own_again(editor):
    editor.step("two-points").press(typed={"shared": "", "data.separate-groups-count_each": "10"})
    data = editor.edition.exercises.data
    assert [data[step.data].count_each for step in editor.steps[1:]] == [30, 10]
    editor.step("two-points").press(typed={"shared": "two-groups"})
    assert not Draft.objects.exists()


def test_removing_the_right_option_asks_for_another(fresh):
    page = fresh.step("step-1").press("add questions", {"add-questions": "choice"}).press("add-option questions 0")
    page = page.press("remove-option questions 0 option-1").press()
    assert fresh.steps[0].questions[0].options == ("option-2", "option-3")
    assert "This is not one of the options" in page.text


def test_text_is_needed_in_one_language_and_readers_of_another_get_that(editor, student):
    page = editor.step("one-group").press(typed={"ja:one-group.setup": "", "en:one-group.setup": "Only *here*"})
    assert page.text.count("Not translated") == 1
    editor.overview().press("publish")
    shown = student.client.get(f"/attempts/{student.id}/", headers={"accept-language": "ja"}).text
    assert ('<div lang="en"><p>Only <em>here</em>' in shown, "代表点" in shown) == (True, True)
    editor.step("one-group").press(typed={"en:one-group.setup": ""})
    assert "Step 1 (one-group) › Introduction › English" in editor.overview().press("publish").text
    assert editor.lesson.publications.count() == 2


def test_a_lesson_begun_in_one_language_gets_no_filler_in_another(editor):
    form = editor.open("content_lesson_add")
    assert "at least one language" in form.press(typed={"slug": "mine"}).text
    form.press(typed={"slug": "mine", "ja": "自作"}).press("add").press("done").press("publish")
    lesson = Lesson.objects.published().get(slug="mine")
    assert (list(lesson.published_edition().prose), str(lesson)) == (["ja"], "自作")


def test_only_admins_reach_the_editor(lesson, staff, client):
    urls = [reverse("admin:lesson-import"), reverse("admin:content_lesson_add")]
    urls += [reverse(f"admin:lesson-{name}", args=[lesson.pk]) for name in ("copy", "move", "export", "compare")]
    urls += [reverse("admin:lesson-step", args=[lesson.pk, "one-group"])]
    for url in urls:
        for send in (staff.get, staff.post, client.get, client.post):
            assert "login" in send(url)["Location"]
