"""Verifies a launch, and signs the answer to one that asks for a lesson."""

import time
from functools import lru_cache
from uuid import uuid4

import jwt
import msgspec
import requests
from django.utils.translation import gettext as _

from lessons.content.models import Lesson
from lessons.lti.claims import FULL_MARKS, Choosing, LaunchRefused, Message, Stale
from lessons.lti.models import Platform
from lessons.lti.protocol.http import Http
from lessons.lti.protocol.keys import sign

CLOCK_SKEW_SECONDS = 60
LTI, DEEP_LINKING = "https://purl.imsglobal.org/spec/lti/claim", "https://purl.imsglobal.org/spec/lti-dl/claim"


def verify(token: str, *, platform: Platform, nonce: str) -> Message:
    keys = _platform_keys(platform.key_set_url, minute=int(time.time() // 60))
    try:
        claims = jwt.decode(
            token,
            keys[jwt.get_unverified_header(token)["kid"]],
            algorithms=["RS256"],
            issuer=platform.issuer,
            audience=platform.client_id,
            leeway=CLOCK_SKEW_SECONDS,
            options={"require": ["exp", "iat", "nonce"]},
        )
        if claims.get("azp", claims["aud"]) not in (platform.client_id, [platform.client_id]):
            raise jwt.InvalidAudienceError
        message = msgspec.convert(claims, Message)
    except (jwt.ExpiredSignatureError, jwt.ImmatureSignatureError) as error:
        raise LaunchRefused(_("The launch has expired. If this happens again, check both servers' clocks.")) from error
    except (jwt.InvalidAudienceError, jwt.InvalidIssuerError) as error:
        raise LaunchRefused(_("The launch was meant for another tool. Check the issuer and the client ID.")) from error
    except (jwt.MissingRequiredClaimError, msgspec.ValidationError) as error:
        advice = _("The launch is incomplete (%(detail)s). Check that the tool is set up for LTI 1.3.")
        raise LaunchRefused(advice % {"detail": error}) from error
    except (jwt.PyJWTError, KeyError, TypeError) as error:
        raise LaunchRefused(_("The launch's signature is not valid. Check the public keyset URL.")) from error
    if claims["nonce"] != nonce:
        raise Stale
    if message.deployment_id not in platform.deployment_ids.split():
        advice = _("The deployment %(id)s is not registered. An admin can add it to this platform's deployment IDs.")
        raise LaunchRefused(advice % {"id": message.deployment_id})
    return message


@lru_cache(maxsize=16)
def _platform_keys(url: str, minute: int) -> jwt.PyJWKSet:
    """A class that arrives together costs the LMS one request, and a new key is known within a minute."""
    try:
        with Http() as http:
            return jwt.PyJWKSet(http.get(url).json()["keys"])
    except (requests.RequestException, jwt.PyJWTError, KeyError, TypeError) as error:
        advice = _(
            "The LMS's keys could not be fetched. Check the public keyset URL, and that this server can reach it."
        )
        raise LaunchRefused(advice) from error


def sign_choice(*, platform: Platform, deployment_id: str, choosing: Choosing, lesson: Lesson, url: str) -> str:
    """The answer to a deep linking request, which makes a graded activity of this lesson."""
    activity = {
        "type": "ltiResourceLink",
        "url": url,
        "title": str(lesson),
        "custom": {"lesson": lesson.slug},
        "lineItem": {"scoreMaximum": FULL_MARKS, "label": str(lesson)},
        # Canvas then opens the lesson in a tab of its own, with no offer in a frame that could expire.
        "window": {"targetName": "_blank"},
    }
    claims = {
        "iss": platform.client_id,
        "aud": [platform.issuer],
        "nonce": uuid4().hex,
        f"{LTI}/version": "1.3.0",
        f"{LTI}/message_type": "LtiDeepLinkingResponse",
        f"{LTI}/deployment_id": deployment_id,
        f"{DEEP_LINKING}/content_items": [activity],
        **({} if choosing.data is None else {f"{DEEP_LINKING}/data": choosing.data}),
    }
    return sign(claims, seconds=600)
