"""The pages as a person uses them. Places are in the plot's units, and points are numbered from 0."""

import time
from functools import cached_property

from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from lessons.attempts.models import Attempt
from tests.cast import PASSWORD

SIZES = {
    "laptop": {"viewport": {"width": 1366, "height": 650}},
    "phone": {"phone": True, "viewport": {"width": 390, "height": 660}},
}
PATIENCE_MS = 15_000
# Requests reach the server, and their replies do not come back until `window.mended` is set.
LOSE_REPLIES = """() => {
  const real = fetch;
  window.fetch = async (...request) => {
    const reply = await real(...request);
    if (window.mended) return reply;
    throw new TypeError("The reply was lost");
  };
}"""


def until(page, condition):
    """Waits for something that no locator can express. Playwright's own way needs `eval`, which pages forbid."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not condition():
        assert time.monotonic() < deadline, "The condition never held."
        next_frame(page)


def slow_down(page, latency_ms):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    conditions = {"offline": False, "latency": latency_ms, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", conditions)


def next_frame(page):
    page.evaluate("new Promise(requestAnimationFrame)")


def sign_in(page, user):
    """Fills in the form that the page is showing."""
    page.fill("[name=username]", user.username)
    page.fill("[name=password]", PASSWORD)
    with page.expect_navigation():
        page.press("[name=password]", "Enter")


# Only the findings come back, as a whole report is slow to pass. Preloading would copy imported style sheets
# into style elements, which the security policy refuses.
RUN_AXE = """axe.run({resultTypes: ["violations"], preload: false}).then(
  ({violations}) => violations.flatMap(({id, nodes}) => nodes.map(({html}) => [id, html])))"""


def assert_accessible(page):
    page.evaluate(f"{Axe().axe_script};0")
    violations = page.evaluate(RUN_AXE)
    assert violations == [], (page.url, violations)


STICKING_OUT = """[...document.querySelectorAll("body *")]
  .filter((each) => each.getBoundingClientRect().right > document.documentElement.clientWidth)
  .map((each) => each.cloneNode().outerHTML).slice(0, 5)"""


def assert_fits_the_width(page):
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"{page.url} is {width} px wide: {page.evaluate(STICKING_OUT)}"


class LessonPage:
    def __init__(self, page, attempt_id):
        self.page, self.attempt_id = page, attempt_id
        self.field = page.locator("kmeans-plot .field, painted-photo, digit-rows")
        self.handles = page.locator("kmeans-plot .handle")
        self.sliders = page.locator("[data-axis]")
        self.marker = page.locator("kmeans-plot .marker")
        self.dialog = page.locator("#reveal-dialog")

    def open(self, step):
        self.page.goto(reverse("lesson-step", args=[self.attempt_id, step]))
        return self

    def in_another_tab(self):
        return LessonPage(self.page.context.new_page(), self.attempt_id)

    # What the server holds

    @property
    def attempt(self):
        return Attempt.objects.get(pk=self.attempt_id)

    @property
    def stored(self):
        return list(self.attempt.positions.order_by("number"))

    def sample(self, step):
        attempt = self.attempt
        return attempt.dataset_in_use(attempt.exercises.step(step)).sample

    # What the page shows

    def button(self, source):
        return self.page.locator(f"[data-source={source}]")

    def figure(self, name):
        return self.page.locator(f"[data-show={name}]").first

    def when(self, condition):
        return self.page.locator(f"[data-when={condition}]").first

    def _drawn(self, selector):
        next_frame(self.page)
        return self.page.locator(selector).evaluate("element => element.state")

    @property
    def points(self):
        return self._drawn("kmeans-plot")["points"]

    @property
    def centers(self):
        return self._drawn("kmeans-plot")["centers"]

    @property
    def places(self):
        """Of every handle."""
        state = self._drawn("kmeans-plot")
        return [*state["centers"], *filter(None, [state.get("extra")])]

    @property
    def chart(self):
        return [sample["error"] for sample in self._drawn("error-chart")["samples"]]

    def is_at(self, *places, within=0.04):
        """Allows for a pointer landing on whole pixels."""
        pairs = zip(self.centers, places, strict=True)
        return all(abs(a - b) <= within for center, place in pairs for a, b in zip(center, place, strict=True))

    def expect_met(self, *goals):
        for goal in goals:
            expect(self.page.locator(f".met[data-goal={goal}]")).to_be_attached()

    def wait_until_saved(self):
        """And until the result of a button has been drawn."""
        next_frame(self.page)
        expect(self.when("saved")).to_be_visible()
        expect(self.button("first-data")).to_be_enabled()

    # What the learner does. Only `press` waits for the server.

    def pixels(self, *places):
        """Brings the plot into view, and gives the places on the screen."""
        self.field.evaluate("field => field.scrollIntoView({block: 'nearest'})")
        box = self.field.bounding_box()
        return [(box["x"] + box["width"] * x / 10, box["y"] + box["height"] * (1 - y / 10)) for x, y in places]

    def drag(self, place, index=0, *, let_go=True):
        start, end = self.pixels(self.places[index], place)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        if let_go:
            self.page.mouse.up()

    def touch_drag(self, place, index=0):
        self.swipe(*self.pixels(self.places[index], place))

    def swipe(self, start, end, steps=4):
        """One finger, between two places on the screen. It rests before lifting: a fling would eat the next tap."""
        began = time.time() - 0.5
        for step in range(steps + 1):
            x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
            self._touch("touchMove" if step else "touchStart", began + step * 0.02, {"x": x, "y": y})
        self._touch("touchEnd", time.time())

    def tap(self, place):
        """With a finger on a phone, and otherwise with the mouse."""
        (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(*self.pixels(place)[0])

    def take_colour(self, across, down):
        """From 0 to 1 in the painted photo."""
        canvas = self.page.locator("painted-photo[data-shows] .painted canvas")
        box = canvas.bounding_box()
        (canvas.tap if self.has_touch else canvas.click)(
            position={"x": across * box["width"], "y": down * box["height"]}
        )

    def open_more(self):
        if self.page.get_attribute("#more", "open") is None:
            self.activate(self.page.locator("#more summary"))
        return self

    def turn_to(self, task):
        self.activate(self.page.locator("#open-conclusion" if task == "conclusion" else f"#to-{task}"))
        return self

    def activate(self, control):
        (control.tap if self.has_touch else control.click)()

    def tab_to(self, control):
        for _ in range(40):
            ahead = control.evaluate(
                "control => control.matches(':focus') ? null"
                " : !(control.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING)"
            )
            if ahead is None:
                return
            self.page.keyboard.press("Tab" if ahead else "Shift+Tab")
        raise AssertionError(f"Tab does not reach {control}")

    def press(self, source):
        if not self.button(source).is_visible():
            self.open_more()
        self.activate(self.button(source))
        if source == "new-data" and self.page.locator("#new-data-dialog").count():
            self.activate(self.page.locator("#new-data-dialog [value=yes]"))
            expect(self.page.locator("#new-data-dialog")).to_be_hidden()
            next_frame(self.page)
        self.wait_until_saved()

    def reveal_early(self):
        self.activate(self.button("centroid"))
        self.activate(self.dialog.locator("[value=yes]"))
        expect(self.marker).to_be_visible()
        self.wait_until_saved()

    def unfold_everything(self):
        self.page.evaluate("for (const details of document.querySelectorAll('details')) details.open = true")

    @cached_property
    def has_touch(self):
        return self.page.evaluate("navigator.maxTouchPoints > 0")

    @cached_property
    def _devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def _touch(self, kind, when, *fingers):
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "timestamp": when, "touchPoints": list(fingers)})
