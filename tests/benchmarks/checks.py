"""A whole class at a graded check."""

import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

from django.urls import reverse

from lessons.attempts.marking import set_marking
from lessons.attempts.models import Answer, Attempt
from lessons.classes.models import Assignment
from tests.benchmarks.load import summarise, time_calls
from tests.benchmarks.watching import fetcher

BELL_SECONDS, WORKING_SECONDS = 10, 60
COMPRESSED = {"Accept-Encoding": "gzip"}


def graded_check(stage):
    """Everyone opens it within 10 seconds, answers every item within 60, and hands in within 10."""
    check = Assignment.objects.get(lesson__slug="check-after", classroom=stage.demo["class"])
    check.attempts.all().delete()
    set_marking(assignment=check, is_on=False)  # or full marks would need the written answer too
    with ThreadPoolExecutor(4) as pool:
        students = list(pool.map(stage.signed_in, stage.demo["simulated"]))

    def at_once(seconds, errands):
        """Each errand is timed from the moment at which it was due."""
        random, began = Random(), time.perf_counter()

        def run(due, errand):
            time.sleep(max(0, due - time.perf_counter()))
            errand()
            return time.perf_counter() - due

        timetable = sorted(
            ((began + random.uniform(0, seconds), errand) for errand in errands), key=lambda each: each[0]
        )
        with ThreadPoolExecutor(100) as pool:
            return summarise(list(pool.map(run, *zip(*timetable, strict=True))))

    def press(student, url):
        """And load the page that it leads to."""

        def errand():
            student.page = student.submit(url()).headers["Location"]
            fetcher(student, student.page, **COMPRESSED)()

        return errand

    figures = {
        "check_open": at_once(
            BELL_SECONDS, [press(each, lambda: reverse("start", args=[check.pk])) for each in students]
        )
    }
    attempts = {attempt.get_absolute_url(): attempt for attempt in check.attempts.all()}

    def answer(student, id, variant):
        """And fetch the feedback, as the page does."""
        body = {"step": id.partition("/")[0], "question": "item", "reply": variant.right}

        def errand():
            student.api(f"attempts/{attempts[student.page].pk}/answers/", body)
            fetcher(student, student.page, **{"HX-Request": "true"})()

        return errand

    answers = [answer(each, *pair) for each in students for pair in attempts[each.page].variants.items()]
    figures["check_answer"] = at_once(WORKING_SECONDS, answers)
    figures["check_answer"]["lost"] = len(answers) - Answer.objects.counted().filter(attempt__assignment=check).count()
    handing_in = [press(each, lambda each=each: f"{each.page}hand-in/") for each in students]
    figures["check_hand_in"] = at_once(BELL_SECONDS, handing_in)
    done = Attempt.objects.filter(assignment=check).exclude(handed_in_at=None)
    figures["check_hand_in"]["lost"] = len(students) - sum(attempt.summary.score == 1 for attempt in done)
    for name in ("concepts", "grid"):
        figures[f"check_{name}"] = time_calls(fetcher(stage.teacher, reverse(name, args=[check.pk]), **COMPRESSED))
    return figures
