import numpy as np
from playwright.sync_api import expect

from lessons.attempts.resuming import StepState
from lessons.clustering.generators.pictures import COLUMNS, ROWS
from lessons.exercises import acting
from lessons.exercises.questions import Choice, Misfit, Numeric, Prediction


class Hand:
    """What tests/course.py asks of a student, done on the page."""

    def __init__(self, lesson, step):
        self.lesson, self.step, self.random = lesson, step, np.random.default_rng(0)

    def __getattr__(self, name):
        state = StepState(self.lesson.attempt, self.step)
        return state.dataset.sample if name == "sample" else getattr(state, name)

    def drag(self, target, *, index=0, miss=0):
        place = np.clip(target + self.random.normal(0, miss, 2), 0, 10).tolist()
        (self.lesson.touch_drag if self.lesson.has_touch else self.lesson.drag)(place, index)
        self.lesson.wait_until_saved()

    def drag_all(self, targets, *, miss=0):
        for index, target in enumerate(targets):
            self.drag(target, index=index, miss=miss)

    def pick(self, rows):
        for index, row in enumerate(rows):
            self.choose(f"[data-center='{index}']")
            if self.step.kind == "gallery":
                self.choose(f"[data-point='{row}']")
            else:
                self.lesson.take_colour((row % COLUMNS + 0.5) / COLUMNS, (row // COLUMNS + 0.5) / ROWS)
                self.lesson.wait_until_saved()

    def drag_outlier(self, target):
        self.drag(target, index=len(self.centers))

    def press(self, source="centroid", *, times=1):
        for _ in range(times):
            self.lesson.press(source)

    def choose(self, selector):
        self.lesson.activate(self.lesson.page.locator(selector))
        self.lesson.wait_until_saved()

    def choose_k(self, *ks):
        for k in ks:
            self.choose(f"[data-k='{k}']")

    def choose_unit(self, key):
        self.choose(f"[data-unit={key}]")

    def iterate(self):
        while True:
            self.press()
            if self.setting.assigned_to:
                self.press("assign")
            if acting.updated(self.sample, self.centers) == self.centers:
                return

    def step_back(self):
        self.press("back", times=2)

    def answer(self, question):
        lesson, own = self.lesson, self.lesson.attempt.own_work(self.step.key, question)
        form = lesson.page.locator(f"#task-{question.key}")
        if isinstance(question, Choice):
            lesson.activate(form.get_by_role("radio").nth(question.options.index(question.right)))
        elif isinstance(question, Prediction):
            lesson.tap(question.target(own))
        elif isinstance(question, Misfit):
            form.locator("[name=reply]").fill("india")
        else:
            reply = f"{question.right_values(own)[0]:.2f}" if isinstance(question, Numeric) else "In my own words."
            form.locator("[name=reply]").fill(reply)
        lesson.activate(form.locator(".send"))
        expect(form.locator(".verdict .success")).to_be_visible()
