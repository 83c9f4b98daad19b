import math
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from lessons.classes.assigning import assign_lesson
from lessons.classes.models import Assignment
from lessons.content.models import Lesson
from tests.browser.chromium import QUIET_FLAGS, find_chromium
from tests.server import HOST, Server
from tests.site.nginx import BEHIND_A_PROXY, Nginx

COUNT_FRAMES = """() => {
  const times = (window.frameTimes = []);
  const tick = (time) => { times.push(time); if (times === frameTimes) requestAnimationFrame(tick); };
  requestAnimationFrame(tick);
}"""


def open_page(playwright, person):
    site = f"http://{HOST}:{person.port}"
    browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_FLAGS)
    screen = {"width": 1366, "height": 768}
    # The benchmark's nginx signs its own certificate.
    page = browser.new_page(base_url=site, locale="ja", viewport=screen, ignore_https_errors=True)
    page.context.add_cookies([{"name": name, "value": value, "url": site} for name, value in person.cookies.items()])
    return page


def lesson_page(stage):
    """What a first visit transfers, and the frame rate of a drag with the processor slowed four times."""
    student = stage.signed_in(stage.demo["student"]).start_lesson()
    with sync_playwright() as playwright:
        page = open_page(playwright, student)
        devtools, sizes = page.context.new_cdp_session(page), []
        devtools.send("Network.enable")
        devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        page.goto(student.attempt["url"], wait_until="networkidle")
        figures = {"first_visit": {"kb": round(sum(sizes) / 1000, 1), "requests": len(sizes)}}

        page.goto(f"{student.attempt['url']}steps/two-points/")
        figures["drag"] = drag_in_circles(page)
        page.reload()
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        return figures | {"drag_slowed": drag_in_circles(page)}


TIME_TO_A_HANDLE = """async () => {
  while (!document.querySelector(".handle")) await new Promise((resolve) => setTimeout(resolve, 10));
  return performance.now();
}"""


def slow_first_visit(stage):
    """Until the plot can be dragged, at 150 ms, 1.6 Mbit/s and a quarter of the processor, with nothing cached."""
    student = stage.signed_in(stage.demo["student"]).start_lesson()
    with sync_playwright() as playwright, TemporaryDirectory() as scratch:
        page, url = open_page(playwright, student), student.attempt["url"]
        figures = {"slow_first_visit": slow_visits(page, url), "after_the_course_page": slow_visits(page, url, "/")}
        proxied = Server(stage.server.folder, **stage.server.extra, **BEHIND_A_PROXY | {"ALLOWED_HOSTS": HOST})
        with proxied, Nginx(Path(scratch), proxied.port) as nginx:
            return figures | {"through_nginx": slow_visits(page, f"https://{HOST}:{nginx.port}{url}")}


def slow_visits(page, url, before="about:blank"):
    devtools, times = page.context.new_cdp_session(page), []
    slow = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", slow)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    for _visit in range(5):
        devtools.send("Network.clearBrowserCache")
        page.goto(before, wait_until="networkidle")
        page.goto(url, wait_until="commit")
        times.append(page.evaluate(TIME_TO_A_HANDLE))
    devtools.detach()
    return {"median_ms": round(median(times)), "worst_ms": round(max(times))}


# From the press to the first frame that shows a palette of that size.
TIME_K = """async (button) => {
  const began = performance.now();
  button.click();
  do await new Promise(requestAnimationFrame);
  while (document.querySelector(".palette").childElementCount !== Number(button.textContent));
  await new Promise(requestAnimationFrame);
  return performance.now() - began;
}"""


def photo_page(stage):
    """Dragging a colour and changing k, at full speed and with the processor slowed four times."""
    classroom = Assignment.objects.get(pk=stage.assignment).classroom
    assignment = assign_lesson(classroom=classroom, lesson=Lesson.objects.get(slug="colours"))
    student = stage.signed_in(stage.demo["student"])
    url = student.start_lesson(assignment.pk).attempt["url"]
    with sync_playwright() as playwright:
        page, figures = open_page(playwright, student), {}
        devtools = page.context.new_cdp_session(page)
        for rate, ending in ((1, ""), (4, "_slowed")):
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": rate})
            page.goto(f"{url}steps/palette/", wait_until="networkidle")
            figures[f"drag{ending}"] = drag_in_circles(page, ".painted canvas", ".painted canvas")
            page.goto(f"{url}steps/lost/", wait_until="networkidle")
            times = []
            for k in (2, 8, 3, 7, 4, 6, 1, 5):
                times.append(page.locator(".ks button").nth(k - 1).evaluate(TIME_K))
                page.wait_for_timeout(500)
            figures[f"change_k{ending}"] = {"median_ms": round(median(times)), "worst_ms": round(max(times))}
        return figures


def drag_in_circles(page, handle='[data-center="0"]', field="kmeans-plot .field", *, pressing=True):
    page.locator(handle).hover()
    box = page.locator(field).bounding_box()
    if pressing:
        page.mouse.down()
    page.evaluate(COUNT_FRAMES)
    for turn in range(300):
        x, y = 0.5 + 0.3 * math.cos(turn / 12), 0.5 + 0.3 * math.sin(turn / 12)
        page.mouse.move(box["x"] + box["width"] * x, box["y"] + box["height"] * y)
    times = page.evaluate("frameTimes")
    if pressing:
        page.mouse.up()
    dropped = sum(later - earlier > 25 for earlier, later in pairwise(times))
    return {"fps": round((len(times) - 1) * 1000 / (times[-1] - times[0]), 1), "frames": len(times), "late": dropped}
