"""What an admin's own work on a built-in lesson meets when a release changes that lesson."""

from pathlib import Path
from shutil import copytree

from django.conf import settings
from msgspec.structs import replace

from lessons.authoring.drafts import save_draft
from lessons.content.models import Publication
from lessons.content.seeds import load_lesson
from tests.cast import client_for
from tests.course import edition_of


def draft_a_title(editor, admin):
    prose = editor.edition.prose
    edition = replace(editor.edition, prose=prose | {"en": prose["en"] | {"title": "Ours"}})
    save_draft(lesson=editor.lesson, edition=edition, by=admin)


def test_a_draft_from_before_takes_in_the_upgrade_and_keeps_its_own_change(editor, admin):
    draft_a_title(editor, admin)
    load_lesson(settings.SEEDS_DIR / "centroid")
    page = editor.overview()
    assert "would undo that" in page.text
    assert 'value="catch-up"' not in page.press("catch-up").text
    new = edition_of("centroid")
    assert editor.edition == replace(new, prose=new.prose | {"en": new.prose["en"] | {"title": "Ours"}})


def test_an_edited_lesson_is_offered_the_newer_edition_until_it_has_had_it(editor, admin):
    draft_a_title(editor, admin)
    editor.overview().press("publish")
    assert not load_lesson(settings.SEEDS_DIR / "centroid")
    page = editor.overview()
    assert 'value="take-built-in"' in page.text
    assert "Newer edition available" in client_for(admin).get("/admin/content/lesson/").text
    page.press("take-built-in").press("publish")
    assert "Newer edition available" not in client_for(admin).get("/admin/content/lesson/").text
    assert editor.lesson.published_edition() == edition_of("centroid")
    assert "Admin · Built in" in editor.overview().text
    draft_a_title(editor, admin)
    assert 'value="take-built-in"' not in editor.overview().press("publish").text


def test_a_lesson_follows_upgrades_again_once_it_has_taken_an_edition_unchanged(editor, admin, tmp_path):
    draft_a_title(editor, admin)
    editor.overview().press("publish")
    load_lesson(settings.SEEDS_DIR / "centroid")
    editor.overview().press("take-built-in").press("publish")
    text = Path(copytree(settings.SEEDS_DIR / "centroid", tmp_path / "centroid"), "en.md")
    title = editor.edition.titles["en"]
    text.write_text(text.read_text("utf-8").replace(title, "The next edition", 1), "utf-8")
    assert load_lesson(text.parent)
    assert editor.lesson.published_edition().titles["en"] == "The next edition"


def test_wording_that_was_not_kept_is_left_out_of_a_comparison(editor, admin):
    Publication.objects.update(prose=None)
    draft_a_title(editor, admin)
    editor.overview().press("publish")
    page = client_for(admin).get(f"/admin/content/lesson/{editor.lesson.pk}/compare/").text
    assert ("The exercises are the same." in page, "They are the same." in page) == (True, False)


def test_a_new_editions_words_are_not_shown_as_removed_from_one_that_kept_none(editor, admin):
    Publication.objects.update(prose=None)
    load_lesson(settings.SEEDS_DIR / "centroid")
    shown = client_for(admin).get(f"/admin/content/lesson/{editor.lesson.pk}/compare/").context["changes"]
    assert {each.is_wording for each in shown} == {False}
