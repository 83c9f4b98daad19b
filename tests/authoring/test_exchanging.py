import io
import re
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from lessons.authoring.exchanging import export_lesson, zipped
from lessons.authoring.models import Draft
from lessons.content.lesson_files import from_files, read_folder
from lessons.content.models import Lesson
from lessons.content.seeds import load_seeds


@pytest.fixture(autouse=True)
def _schema_is_ready(monkeypatch):
    for command in ("export_lesson", "import_lesson"):
        monkeypatch.setattr(f"kmeans_site.management.commands.{command}.prepare_database", lambda: None)


def upload(editor, content):
    file = SimpleUploadedFile("lesson.zip", content)
    return editor.client.post(reverse("admin:lesson-import"), {"file": file}, follow=True).text


def test_every_built_in_lesson_makes_the_round_trip_by_command(db, settings, tmp_path):
    for slug in load_seeds(settings.SEEDS_DIR):
        before = Lesson.objects.get(slug=slug)
        edition, first, second = before.published_edition(), tmp_path / "Any name", tmp_path / "other"
        call_command("export_lesson", slug, first)
        before.delete()
        call_command("import_lesson", first)
        call_command("export_lesson", slug, second)
        assert Lesson.objects.get(slug=slug).published_edition() == edition
        assert read_folder(first) == read_folder(second)


def test_a_zip_makes_the_round_trip(fresh):
    fresh.step("step-1").press(typed={"ja:step-1.setup": '「引用」\r\n\r\n    code "x" \\ $a_1$'})
    fresh.overview().press("publish")
    edition = fresh.edition
    content = fresh.client.get(reverse("admin:lesson-export", args=[fresh.lesson.pk])).content
    assert "Nothing has changed" in upload(fresh, content)
    fresh.lesson.delete()
    assert "Admin · Imported" in upload(fresh, content)
    assert Lesson.objects.get(slug="mine").published_edition() == edition


def test_files_saved_on_windows_are_the_same_lesson(editor):
    files = {
        name: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n") for name, text in export_lesson(editor.lesson).items()
    }
    assert "Nothing has changed" in upload(editor, zipped(files, "x"))


def test_an_import_leaves_a_draft_and_warns_of_it(editor):
    editor.overview().press(typed={"en:title": "Drafted"})
    files = export_lesson(editor.lesson)
    files["en.md"] = files["en.md"].replace(b"One group", b"A crowd")
    assert "would undo that" in upload(editor, zipped(files, "x"))
    assert editor.edition.titles["en"] == "Drafted"


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        (
            "lesson.toml",
            b"count = 40",
            b"count = 1",
            r"lesson.toml › data › one-group › count: .*whole number \(≥ 2, ≤ 500\)",
        ),
        ("lesson.toml", b"count = 40", b"count = ", r"lesson.toml › Line \d+: "),
        ("lesson.toml", b"far = 3.0", b"far = nan", r"Step 1 \(one-group\) › goals › explored › far: "),
        ("lesson.toml", b"far = 3.0", b"afar = 3.0", "explored › afar: There is no such field"),
        ("lesson.toml", b'"pressed"', b'"press"', "Step 2 .* checked › kind: This must be one of: .*pressed"),
        ("lesson.toml", b'key = "two-groups"', b'key = "Two groups"', "Step 2 .* key: .* small letters"),
        ("lesson.toml", b'data = "one-group"', b'data = "none"', "uses the data none"),
        ("lesson.toml", b'slug = "centroid"', b'slug = "../x"', "slug"),
        ("lesson.toml", b'"one-each"', b'"settled"', "lesson.toml › Step 3 .* Short name"),
        ("ja.md", b"<!-- summary -->", b"<!-- title -->", "title twice"),
        ("ja.md", "重心".encode(), "重心".encode("cp932"), "ja.md must be saved as UTF-8"),
    ],
)
def test_a_refused_import_names_the_field_and_changes_nothing(lesson, tmp_path, name, old, new, message):
    call_command("export_lesson", "centroid", tmp_path)
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes().replace(old, new))
    with pytest.raises(CommandError, match=message) as refusal:
        call_command("import_lesson", tmp_path)
    assert not any(jargon in str(refusal.value) for jargon in ("$.", "a-z0-9", "Expected"))
    assert (lesson.publications.count(), Draft.objects.count()) == (1, 0)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("<!-- one-group.more -->", "<!-- one-group.mroe -->", "en.md › one-group.mroe › English: .*appear nowhere"),
        ("The 40 grey dots", "x" * 20_000, "en.md › Step 1 .* Introduction › English: This has 20"),
        ("The 40 grey dots", r"$\color{red}x$", r"\\color cannot be typeset"),
    ],
    ids=["marker", "long", "formula"],
)
def test_files_with_a_problem_are_kept_whole_as_a_draft(editor, tmp_path, old, new, message):
    call_command("export_lesson", "centroid", tmp_path)
    (tmp_path / "en.md").write_text((tmp_path / "en.md").read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(CommandError, match=f"(?s)now a draft.*{message}"):
        call_command("import_lesson", tmp_path)
    assert editor.edition == from_files(read_folder(tmp_path), folder_name="centroid")[1]
    assert "To mend before publishing" in editor.overview().press("publish").text
    assert editor.lesson.publications.count() == 1


def test_stray_text_is_shown_until_it_is_cleared_and_no_import_replaces_a_draft(editor):
    files = export_lesson(editor.lesson)
    assert "Astray" in upload(editor, zipped(files | {"en.md": files["en.md"] + b"<!-- mroe -->\nAstray"}, "x"))
    assert "already has a draft" in upload(
        editor, zipped(files | {"en.md": files["en.md"] + b"<!-- other -->\nx"}, "x")
    )
    editor.overview().press(typed={"en:mroe": ""})
    assert not Draft.objects.exists()


def test_markers_as_people_type_them_and_the_order_of_the_course_change_nothing(editor):
    files = export_lesson(editor.lesson)
    Lesson.objects.update(order=9)
    files["en.md"] = files["en.md"].replace(b"button -->", b"button --> ").replace(b"<!-- title -->", b" <!--Title-->")
    assert "Nothing has changed" in upload(editor, zipped(files, "x"))
    assert Lesson.objects.get().order == 9


def test_errors_are_in_the_admins_language(editor):
    files = export_lesson(editor.lesson)
    editor.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "ja"
    page = upload(
        editor, zipped(files | {"lesson.toml": files["lesson.toml"].replace(b"far = 3.0", b'far = "x"')}, "x")
    )
    assert re.search("lesson.toml › ステップ1.* far: .*数値", page)


def test_one_language_is_enough_and_one_that_the_site_lacks_is_kept(editor):
    files = export_lesson(editor.lesson)
    french = b"<!-- title -->\nUn point\n"
    assert "is published" in upload(
        editor, zipped({"lesson.toml": files["lesson.toml"], "ja.md": files["ja.md"], "fr.md": french}, "x")
    )
    assert export_lesson(editor.lesson) == files | {"en.md": b"", "fr.md": french}


def test_the_commands_explain_a_wrong_name(lesson, tmp_path):
    with pytest.raises(CommandError, match="There are: centroid"):
        call_command("export_lesson", "centre", tmp_path)
    with pytest.raises(CommandError, match=r"lesson\.toml is missing"):
        call_command("import_lesson", tmp_path / "nothing")


def test_bad_zips_are_explained(editor):
    files = export_lesson(editor.lesson)
    assert "not a zip file" in upload(editor, b"plain text")
    assert "must hold one lesson" in upload(editor, zipped({"en.md": b""}, "x"))
    assert "larger than 1 MB" in upload(editor, zipped(files | {"en.md": b" " * 5 * 2**20}, "x"))


def test_nothing_in_a_zip_is_written_to_disk(editor, tmp_path):
    buffer = io.BytesIO(zipped(export_lesson(editor.lesson), "x"))
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.writestr(str(tmp_path / "stray"), "x")
    assert "Nothing has changed" in upload(editor, buffer.getvalue())
    assert not (tmp_path / "stray").exists()
