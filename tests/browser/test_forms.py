"""What is typed into a form outlasts a lapse, a cut network and a refusal."""

from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from lessons.classes.models import Assignment, Classroom
from tests.browser.pages import sign_in, slow_down, until
from tests.cast import client_for
from tests.posting.scene import every_page

TEXT = ":is(textarea, input[type=text], input[type=number], input[name]:not([type])):not([readonly]):visible"
BUTTON = ":is(button:not([type=button]), [type=submit]):visible"
ERRORS = ":is(.field-errors, .errorlist, main .note.error, .messagelist .error):visible"


def each_text_field(visit, pages):
    """The first one of every form, with its page open."""
    browsers, seen = {}, set()
    for user, url in pages:
        reply = client_for(user).get(url, follow=True)
        if reply.streaming or reply.status_code != 200 or (path := reply.request["PATH_INFO"]) in seen:
            continue
        seen.add(path)
        if "html" not in reply["Content-Type"] or not ("<textarea" in reply.text or 'type="text"' in reply.text):
            continue
        if user not in browsers:
            browsers[user] = visit(user, phone=True)
            browsers[user].on("dialog", lambda dialog: dialog.accept())
        page = browsers[user]
        page.goto(path)
        forms = page.locator("form[method=post]:not(.ask)").filter(has=page.locator(TEXT))
        for index in range(forms.count()):
            page.goto(reverse("healthz"))
            page.evaluate("sessionStorage.clear()")
            page.goto(path)
            yield user, page, forms.nth(index), forms.nth(index).locator(TEXT).first


def press(form):
    """Past the browser's own checks, which would keep a half-filled form from being sent."""
    form.evaluate("form => { form.noValidate = true }")
    form.locator(BUTTON).first.evaluate("button => button.click()")


@pytest.mark.thorough
def test_every_form_comes_back_with_its_text_after_a_lapse(visit, student, teacher, admin):
    tried = set()
    pages = [(user, url) for user, url in every_page(student, teacher, admin) if user and "/login/" not in url]
    for user, page, form, field in each_text_field(visit, pages):
        address = page.url
        field.fill("42")
        Session.objects.filter(pk__in=[cookie["value"] for cookie in page.context.cookies()]).delete()
        press(form)
        page.wait_for_url(lambda url: "/login/?next=" in url)
        sign_in(page, user)
        assert page.url == address
        expect(field, address).to_have_value("42")
        expect(field, address).to_be_in_viewport()
        with page.expect_navigation():
            page.get_by_role("button", name="Discard it").click()
        expect(field, address).not_to_have_value("42")
        tried.add(address.split("/", 3)[3])
    assert {"lab/", f"attempts/{student.id}/replay/", "admin/accounts/user/add/"} < tried


@pytest.mark.thorough
def test_every_refused_form_shows_why_in_view_and_keeps_its_text(visit, student, teacher, admin):
    tried = set()
    for _user, page, form, field in each_text_field(visit, every_page(student, teacher, admin)):
        address, text = page.url, "-" + "9" * (25_000 if field.evaluate("field => field.type") == "textarea" else 300)
        if (name := field.get_attribute("name")) == "pasted" or form.get_attribute("hx-post"):
            text = " "
        field.evaluate("(field, text) => { field.value = text }", text)
        press(form)
        expect(page.locator(ERRORS).first, address).to_be_visible()
        page.wait_for_load_state()
        errors = page.locator(".field-errors, .errorlist")
        expect((errors if errors.count() else page.locator(ERRORS)).first, address).to_be_in_viewport()
        # The first page's forms are refused on pages of their own.
        expect(page.locator(f"[name={name}]") if urlsplit(address).path == "/" else field, address).to_have_value(text)
        tried.add(address.split("/", 3)[3])
    assert {"lab/", f"attempts/{student.id}/replay/", "admin/accounts/user/add/", "accounts/login/"} < tried


@pytest.fixture
def new_class(visit, teacher):
    page = visit(teacher, reverse("new-class"))
    page.fill("[name=name]", "Typed")
    return page


def create(page):
    page.press("[name=name]", "Enter", no_wait_after=True)


def test_another_account_gets_nothing_back_and_a_password_is_never_kept(visit, admin, teacher):
    page = visit(admin, reverse("admin:accounts_user_add"))
    page.fill("[name=name]", "Typed")
    page.fill("[name=password]", "walnut-teapot-77")
    page.locator("[name=password]").evaluate("field => { field.type = 'text' }")
    Session.objects.all().delete()
    page.click("[name=_save]")
    page.wait_for_url(lambda url: "/login/?next=" in url)
    kept = page.evaluate("JSON.stringify(sessionStorage)")
    assert ("Typed" in kept, "walnut" in kept) == (True, False)
    page.goto(reverse("sign-in"))
    sign_in(page, teacher)
    assert page.evaluate("sessionStorage.length") == 0


def test_a_button_pressed_after_a_lapse_sends_nothing_by_itself(visit, owner, assignment):
    page = visit(owner, "/")
    Session.objects.all().delete()
    page.get_by_role("button", name="Start").click()
    sign_in(page, owner)
    expect(page.locator("[data-when=press-again]")).to_be_visible()
    assert not assignment.attempts.exists()


def test_two_presses_on_a_slow_network_make_one_class_and_leave_no_draft(new_class):
    slow_down(new_class, 400)
    new_class.evaluate("""() => {
      const button = document.querySelector("main .primary");
      button.click();
      setTimeout(() => button.click(), 200);
    }""")
    new_class.wait_for_url(lambda url: "new" not in url)
    assert Classroom.objects.count() == 1
    assert new_class.evaluate("sessionStorage.length") == 0


def test_a_form_whose_reply_was_lost_comes_back_and_does_not_act_again(new_class, teacher):
    def lose_the_reply(route):
        assert client_for(teacher).post(reverse("new-class"), route.request.post_data_json).status_code == 302
        route.abort()

    address = new_class.url
    new_class.route(address, lose_the_reply, times=1)
    with new_class.expect_event("framenavigated"):  # to the browser's error page
        create(new_class)
    new_class.goto(address)
    expect(new_class.locator("[name=name]")).to_have_value("Typed")
    create(new_class)
    new_class.wait_for_url(lambda url: "new" not in url)
    assert Classroom.objects.count() == 1


def test_switching_language_keeps_what_was_typed(new_class):
    new_class.click("#language button")
    expect(new_class.locator("html")).to_have_attribute("lang", "ja")
    expect(new_class.locator("[name=name]")).to_have_value("Typed")


def test_typing_keeps_the_session_alive(visit, teacher):
    page = visit(teacher, reverse("new-class"))
    session, nearly_over = Session.objects.get(), timezone.now() + timedelta(minutes=5)
    Session.objects.save(session.pk, session.get_decoded() | {"renewed": 0}, nearly_over)
    page.press("[name=name]", "a")
    until(page, lambda: Session.objects.get().expire_date > nearly_over)


def test_too_large_a_paste_stays_on_its_page_with_the_limit(visit, owner):
    page = visit(owner, reverse("lab"))
    page.locator("#pasted").evaluate("box => { box.style.display = 'none'; box.value = '1,2\\n'.repeat(600_000) }")
    page.get_by_role("button", name="Add the table").click()
    expect(page.get_by_text("2 MB of text")).to_be_in_viewport()
    assert page.locator("#pasted").evaluate("box => box.value.length") == 2_400_000


def test_a_correction_typed_while_a_press_is_on_its_way_comes_back(visit, teacher, classroom):
    page = visit(teacher, reverse("class-settings", args=[classroom.pk]))
    page.fill("#id_name", "First")
    slow_down(page, 400)
    with page.expect_navigation():
        page.locator("#id_name").evaluate("""field => {
          field.form.requestSubmit();
          field.value = "Corrected";
          field.dispatchEvent(new Event("input", {bubbles: true}));
        }""")
    expect(page.locator("#id_name")).to_have_value("Corrected")
    assert Classroom.objects.get().name == "First"


def test_the_latest_typing_outlasts_each_reload(new_class):
    for text in ("Typed", "Typed more"):
        new_class.fill("[name=name]", text)
        new_class.reload()
        expect(new_class.locator("[name=name]")).to_have_value(text)


def test_with_no_connection_a_form_stays_on_its_page(new_class):
    new_class.context.set_offline(True)
    create(new_class)
    expect(new_class.get_by_text("No connection, so nothing was sent")).to_be_visible()
    expect(new_class.locator("[name=name]")).to_have_value("Typed")


def test_with_no_connection_a_download_stays_on_its_page(visit, teacher, owner, assignment):
    page = visit(teacher, reverse("grades", args=[assignment.classroom_id]))
    page.context.set_offline(True)
    page.get_by_role("button", name="CSV").click()
    expect(page.get_by_text("No connection, so nothing was sent")).to_be_visible()


def test_a_laptop_with_no_network_still_reaches_its_own_server(visit, teacher):
    page = visit(teacher, "/", script="Object.defineProperty(navigator, 'onLine', {value: false})")
    page.get_by_role("link", name="Create a class").click()
    page.wait_for_url("/classes/new/")
    page.fill("[name=name]", "Unplugged")
    page.locator("main button.primary").dblclick()
    page.wait_for_url(lambda url: "new" not in url)
    assert Classroom.objects.get().name == "Unplugged"


def test_back_after_a_form_worked_brings_no_old_text(new_class):
    create(new_class)
    new_class.wait_for_url(lambda url: "new" not in url)
    new_class.go_back()
    expect(new_class.locator("[name=name]")).to_have_value("")
    expect(new_class.locator(".alerts .note:visible")).to_have_count(0)


def test_an_old_page_of_dates_saves_only_what_was_changed_on_it(visit, teacher, assignment):
    url = reverse("terms", args=[assignment.pk])
    first, second = visit(teacher), visit(teacher)
    for page in (first, second):
        page.goto(url)

    def save(page, **times):
        for name, time in times.items():
            page.locator(f"[name={name}]").fill(time)
        with page.expect_navigation():
            page.get_by_role("button", name="Save", exact=True).click()

    first.locator("[name=shared_data]").check()
    save(first, due_at="2099-01-20T23:59")
    save(second, opens_at="2099-02-01T09:00")
    expect(second.locator("#id_due_at_error")).to_contain_text("before the opening time")
    expect(second.locator("#id_due_at_error")).to_contain_text("changed elsewhere")
    expect(second.locator("[name=due_at]")).to_have_value("2099-01-20T23:59")
    save(second, opens_at="2099-01-10T09:00")
    expect(second.locator("[name=due_at]")).to_have_value("2099-01-20T23:59")
    expect(second.locator("[name=shared_data]")).to_be_checked()
    save(second, due_at="2099-01-21T23:59")
    save(first, due_at="")
    expect(first.locator("#id_due_at_error")).to_contain_text("changed elsewhere to “Jan. 21, 2099")
    assert Assignment.objects.get().due_at.day == 21
    save(first)
    expect(first.locator("[name=opens_at]")).to_have_value("2099-01-10T09:00")
    expect(first.locator("[name=due_at]")).to_have_value("")
