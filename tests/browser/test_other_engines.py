"""The first lesson, from signing in to the last goal, in the engines that are not Chromium."""

import pytest
from django.urls import reverse
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import element_to_be_clickable, visibility_of_element_located
from selenium.webdriver.support.wait import WebDriverWait

from lessons.attempts.starting import start_or_resume
from tests.browser.engines import firefox, webkit
from tests.browser.pages import PATIENCE_MS
from tests.cast import PASSWORD

CENTER = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"


class Learner:
    """Keeps a list of what was done, and waits for each thing to be stored."""

    def __init__(self, driver, origin, attempt):
        self.driver, self.origin, self.attempt, self.done = driver, origin, attempt, []
        self.wait = WebDriverWait(driver, PATIENCE_MS / 1000, 0.05, [StaleElementReferenceException])

    def see(self, selector):
        return self.wait.until(visibility_of_element_located((By.CSS_SELECTOR, selector)), selector)

    def click(self, selector):
        control = self.wait.until(element_to_be_clickable((By.CSS_SELECTOR, selector)), selector)
        self.driver.execute_script(CENTER, control)
        control.click()

    def sign_in(self, user):
        self.driver.get(self.origin)
        self.see("[name=username]").send_keys(user.username)
        self.see("[name=password]").send_keys(PASSWORD)
        self.click("form:has([name=password]) button")
        self.see(".who")

    def open(self, key):
        self.step = key
        self.driver.get(self.origin + reverse("lesson-step", args=[self.attempt.pk, key]))
        self.attempt.refresh_from_db()
        return self.attempt.dataset_in_use(self.attempt.exercises.step(key)).sample

    def drag(self, place, index=0):
        field = self.see("kmeans-plot .field")
        self.driver.execute_script(CENTER, field)
        handle = self.driver.find_elements(By.CSS_SELECTOR, "kmeans-plot .handle")[index]
        box = self.driver.execute_script("return arguments[0].getBoundingClientRect().toJSON()", field)
        across, down = round(box["width"] * (place[0] / 10 - 0.5)), round(box["height"] * (0.5 - place[1] / 10))
        mouse = ActionChains(self.driver, duration=50)
        mouse.click_and_hold(handle).move_to_element_with_offset(field, across, down).release().perform()
        # The pointer lands on whole pixels.
        assert self._stored("drag").centers[index] == pytest.approx(place, abs=0.06)

    def press(self):
        self.click("[data-source=centroid]:not([aria-disabled=true])")
        centers = self._stored("centroid").centers
        # The next drag must find the handle where the reply has put it.
        self.wait.until(lambda driver: self._drawn() == centers, "The page never showed the centroids.")
        return centers

    def answer(self, key, option):
        form = f"form.ask[data-question={key}]"
        self.click(f"#to-{key}")
        self.click(f"{form} [name=reply][value='{option}']")
        self.click(f"{form} .send")
        return self.see(f"{form} .verdict .note").text

    def expect_met(self, *goals):
        for goal in goals:
            self.see(f".met[data-goal={goal}]")

    def _drawn(self):
        return self.driver.execute_script("return document.querySelector('kmeans-plot').state.centers")

    def _stored(self, source):
        self.done.append((self.step, source))
        self.wait.until(lambda _: self.attempt.positions.count() >= len(self.done), f"The {source} was not stored.")
        self.see("[data-when=saved]")
        return self.attempt.positions.latest("number")


@pytest.fixture(params=[firefox, webkit])
def learner(request, live_server, transactional_db, owner, assignment):
    with request.param() as driver:
        driver.set_window_size(1280, 900)
        yield Learner(driver, live_server.url, start_or_resume(assignment=assignment, member=owner.memberships.get()))


@pytest.mark.thorough
def test_the_first_lesson_can_be_finished(learner, owner):
    learner.sign_in(owner)
    x, y = learner.open("one-group").centroid
    learner.drag((9, 1.2))
    learner.drag((x, y))
    learner.expect_met("explored", "found")
    assert learner.press() == [pytest.approx([x, y])]
    learner.drag((x + 1, y))
    learner.expect_met("checked")
    assert learner.answer("least", 1).startswith("That's right.")

    left, right = learner.open("two-groups").group_means
    for place in [(2.6, 4.7), right, (5.5, 4.3)]:
        learner.drag(place)
    learner.press()
    learner.expect_met("both-sides", "between", "checked")

    learner.open("two-points")
    learner.drag(left, 0)
    learner.drag(right, 1)
    learner.drag((right[0] - 0.9, right[1] + 0.3), 0)
    learner.expect_met("one-each", "handover")
    assert [learner.press() for _ in range(4)][-1] == [pytest.approx(left), pytest.approx(right)]
    learner.expect_met("settled")

    attempt = learner.attempt
    attempt.refresh_from_db()
    assert list(attempt.positions.order_by("number").values_list("step", "source")) == learner.done
    assert list(attempt.answers.values_list("question", "reply", "is_right")) == [("one-group/least", "positive", True)]
    assert (len(attempt.summary.goals), attempt.summary.score) == (9, 1)
