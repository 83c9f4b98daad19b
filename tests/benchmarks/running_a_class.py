import html
import re
import time
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.load import time_calls
from tests.server import Browser


def signing_in(stage):
    """One sign-in at a time, then the whole class at once."""
    names, password = stage.demo["simulated"], stage.demo["password"]
    guests = [Browser(stage.port) for _ in range(34)]
    for guest in guests:
        guest.get("/accounts/login/")

    def one():
        assert guests.pop().submit("/accounts/login/", username=names[0], password=password).status == 302

    figures, began = time_calls(one), time.perf_counter()
    with ThreadPoolExecutor(32) as pool:
        assert all(pool.map(lambda name: stage.signed_in(name).get("/").status == 200, names))
    return {"sign_in": figures, "whole_class_signs_in": {"n": len(names), "seconds": since(began)}}


def rosters(stage):
    """Preview, import and the page of slips, for a pasted roster."""
    figures, teacher = {}, stage.teacher
    for count in (300, 3000):
        url = teacher.submit("/classes/new/", name="Roster", time_zone="UTC").headers["Location"]
        text, began = roster_text(count), time.perf_counter()
        teacher.submit(f"{url}roster/import/", students=previewed(teacher, url, text))
        imported = since(began)
        assert teacher.get(f"{url}slips/").body.count(b'class="slip"') == count
        figures[f"roster_of_{count}"] = {"import_seconds": imported, "with_slips_seconds": since(began)}
    return figures


def roster_text(count):
    return "学籍番号\t氏名\t組\n" + "\n".join(f"{n:05}\t模擬 {n}\t{n % 8}" for n in range(count))


def previewed(teacher, class_url, text):
    page = teacher.submit(f"{class_url}roster/", pasted=text).body.decode()
    return html.unescape(re.search(r'name="students" value="([^"]+)', page)[1])


def since(began):
    return round(time.perf_counter() - began, 2)
