"""A teacher chooses a lesson in the LMS's own dialog. It needs no cookie, and signs nobody in."""

from datetime import timedelta
from urllib.parse import urlsplit

import msgspec
from csp.decorators import csp_update
from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from lessons.classes.models import ClassRole
from lessons.content.models import Lesson
from lessons.lti.claims import Choosing, LaunchRefused, Message, Stale
from lessons.lti.models import Platform
from lessons.lti.views.framing import from_an_lms

SALT = "lti-choosing"
LIFETIME = timedelta(hours=1)


def offer_lessons(request: HttpRequest, platform: Platform, message: Message) -> HttpResponseBase:
    if message.language in dict(settings.LANGUAGES):
        translation.activate(message.language)
    if message.class_role in (ClassRole.STUDENT, ClassRole.TESTER):
        raise LaunchRefused(_("Only the course's staff can choose a lesson. Check your role in the LMS."))
    if not (message.choosing and "ltiResourceLink" in message.choosing.accept_types):
        raise LaunchRefused(_("The LMS does not take a lesson in this place. Add it as an activity or an assignment."))
    asked = [platform.pk, message.deployment_id, msgspec.to_builtins(message.choosing), translation.get_language()]
    context = {"choices": Lesson.objects.assignable(), "signed": signing.dumps(asked, salt=SALT)}
    return render(request, "lti/choose.html", context)


@from_an_lms
def choose(request: HttpRequest) -> HttpResponseBase:
    """The answer is signed only now, since Canvas refuses one that is five minutes old."""
    from lessons.lti.protocol.launches import sign_choice

    try:
        pk, deployment_id, asked, language = signing.loads(request.POST.get("request", ""), salt=SALT, max_age=LIFETIME)
        platform = Platform.objects.get(pk=pk, is_active=True)
        lesson = Lesson.objects.assignable().get(slug=request.POST.get("lesson", "").replace("\0", ""))
    except (signing.BadSignature, Platform.DoesNotExist, Lesson.DoesNotExist) as error:
        raise Stale from error
    translation.activate(language)
    choosing = msgspec.convert(asked, Choosing)
    url = request.build_absolute_uri(reverse("lti:launch", query={"lesson": lesson.slug}))
    answer = sign_choice(platform=platform, deployment_id=deployment_id, choosing=choosing, lesson=lesson, url=url)
    back = urlsplit(choosing.deep_link_return_url)
    page = render(request, "lti/chosen.html", {"lesson": lesson, "answer": answer, "back": back.geturl()})
    # django-csp offers this only as a decorator.
    return csp_update({"form-action": [f"{back.scheme}://{back.netloc}"]})(lambda request: page)(request)
