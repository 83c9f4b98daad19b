"""A room of guests arrives together, from one address."""

import json
import re
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

from lessons.classes.assigning import assign_lesson
from lessons.classes.managing import create_classroom
from lessons.classes.models import Assignment
from tests.benchmarks.load import summarise
from tests.server import Browser


def guests_arrive(stage):
    """From the address in the QR code, by way of the lesson's page, to a saved move. Static files are left out."""
    demo = Assignment.objects.get(pk=stage.assignment)
    classroom = create_classroom(teacher=demo.classroom.members.staff().first().user, name="Guests", time_zone="UTC")
    classroom.allows_guests = True
    classroom.save()
    assign_lesson(classroom=classroom, lesson=demo.lesson)
    link = f"/join/{classroom.join_code}/"
    count, began = len(stage.demo["simulated"]), time.perf_counter()

    def arrive(number):
        guest = Browser(stage.port)
        assert guest.get(link).status == 200
        lesson = guest.submit(link, name=f"Guest {number}", form_id=secrets.token_hex(16)).headers["Location"]
        step = re.search(r'<script id="step"[^>]*>(.*?)</script>', guest.get(lesson).body.decode())[1]
        guest.attempt, guest.positions = {"steps": [json.loads(step)]}, f"{lesson[1:]}positions/"
        assert guest.save(guest.position(Random(number))).status == 200
        return time.perf_counter() - began

    with ThreadPoolExecutor(count) as pool:
        taken = list(pool.map(arrive, range(count)))
    return {"guests_arrive": summarise(taken) | {"last_seconds": round(max(taken), 1)}}
