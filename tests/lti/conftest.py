import pytest
from django.test import Client

from lessons.lti.models import Key, Platform
from tests.lti.lms import INSTRUCTOR, Click, Lms, key_pair
from tests.lti.visits import Visit

TOOL = "http://testserver/lti"


@pytest.fixture
def lms(lesson, request):
    lms = getattr(request, "param", Lms)()
    Key.objects.create(pk=1, private_pem=key_pair("tool")[1])
    Platform.objects.create(**lms.details, vouches_for_ids=True)
    lms.install(launch=f"{TOOL}/launch/", login=f"{TOOL}/login/", choose=f"{TOOL}/launch/?choose=lesson")
    lms.get_registration().set_tool_key_set(Client().get("/lti/jwks/").json())
    yield lms
    lms.close()


@pytest.fixture
def connected(lms, teacher, classroom):
    """The LMS, once the teacher has linked their account and connected its course to their class."""
    Visit(lms, Click("prof", [INSTRUCTOR])).arrive().link("teacher").answer(classroom=classroom.pk)
    return lms
