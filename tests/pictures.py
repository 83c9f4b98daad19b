"""Renews docs/pictures from a demo class of its own: `uv run python -m tests.pictures`."""

import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import QUIET_FLAGS, find_chromium
from tests.server import Browser, Server, call, make_demo

FOLDER = Path(__file__).parent.parent / "docs/pictures"
STUDENTS = 20
# What the class and its students are called, in each language.
NAMES = {"en": ("Demo class", "Student"), "ja": ("デモクラス", "受講者")}
WINDOW, PROJECTOR, LAPTOP = (1100, 800), (1100, 620), (1280, 620)
QUALITY = 85
MARGIN = 20


@dataclass(frozen=True)
class Scene:
    """The ids in the pages' addresses."""

    empty_class: int
    lessons: dict[str, int]
    attempt: int


def set_scene(language):
    """Runs in a process that has the demo's database, so the models are imported only there."""
    from lessons.classes.managing import create_classroom
    from lessons.classes.models import Classroom, Member

    class_name, student = NAMES[language]
    demo = Classroom.objects.earliest("pk")
    # A class is offered only the lessons that it lacks, and the demo has them all.
    empty = create_classroom(
        teacher=Member.objects.get(classroom=demo, user__username="teacher").user, name=class_name, time_zone="UTC"
    )
    Classroom.objects.update(name=class_name)
    for member in demo.members.filter(user__is_simulated=True):
        Member.objects.filter(pk=member.pk).update(name=f"{student} {member.school_id[-3:]}")
    lessons = dict(demo.assignments.values_list("lesson__slug", "pk"))
    attempt = demo.assignments.get(lesson__slug="centroid").attempts.earliest("pk")
    return {"empty_class": empty.pk, "lessons": lessons, "attempt": attempt.pk}


def down_to(page, last, *, below=MARGIN):
    """The page's whole width, from the link above its heading to the bottom of one element."""
    page.evaluate("scrollTo(0, 0)")
    upper, lower = (page.locator(selector).first.bounding_box() for selector in ("main .eyebrow", last))
    top, bottom = upper["y"] - MARGIN, lower["y"] + lower["height"] + below
    return {"x": 0, "y": top, "width": page.viewport_size["width"], "height": bottom - top}


# Each of these opens a page, and returns the part of it to keep, or nothing for the whole window.


def catalogue(page, scene):
    page.goto(f"/classes/{scene.empty_class}/assign/")
    return down_to(page, ".catalogue .entry >> nth=1", below=12)


def join_code(page, scene):
    page.goto(f"/classes/{scene.empty_class}/project/")
    # It says that phones cannot reach localhost, which is so only of this server.
    page.locator("main .note.warning").evaluate("note => note.remove()")
    return down_to(page, ".projection")


def live(page, scene):
    page.goto(f"/assignments/{scene.lessons['centroid']}/live/")
    return down_to(page, "#wall li", below=6)


def replay(page, scene):
    page.goto(f"/attempts/{scene.attempt}/replay/")
    page.click("[data-step=two-groups]")
    return down_to(page, "#picks")


def present(page, scene):
    resize(page, PROJECTOR)
    page.goto(f"/assignments/{scene.lessons['centroid']}/present/?slide=two-points.wall")


def concepts(page, scene):
    page.goto(f"/assignments/{scene.lessons['check-after']}/concepts/")
    return down_to(page, ".concept-grid tbody tr >> nth=7", below=0)


def lesson(page, url):
    resize(page, LAPTOP)
    page.goto(url)
    field = page.locator("kmeans-plot .field").bounding_box()
    for x, y in [(8.5, 8.5), (2, 7), (3, 3.5)]:
        page.hover("[data-center='0']")
        page.mouse.down()
        page.mouse.move(field["x"] + field["width"] * x / 10, field["y"] + field["height"] * (1 - y / 10), steps=8)
        page.mouse.up()
    expect(page.locator("[data-when=saved]").first).to_be_visible()


def resize(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))


@contextmanager
def page_of(chromium, person, language):
    site = f"http://localhost:{person.port}"
    options = {"base_url": site, "locale": language, "reduced_motion": "reduce"}
    with chromium.new_context(**options) as context:
        context.add_cookies([{"name": name, "value": value, "url": site} for name, value in person.cookies.items()])
        page = context.new_page()
        resize(page, WINDOW)
        yield page


def save(page, name, clip=None):
    page.mouse.move(0, 0)
    page.wait_for_load_state("networkidle")
    path = FOLDER / f"{name}.webp"
    page.screenshot(path=path, type="webp", quality=QUALITY, clip=clip, full_page=bool(clip), animations="disabled")
    print(f"{path.name:20} {path.stat().st_size / 1000:4.0f} KB")


def take_pictures(chromium, server, demo):
    teacher, student = (Browser(server.port).sign_in(demo[role], demo["password"]) for role in ("teacher", "student"))
    for language in NAMES:
        scene = Scene(**call(server.folder, "tests.pictures.set_scene", language))
        for picture in (catalogue, join_code, live, replay, present, concepts):
            with page_of(chromium, teacher, language) as page:
                save(page, f"{picture.__name__.replace('_', '-')}.{language}", picture(page, scene))
    # This comes last, so that the teacher sees the same class in both languages.
    with page_of(chromium, student, "en") as page:
        lesson(page, student.start_lesson().attempt["url"])
        save(page, "lesson.en")


def main():
    if not (path := find_chromium()):
        sys.exit("The pictures need Chromium or Chrome. Install one, or set CHROMIUM to its path.")
    with TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folder = Path(temporary) / "demo"
        demo = make_demo(folder, STUDENTS)
        with Server(folder) as server, playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS) as chromium:
            take_pictures(chromium, server, demo)


if __name__ == "__main__":
    main()
