import subprocess
import sys
import time
from datetime import timedelta
from unittest.mock import patch

import jwt
import pytest
from django.test import Client
from django.utils import timezone
from jwcrypto.jwk import JWK

from lessons.lti.models import Launch, Platform
from lessons.lti.protocol.keys import public_pem
from lessons.lti.worker import one_round
from tests.cast import client_for
from tests.forms import FormValues
from tests.lti.lms import CORE, INSTRUCTOR, Click, key_pair
from tests.lti.visits import Visit, launch
from tests.server import MANAGE, environment


@pytest.mark.parametrize(
    ("click", "advice"),
    [
        ({"claims": {"aud": "another-tool"}}, "client ID"),
        ({"claims": {"aud": ["another-tool", "tool-7"], "azp": "another-tool"}}, "client ID"),
        ({"claims": {"iss": "https://other.test"}}, "issuer"),
        ({"claims": {f"{CORE}deployment_id": "camp"}}, "deployment camp is not registered"),
        ({"lifetime": -120}, "clocks"),
        ({"claims": {f"{CORE}version": "1.1"}}, "LTI 1.3"),
        ({"claims": {"sub": ""}}, "incomplete"),
        ({"claims": {f"{CORE}context": None}}, "inside a course"),
    ],
)
def test_a_faulty_launch_is_refused_with_what_to_check(lms, click, advice):
    assert launch(lms, "aoi", **click).was_refused(advice)


@pytest.mark.parametrize(("key", "algorithm"), [("tool", "RS256"), (None, "none")])
def test_a_bad_signature_is_refused(lms, key, algorithm):
    visit = Visit(lms, Click("aoi"))
    token = jwt.decode_complete(visit.form["id_token"], options={"verify_signature": False})
    headers = {"kid": token["header"]["kid"]}
    visit.form["id_token"] = jwt.encode(token["payload"], key and key_pair(key)[1], algorithm, headers)
    assert visit.arrive().was_refused("signature")


@pytest.mark.parametrize("field", ["id_token", "state"])
@pytest.mark.parametrize("junk", ["", "a.b.c", "\0あ"])
def test_junk_is_refused(lms, field, junk):
    visit = Visit(lms, Click("aoi"))
    visit.form[field] = junk
    assert visit.arrive().was_refused("launch")


def test_a_nonce_works_once_and_only_with_its_own_state(connected):
    first = launch(connected, "aoi")
    entrance = f"/lti/enter/{Launch.objects.latest('pk').ticket}/"
    first.client.logout()
    assert first.arrive().was_refused("already used")
    assert "already used" in first.client.get(entrance).text
    second = Visit(connected, Click("aoi"))
    second.form["id_token"] = first.form["id_token"]
    assert second.arrive().was_refused("already used")


def test_a_launch_signs_in_only_the_browser_that_began_it(connected):
    launch(connected, "aoi")
    visit = Visit(connected, Click("aoi"))
    visit.client = Client()
    assert visit.arrive().was_refused("another browser")


def test_an_abandoned_launch_expires_and_is_cleared(connected):
    visit = Visit(connected, Click("aoi")).arrive()
    assert "shared@lms.test" not in str(Launch.objects.latest("pk").message)
    Launch.objects.update(at=timezone.now() - timedelta(hours=1))
    assert visit.answer(new="").was_refused("expired")
    one_round()
    assert not Launch.objects.exists()


def test_an_lms_that_is_unknown_or_switched_off_is_never_called(lms, client):
    Platform.objects.update(is_active=False)
    assert "not registered" in client.get(lms.login_url(Click("aoi"))).text
    assert lms.requests == []


def test_keys_that_cannot_be_fetched_are_named_and_no_redirect_is_followed(lms):
    lms.outage = lambda handler: handler.reply("", 302, Location="/elsewhere")
    assert launch(lms, "aoi").was_refused("could not be fetched")
    assert lms.requests == ["/keys"]


def test_only_pages_that_act_for_nobody_can_be_framed(connected, staff):
    offer = staff.get(connected.login_url(Click("aoi")), headers={"Sec-Fetch-Dest": "iframe"})
    assert "frame-ancestors *" in offer["Content-Security-Policy"]
    assert ("Open in a new window" in offer.text, "Teacher" in offer.text) == (True, False)
    welcome = Visit(connected, Click("aoi")).arrive()
    assert "frame-ancestors 'none'" in welcome.page["Content-Security-Policy"]
    assert {cookie["samesite"] for cookie in welcome.answer(new="").client.cookies.values() if cookie.value} == {"Lax"}


def test_choosing_a_lesson_needs_no_cookie_and_makes_no_account_and_may_take_its_time(lms):
    visit = Visit(lms, Click("prof", [INSTRUCTOR], choosing=True))
    visit.client = Client()
    offer = FormValues(visit.arrive().page.text).values | {"lesson": "centroid"}
    in_ten_minutes = time.time() + 600
    with patch("time.time", return_value=in_ten_minutes):
        [late_answer] = FormValues(Client().post("/lti/choose/", offer).text).values["JWT"]
    assert jwt.decode(late_answer, options={"verify_signature": False})["exp"] > in_ten_minutes + 60
    assert Client().post("/lti/choose/", offer | {"request": "forged"}).status_code == 400

    [answer] = FormValues(Client().post("/lti/choose/", offer).text).values["JWT"]
    [item] = lms.validate_deeplinking_resp({"JWT": answer})
    assert item["window"] == {"targetName": "_blank"}
    assert (item["custom"], item["lineItem"]["scoreMaximum"], visit.user) == ({"lesson": "centroid"}, 100, None)
    claims = lms.tool_validate_and_decode(answer)
    assert (claims["aud"], claims["https://purl.imsglobal.org/spec/lti-dl/claim/data"]) == ([lms.url], "opaque")


def test_an_admin_registers_a_platform_on_the_page_that_shows_what_to_paste(lms, admin):
    client, url = client_for(admin), "/admin/lti/platform/add/"
    page = client.get(url).text
    assert all(text in page for text in ("http://testserver/lti/jwks/", "BEGIN PUBLIC KEY", "assignment_selection"))
    second = lms.details | {"client_id": "8"}
    for remote in ("http://lms.test/keys", "http://127.lms.test/keys"):
        assert "must begin with https" in client.post(url, second | {"key_set_url": remote}).text
    assert client.post(url, second).status_code == 302


def test_the_key_is_made_once_and_only_its_public_half_is_shown(db, client):
    [key] = client.get("/lti/jwks/").json()["keys"]
    assert (set(key), client.get("/lti/jwks/").json()["keys"]) == ({"kty", "kid", "n", "e", "alg", "use"}, [key])
    assert key["kid"] == JWK.from_pem(public_pem().encode()).thumbprint()


@pytest.mark.parametrize("hidden", [{}, {"jwt": None}], ids=["with the extra", "without"])
def test_a_site_starts_without_loading_the_libraries(tmp_path, hidden):
    script = f"""
import sys; sys.modules.update({hidden})
import django; django.setup()
import kmeans_site.serving.gateway, lessons.lti.scores, lessons.lti.urls
print(len(lessons.lti.urls.urlpatterns) > 1, any(map(sys.modules.get, ["jwt", "cryptography"])))"""
    env = environment(tmp_path, DJANGO_SETTINGS_MODULE="kmeans_site.settings")
    done = subprocess.run([sys.executable, "-c", script], cwd=MANAGE.parent, env=env, capture_output=True, text=True)
    assert done.stdout.split() == [str(not hidden), "False"], done.stderr
