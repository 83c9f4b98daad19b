import pytest
from django.urls import reverse
from playwright.sync_api import expect

from lessons.attempts.models import Attempt
from tests.browser.pages import LessonPage, assert_accessible, assert_fits_the_width


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).first.click()


def write(scope, passage, english, japanese):
    group = scope.get_by_role("group", name=passage)
    group.get_by_label("English").fill(english)
    group.get_by_label("日本語").fill(japanese)


def test_an_admin_writes_a_lesson_and_a_student_completes_it(visit, admin, teacher, owner, classroom):
    page = visit(admin, reverse("admin:content_lesson_changelist"))
    page.get_by_role("link", name="New lesson").click()
    page.get_by_label("Title (English)").fill("Corners")
    page.get_by_label("Title (日本語)").fill("四隅")
    page.get_by_label("Short name").fill("corners")
    press(page, "Create a draft")

    page.get_by_role("link", name="A new step").click()
    write(page, "Introduction", "The error is $d^2$, **added up**.", "誤差は $d^2$ の**合計**です。")
    page.get_by_label("Kind of data").select_option("separate-groups")
    page.get_by_label("Data points in each group").locator("visible=true").fill("12")
    page.get_by_label("Kind of goal").select_option("inside-box")
    press(page, "Add a goal")
    goal = page.locator("details[open]")
    for name, number in {"x_0": 1, "x_1": 3, "y_0": 1, "y_1": 3}.items():
        goal.locator(f"[name$='-{name}']").fill(str(number))
    write(goal, "Label", "In the corner", "隅に置いた")
    write(goal, "What to do", "Go to the lower left.", "")
    press(page, "Save and go back")

    press(page, "Publish")
    page.get_by_role("link", name="What to do › 日本語").click()
    expect(page.locator("textarea:focus")).to_have_value("")
    page.keyboard.insert_text("左下に置きましょう。")
    press(page, "Save and preview")
    expect(page.locator("main math").first).to_be_visible()
    preview = LessonPage(page, Attempt.objects.get().pk)
    preview.drag((2, 2))
    preview.expect_met("inside-box-1")
    page.go_back()
    press(page, "Save and go back")
    press(page, "Publish")
    expect(page.get_by_text("The lesson is published.")).to_be_visible()

    page = visit(teacher, reverse("assign", args=[classroom.pk]))
    page.get_by_label("Lesson", exact=True).select_option(label="Corners")
    with page.expect_navigation():
        page.locator("main form button").first.click()

    page = visit(owner, "/")
    with page.expect_navigation():
        page.locator("main form button").first.click()
    lesson = LessonPage(page, Attempt.objects.get(member__user=owner).pk)
    expect(page.get_by_role("heading", name="Corners")).to_be_visible()
    assert len(lesson.points) == 24
    lesson.drag((2, 2))
    lesson.press("centroid")
    lesson.expect_met("checked", "inside-box-1")
    assert lesson.attempt.summary.score == 1


@pytest.mark.parametrize("options", [{}, {"language": "ja", "phone": True, "dark": True}], ids=["laptop", "phone"])
def test_the_editor_is_accessible_and_fits(visit, admin, lesson, options):
    page = visit(admin, reverse("admin:lesson-step", args=[lesson.pk, "one-group"]), **options)
    with page.expect_navigation():
        page.locator("[value='add questions']").click()
    page.evaluate("for (const details of document.querySelectorAll('details')) details.open = true")
    assert_accessible(page)
    assert_fits_the_width(page)
