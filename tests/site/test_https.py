import logging
import re
import sys
from ipaddress import ip_network
from random import Random

import pytest

from kmeans_site.serving.logs import Formatter
from kmeans_site.serving.proxies import believe_trusted_proxies
from lessons.accounts.throttle import PER_PERSON
from tests.cast import PASSWORD
from tests.server import Browser, Server, call, manage, succeed
from tests.site.nginx import BEHIND_A_PROXY, NAME, Nginx, SecureBrowser


def test_the_deployment_check_is_clean(tmp_path):
    assert "no issues" in succeed(tmp_path, "check", "--deploy", **BEHIND_A_PROXY)


def test_a_proxy_named_wrongly_is_explained(tmp_path):
    assert manage(tmp_path, "serve", KMEANS_TRUSTED_PROXIES="nginx").stderr.startswith("KMEANS_TRUSTED_PROXIES takes")


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "client", "is_secure"),
    [
        ("10.0.0.1", "192.0.2.7", "192.0.2.7", True),
        ("::ffff:10.0.0.1", "2001:db8::7", "2001:db8::7", True),
        ("10.0.0.1", "10.0.0.3, 192.0.2.7, 10.0.0.2", "192.0.2.7", True),
        ("10.0.0.1", "192.0.2.7, nonsense", "10.0.0.1", True),
        ("10.0.0.1", "", "10.0.0.1", True),
        ("192.0.2.7", "10.0.0.1", "192.0.2.7", False),
    ],
)
def test_only_a_trusted_proxy_is_believed(rf, settings, peer, forwarded_for, client, is_secure):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/30")]
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    request = rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded_for, HTTP_X_FORWARDED_PROTO="https")
    believe_trusted_proxies(lambda request: None)(request)
    assert (request.META["REMOTE_ADDR"], request.is_secure()) == (client, is_secure)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux answers on all of 127.0.0.0/8.")
def test_a_school_works_through_nginx(school, tmp_path):
    password = school.demo["password"]
    with school.server(**BEHIND_A_PROXY) as server, Nginx(tmp_path, server.port) as nginx:
        teacher = SecureBrowser(nginx, "127.0.0.2")
        first = teacher.get("/accounts/login/")
        replies = [first, teacher.submit("/accounts/login/", username="teacher", password=password), teacher.get("/")]
        assert [reply.status for reply in replies] == [200, 302, 200]
        assert all("Secure" in cookie for reply in replies for cookie in reply.headers.get_all("Set-Cookie", []))
        assert "max-age" in first.headers["Strict-Transport-Security"]

        student = SecureBrowser(nginx).sign_in("student", password).start_lesson()
        assert student.save(student.position(Random(0))).status == 200
        student.origin = "https://elsewhere.example"
        assert student.save(student.position(Random(0))).status == 403

        for port in (nginx.plain_port, server.port):
            assert Browser(port).request("GET", "/", headers={"Host": NAME}).headers["Location"] == f"https://{NAME}/"

        # A lock falls on the address that nginx saw, whatever the client claims.
        guesser = SecureBrowser(nginx, "127.0.0.3")
        guesser.get("/accounts/login/")
        for n, guess in enumerate(["wrong"] * PER_PERSON + [password]):
            headers = {"Content-Type": "application/x-www-form-urlencoded", "X-Forwarded-For": f"192.0.2.{n}"}
            guesser.request("POST", "/accounts/login/", f"username=student&password={guess}", headers)
        assert "sessionid" not in guesser.cookies
        SecureBrowser(nginx, "127.0.0.4").sign_in("student", password)


@pytest.mark.thorough
def test_no_log_holds_a_code_or_a_password(new_folder, new_database, tmp_path):
    database = new_database()
    server = Server(new_folder(), "--workers", "1", **BEHIND_A_PROXY, **database)
    with Nginx(tmp_path, server.port) as nginx:
        browser = SecureBrowser(nginx)
        with server:
            welcome = server.log.read_text()
            link, code = re.search(rf"https://{NAME}(/join/(\w+)/)", welcome).groups()
            assert browser.get(link).status == 200
            assert browser.get(f"/accounts/login/?next={link}").status == 200
            assert Browser(nginx.plain_port).get(link).status == 301
            call(server.folder, "tests.site.inside.break_invitations", **database)
            assert browser.submit(link, username="root", name="Root", password=PASSWORD).status >= 500
        assert browser.get(link).status == 502
        assert browser.request("GET", "/", headers={"Referer": f"{browser.origin}{link}"}).status == 502
    for log in (server.log.read_text().removeprefix(welcome), nginx.logs()):
        assert "/join/..." in log
        assert code not in log
        assert PASSWORD not in log


def test_a_traceback_is_logged_without_codes_or_rows():
    code = "ACEF" + "HJKM"
    error = ValueError(f"no /join/{code}/\nDETAIL:  Key (slip_code)=({code}) already exists.")
    record = logging.makeLogRecord({"msg": f"Failed: /?next=%2Fjoin%2F{code}", "exc_info": (ValueError, error, None)})
    assert Formatter().format(record) == "Failed: /?next=%2Fjoin%2F...\nValueError: no /join/...\nDETAIL: ..."


@pytest.mark.parametrize(("path", "kind"), [("/", "text/html"), ("/api/v1/assignments/", "application/json")])
def test_a_fault_of_the_program_is_a_translated_500(client, monkeypatch, path, kind):
    monkeypatch.setattr("django.contrib.auth.get_user", lambda request: 1 / 0)
    client.raise_request_exception = False
    reply = client.get(path, headers={"Accept-Language": "ja"})
    assert (reply.status_code, reply["Content-Type"].partition(";")[0]) == (500, kind)
    assert "サーバー" in (reply.text if path == "/" else reply.json()["detail"])
