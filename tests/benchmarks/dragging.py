import math
from itertools import pairwise

from playwright.sync_api import sync_playwright

from tests.browser.chromium import QUIET_FLAGS, find_chromium
from tests.server import HOST

COUNT_FRAMES = """() => {
  window.frameTimes = [];
  const tick = (time) => { frameTimes.push(time); requestAnimationFrame(tick); };
  requestAnimationFrame(tick);
}"""


def open_page(playwright, person):
    site = f"http://{HOST}:{person.port}"
    browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_FLAGS)
    page = browser.new_page(base_url=site, locale="ja", viewport={"width": 1366, "height": 768})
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


def drag_in_circles(page):
    page.locator('[data-center="0"]').hover()
    box = page.locator("kmeans-plot .field").bounding_box()
    page.mouse.down()
    page.evaluate(COUNT_FRAMES)
    for turn in range(300):
        x, y = 0.5 + 0.3 * math.cos(turn / 12), 0.5 + 0.3 * math.sin(turn / 12)
        page.mouse.move(box["x"] + box["width"] * x, box["y"] + box["height"] * y)
    times = page.evaluate("frameTimes")
    page.mouse.up()
    dropped = sum(later - earlier > 25 for earlier, later in pairwise(times))
    return {"fps": round((len(times) - 1) * 1000 / (times[-1] - times[0]), 1), "frames": len(times), "late": dropped}
