import pytest
from django.urls import reverse
from playwright.sync_api import expect

from lessons.accounts.models import Role
from lessons.attempts.models import Attempt
from lessons.attempts.starting import start_or_resume
from lessons.content.models import Lesson
from tests.browser.pages import LessonPage, assert_accessible, assert_fits_the_width
from tests.cast import enrol, make_user


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).first.click()


def turn_to(page, section):
    page.locator(".step-editor nav").get_by_role("link", name=section).click()
    return page.locator(".sections > section:visible")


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
    expect(page.locator("#preview strong")).to_have_text("合計")
    turn_to(page, "Data")
    page.get_by_label("Kind of data").select_option("separate-groups")
    page.get_by_label("Data points in each group").locator("visible=true").fill("12")
    turn_to(page, "Add a goal")
    page.get_by_label("Kind of goal").select_option("inside-box")
    press(page, "Add a goal")
    goal = page.locator(".sections > section:visible")
    for name, number in {"x_0": 1, "x_1": 3, "y_0": 1, "y_1": 3}.items():
        goal.locator(f"[name$='-{name}']").fill(str(number))
    write(goal, "Label", "In the corner", "隅に置いた")
    write(goal, "What to do", "", "")
    press(page, "Save and go back")

    press(page, "Publish")
    page.get_by_role("link", name="What to do › English").click()
    expect(page.locator("textarea:focus")).to_have_value("")
    page.keyboard.insert_text("Go to the lower left.")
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
    page.locator(".entry", has_text="Corners").get_by_role("link", name="Assign").click()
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
@pytest.mark.thorough
def test_the_editor_is_accessible_and_fits(visit, admin, lesson, options):
    page = visit(admin, reverse("admin:lesson-step", args=[lesson.pk, "one-group"]), **options)
    page.click("[href='#add-to-questions']")
    with page.expect_navigation():
        page.locator("[value='add questions']").click()
    for link in page.locator(".step-editor nav a").all():
        link.click()
        expect(page.locator(".sections > section:visible")).to_have_count(1)
        assert_accessible(page)
        assert_fits_the_width(page)


def test_a_step_with_no_plot_is_written_and_taken(visit, admin, lesson):
    page = visit(admin, reverse("admin:content_lesson_change", args=[lesson.pk]))
    page.select_option("[name=kind]", "discussion")
    with page.expect_navigation():
        page.click("[value=add]")
    turn_to(page, "Add a question").get_by_label("Kind of question").select_option("written")
    press(page, "Add a question")
    press(page, "Save and preview")
    expect(page.locator("kmeans-plot")).to_have_count(0)
    page.get_by_role("textbox").fill("Because.")
    page.get_by_role("button", name="Answer").click()
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("link", name="See your results")).to_be_visible()
    assert_accessible(page)


@pytest.mark.thorough
def test_two_admins_and_a_class_on_three_versions(visit, admin, teacher, assignment, classroom):
    lesson = assignment.lesson_id
    step, overview = (
        reverse("admin:lesson-step", args=[lesson, "one-group"]),
        reverse("admin:content_lesson_change", args=[lesson]),
    )
    first, second = visit(admin, step), visit(make_user("second", Role.ADMIN), step)

    def box(page, passage, language="English"):
        turn_to(page, "Conclusion" if passage == "Conclusion" else "Opening text")
        return page.get_by_role("group", name=passage).first.get_by_label(language)

    def publish(page):
        page.goto(overview)
        expect(page.get_by_text("What publishing will change")).to_be_visible()
        assert_accessible(page)
        press(page, "Publish")
        expect(page.get_by_text("The lesson is published.")).to_be_visible()

    def student_answers(name, option):
        attempt = start_or_resume(assignment=assignment, member=enrol(classroom, make_user(name)))
        work = LessonPage(visit(attempt.member.user), attempt.pk).open("one-group")
        work.drag(work.sample("one-group").centroid)
        work.page.locator("#tasks button").nth(-2).click()
        work.page.locator(".options input").nth(option).check()
        work.page.click(".ask .send")
        expect(work.page.locator(".verdict .note")).to_be_visible()
        work.wait_until_saved()

    student_answers("aoi", 0)

    # One previews, the other rewrites the introduction, and the first goes Back and saves.
    box(first, "Heading").fill("The first's heading")
    press(first, "Save and preview")
    box(second, "Introduction").fill("The second's introduction")
    box(second, "Conclusion").fill("The second's conclusion")
    press(second, "Save the draft")
    first.go_back()
    box(first, "Name of the step").fill("The first's name")
    press(first, "Save the draft")

    # Both change one field.
    box(first, "Conclusion").fill("The first's conclusion")
    box(second, "Conclusion").fill("The second's better conclusion")
    press(second, "Save the draft")
    press(first, "Save the draft")
    expect(first.locator(".clashes")).to_contain_text("The second's better conclusion")
    expect(first.locator(".clashes .note")).to_be_in_viewport()
    assert_accessible(first)
    # After Back the page no longer shows the other's text, so saving has to show it again.
    first.on("dialog", lambda dialog: dialog.accept())
    first.go_back()
    expect(box(first, "Conclusion")).to_have_value("The first's conclusion")
    press(first, "Save the draft")
    expect(first.locator(".clashes")).to_contain_text("The second's better conclusion")
    box(first, "Conclusion").fill("The first's conclusion. The second's better conclusion")

    # The question is replaced by another with the same settings.
    first.click("[href='#questions.least']")
    with first.expect_navigation():
        first.locator("[value='remove questions 0']").click()
    turn_to(first, "Add a question")
    press(first, "Add a question")
    for empty in first.locator(".sections textarea[lang=en]:visible").all():
        empty.fill("New words")
    press(first, "Save the draft")
    publish(first)
    student_answers("ren", 1)

    second.goto(overview)
    with second.expect_navigation():
        second.locator("[value='add']").click()
    second.goto(overview)
    for _ in range(3):
        with second.expect_navigation():
            second.locator("[value='up step-1']").click()
    publish(second)
    student_answers("yui", 1)

    english = Lesson.objects.get().published_edition().prose["en"]
    assert [english[f"one-group.{name}"] for name in ("question", "name", "setup", "conclusion")] == [
        "The first's heading",
        "The first's name",
        "The second's introduction",
        "The first's conclusion. The second's better conclusion",
    ]
    assert Attempt.objects.filter(assignment=assignment).values("version").distinct().count() == 3
    page = visit(teacher, reverse("picture", args=[assignment.pk]))
    new_step, old_step = page.locator("section.card").nth(0), page.locator("section.card").nth(1)
    expect(new_step.locator("td.figure")).to_have_text(["0 / 1"])
    expect(old_step.get_by_role("row", name="Found the best place")).to_contain_text("3 / 3")
    new, old = (
        spread.get_by_role("table", name="First answers").locator("td.figure")
        for spread in old_step.locator(".spread").all()
    )
    expect(new).to_have_text(["0 / 2", "2 / 2"])
    expect(old).to_have_text(["1 / 1", "0 / 1", "0 / 1"])
    page.goto(reverse("live", args=[assignment.pk]))
    expect(page.locator("#wall small")).to_have_text(["Step 2"] * 3)
