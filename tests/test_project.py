import json
import re
import shutil
import subprocess
import sys

import polib
import pytest
from django.conf import settings
from django.core.management import call_command
from django.utils import translation

from api.positions import MAX_BATCH
from lessons.clustering.kmeans import TIE_TOLERANCE
from lessons.clustering.sample import PLOT_SIZE
from lessons.exercises.acting import MAX_TRAIL
from lessons.exercises.moves import RUNS, Source
from lessons.pages.templatetags.figures import percent, two_decimals
from lessons.pages.templatetags.scripts import module

CATALOGUE = "kmeans_site/locale/ja/LC_MESSAGES/django.po"
DOCS = settings.ASSETS_DIR / "docs"


def test_no_migration_is_missing(db):
    call_command("makemigrations", check=True, dry_run=True)


@pytest.mark.skipif(not shutil.which("xgettext"), reason="Finding the messages needs GNU gettext.")
def test_every_message_is_translated_and_none_is_left_over(tmp_path):
    for folder in ("kmeans_site", "lessons", "api", "templates"):
        shutil.copytree(settings.ASSETS_DIR / folder, tmp_path / folder)
    command = [sys.executable, "-m", "django", "makemessages", "-l", "ja", "--settings", "kmeans_site.settings"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert [entry.msgid for entry in polib.pofile(tmp_path / CATALOGUE) if not entry.translated()] == []


def test_the_translations_are_compiled():
    with translation.override("ja"):
        assert translation.gettext("Squared error") == "2乗誤差"


def test_numbers_are_rounded_half_up():
    assert [two_decimals(value) for value in (0.125, 1.005, 2, 1e-17)] == ["0.13", "1.01", "2.00", "0.00"]
    assert [percent(share) for share in (0.125, 0, None)] == ["13%", "0%", ""]


@pytest.mark.parametrize(
    ("script", "name", "value"),
    [
        ("kmeans.js", "TIE_TOLERANCE", TIE_TOLERANCE),
        ("axes.js", "LESSON_AXES", {"x": [0, PLOT_SIZE], "y": [0, PLOT_SIZE]}),
        ("outbox.js", "BATCH", MAX_BATCH),
        ("experiment/gesture.js", "MOST_SAMPLES", MAX_TRAIL),
        ("experiment/experiment.js", "RUNS", [source for source in Source if source in RUNS]),
    ],
)
def test_the_browsers_constants_are_the_servers(script, name, value):
    written = re.search(rf"const {name} = (.*);", (settings.ASSETS_DIR / "static/js" / script).read_text("utf-8"))[1]
    assert json.loads(re.sub(r"(\w+):", r'"\1":', written)) == value


def test_a_page_names_each_module_that_its_script_imports_once():
    html = module("js/welcome.js")
    named = re.findall(r"js/([\w-]+)\.", html)
    assert ({"welcome", "plot", "plot-input", "axes", "numbers"} <= set(named), len(named)) == (True, len(set(named)))


def prose_of(page):
    """Without its blocks of code, in which a comment would look like a heading."""
    return re.sub(r"(?ms)^ *(`{3,}).*?^ *\1", "", page.read_text("utf-8"))


def headings_of(page):
    return re.findall(r"(?m)^(#+) (.*)", prose_of(page))


def links_of(page):
    """Each file of the project that it links to, with the heading that the link names."""
    targets = re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", re.sub(r"`[^`\n]*`", "", prose_of(page)))
    return [((page.parent / name).resolve() if name else page, anchor) for name, anchor in targets]


def test_every_link_in_the_docs_leads_somewhere_and_every_picture_is_shown():
    links = {link for page in [DOCS.parent / "README.md", *DOCS.glob("*.md")] for link in links_of(page)}
    files = {file for file, _anchor in links}
    assert [file for file in files if not file.exists()] == []
    assert set(DOCS.resolve().glob("pictures/*.webp")) <= files
    for file, anchor in links:
        if anchor:
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for _, text in headings_of(file)]


@pytest.mark.parametrize("name", ["teachers", "checks", "diagnoses", "lab"])
def test_a_page_for_teachers_has_one_outline_and_the_same_pictures_in_both_languages(name):
    pages = [DOCS / f"{name}.md", DOCS / f"{name}.ja.md"]
    english, japanese = ([level for level, _text in headings_of(page)] for page in pages)
    assert english == japanese
    english, japanese = (re.findall(r"\(pictures/(.*?)\)", prose_of(page)) for page in pages)
    assert [picture.replace(".en.", ".ja.") for picture in english] == japanese
