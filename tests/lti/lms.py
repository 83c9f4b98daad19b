"""An LMS on loopback. Its messages, signatures and access tokens are those of the lti1p3platform library."""

import json
import threading
from dataclasses import dataclass, field
from functools import cache
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

from jwcrypto.jwk import JWK
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService

CORE = "https://purl.imsglobal.org/spec/lti/claim/"
ROLES = "http://purl.imsglobal.org/vocab/lis/v2/"
LEARNER, INSTRUCTOR = f"{ROLES}membership#Learner", f"{ROLES}membership#Instructor"


# The library parses a key again for every message, which is slow.
Registration.get_jwk = staticmethod(cache(Registration.get_jwk))


@cache
def key_pair(name):
    key = JWK.generate(kty="RSA", size=2048)
    return key.export_to_pem().decode(), key.export_to_pem(private_key=True, password=None).decode()


@dataclass
class Click:
    """Someone opening an activity, or with `choosing`, adding one."""

    sub: str
    roles: tuple = (LEARNER,)
    course: str = "spring"
    activity: str = "week-1"
    custom: dict = field(default_factory=lambda: {"lesson": "centroid"})
    choosing: bool = False
    claims: dict = field(default_factory=dict)
    lifetime: int = 300


class Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return launch_data


class Gradebook(AssignmentsGradesService):
    find_lineitems = find_lineitem = create_lineitem = update_lineitem = delete_lineitem = get_results = None

    def update_score(self, line_item_id, score):
        if score["userId"] in self.platform_config.dropped_out:
            return UpdateScoreStatus.NOTAPPLIED
        self.platform_config.scores.append({"column": line_item_id, **score})
        self.platform_config.take_score(score)
        return UpdateScoreStatus.SUCCESS


class Lms(LTI1P3PlatformConfAbstract):
    def init_platform_config(self):
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.lms, self.url = self, f"http://localhost:{self.server.server_port}"
        self.clicks, self.chosen, self.scores, self.requests, self.dropped_out = {}, [], [], [], set()
        self.outage = None  # a function that answers in the LMS's place
        public, private = key_pair("lms")
        self._registration = Registration().set_iss(self.url).set_client_id("tool-7").set_deployment_id("campus")
        self._registration.set_platform_public_key(public).set_platform_private_key(private)
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def get_registration_by_params(self):
        return self._registration

    def take_score(self, score):
        pass

    def take_choice(self, form):
        self.chosen += self.validate_deeplinking_resp(form)

    def close(self):
        self.server.shutdown()
        self.server.server_close()

    @property
    def details(self):
        """What an admin copies into the tool."""
        urls = {"auth_url": f"{self.url}/auth", "token_url": f"{self.url}/token", "key_set_url": f"{self.url}/keys"}
        return {"name": "Campus", "issuer": self.url, "client_id": "tool-7", "deployment_ids": "campus", **urls}

    def install(self, *, launch, login, choose):
        self._registration.set_launch_url(launch).set_oidc_login_url(login).set_deeplink_launch_url(choose)

    def login_url(self, click):
        hint = f"hint-{len(self.clicks)}"
        self.clicks[hint] = click
        login = Login(None, self)
        login.set_lti_message_hint(hint)
        if click.choosing:
            login.set_deeplinking_launch_url()
        return login.initiate_login(click.sub)

    def page_url(self, click, *, framed):
        return f"{self.url}/{'frame' if framed else 'link'}?{urlsplit(self.login_url(click)).query}"

    def authorise(self, query):
        """The form that goes back to the tool. As in Moodle, a hint works once."""
        click, self.clicks[query["lti_message_hint"]] = self.clicks[query["lti_message_hint"]], None
        assert (query["login_hint"], query["redirect_uri"]) == (click.sub, self._registration.get_launch_url())
        assert (query["scope"], query["response_mode"], query["prompt"]) == ("openid", "form_post", "none")
        launch = Launch(SimpleNamespace(get_data=query), self).set_id_token_expiration(click.lifetime)
        launch.set_user_data(click.sub, list(click.roles), click.sub.title(), "shared@lms.test")
        launch.set_launch_context_claim(click.course, context_title=f"Statistics, {click.course}")
        if click.choosing:
            launch.set_dl(f"{self.url}/chosen?course=1", extra_data="opaque")
        else:
            launch.set_resource_link_claim(click.activity, title=click.activity.title())
            launch.set_custom_parameters_claim(click.custom)
            launch.set_ags(f"{self.url}/columns", f"{self.url}/columns/{click.course}-{click.activity}?type_id=7")
        launch.set_extra_claims(click.claims)
        return launch.lti_launch()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        lms, url = self.server.lms, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        lms.requests.append(url.path)
        if lms.outage:
            return lms.outage(self)
        match url.path.split("/")[1:]:
            case ["frame" | "link" as kind]:
                to = escape(f"{lms.get_registration().get_oidc_login_url()}?{url.query}")
                frame = f'<iframe title="Tool" src="{to}" width="100%" height="560"></iframe>'
                return self.reply(frame if kind == "frame" else f'<a href="{to}">Open</a>')
            case ["auth"]:
                form = lms.authorise(dict(parse_qsl(url.query)))
                fields = "".join(f'<input type="hidden" name="{n}" value="{form[n]}">' for n in ("state", "id_token"))
                submit = "<script>document.forms[0].submit()</script>"
                return self.reply(f'<form method="post" action="{form["launch_url"]}">{fields}</form>{submit}')
            case ["keys"]:
                return self.reply(json.dumps(lms.get_jwks()))
            case ["token"]:
                return self.reply(json.dumps(lms.get_access_token(dict(parse_qsl(body)))))
            case ["chosen"]:
                lms.take_choice(dict(parse_qsl(body)))
                return self.reply("Added")
            case ["columns", column, "scores"] if url.query == "type_id=7":
                assert self.headers["Content-Type"] == "application/vnd.ims.lis.v1.score+json"
                request = SimpleNamespace(method=self.command, headers=self.headers, json=json.loads(body))
                book = Gradebook(request, lms, f"{lms.url}/columns")
                return self.reply("", book.handle_resp(book.handle_update_score, line_item_id=column).code)
        return self.reply("", 404)

    do_POST = do_GET

    def reply(self, text, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "text/html", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *words):
        pass
