"""The parts of a launch that are used. The rest, such as e-mail addresses, is dropped as it is read."""

from typing import Annotated, Literal
from urllib.parse import parse_qs

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from msgspec import Meta, Struct, field

from lessons.classes.models import ClassRole
from lessons.tables.cells import one_line
from lessons.tables.identifiers import as_written

CORE = "https://purl.imsglobal.org/spec/lti/claim/"
FULL_MARKS = 100
SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
COURSE_ROLES = "http://purl.imsglobal.org/vocab/lis/v2/membership"

Id = Annotated[str, Meta(pattern=r"^[^\x00]{1,255}\Z")]
Url = Annotated[str, Meta(pattern=r"^https?://[\w.-]+(:\d+)?(/[^\s\x00]*)?\Z")]


class LaunchRefused(ValidationError):
    """A launch cannot go on. The message tells the person why, and what to check."""


class Stale(LaunchRefused):
    def __init__(self) -> None:
        super().__init__(_("This launch has expired or was already used."))


def as_label(value: object, length: int = 150) -> str:
    return one_line(str(value or ""))[:length]


class Titled(Struct):
    id: Id
    title: str | None = None


class Grading(Struct):
    scope: list[str] = []
    lineitem: Url | None = None


class Choosing(Struct):
    deep_link_return_url: Url
    accept_types: list[str]
    data: object = None


class Records(Struct):
    person_sourcedid: str | None = None


class Presentation(Struct):
    locale: str | None = None


class Message(Struct):
    sub: Id
    version: Literal["1.3.0"] = field(name=f"{CORE}version")
    kind: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"] = field(name=f"{CORE}message_type")
    deployment_id: Id = field(name=f"{CORE}deployment_id")
    roles: list[str] = field(name=f"{CORE}roles")
    name: str | None = None
    target: str = field(name=f"{CORE}target_link_uri", default="")
    context: Titled | None = field(name=f"{CORE}context", default=None)
    resource: Titled | None = field(name=f"{CORE}resource_link", default=None)
    # PHP writes an empty object as an empty list.
    custom: dict[str, object] | tuple[()] | None = field(name=f"{CORE}custom", default=None)
    records: Records | None = field(name=f"{CORE}lis", default=None)
    presentation: Presentation | None = field(name=f"{CORE}launch_presentation", default=None)
    grading: Grading | None = field(name="https://purl.imsglobal.org/spec/lti-ags/claim/endpoint", default=None)
    choosing: Choosing | None = field(
        name="https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings", default=None
    )

    @property
    def class_role(self) -> ClassRole | None:
        """Only roles in the course count: someone who teaches elsewhere in the school may be a student here."""
        # A role is "Learner", "…/membership#Learner" or, with a sub-role, "…/membership/Learner#GuestLearner".
        names = [role.removeprefix(COURSE_ROLES).lstrip("/#").lower() for role in self.roles]
        principal = {name.partition("#")[0] for name in names}
        # Canvas calls an assistant an instructor as well.
        if any(
            name.startswith(("instructor#teachingassistant", "instructor#grader", "teachingassistant"))
            for name in names
        ):
            return ClassRole.ASSISTANT
        if "instructor" in principal:
            return ClassRole.TEACHER
        if "learner" not in principal:
            return None
        return ClassRole.TESTER if any(name.endswith("testuser") for name in names) else ClassRole.STUDENT

    @property
    def lesson_slug(self) -> str:
        """It travels in the link itself, so it survives the copying of a course."""
        return self._custom("lesson") or as_label(parse_qs(self.target.partition("?")[2]).get("lesson", [""])[0])

    @property
    def school_id(self) -> str:
        given = self._custom("student_id") or _filled_in(self.records and self.records.person_sourcedid)
        return as_written(given)

    @property
    def line_item(self) -> str:
        if self.grading and self.grading.lineitem and SCORE_SCOPE in self.grading.scope:
            return self.grading.lineitem
        return ""

    @property
    def language(self) -> str:
        return as_label(self.presentation and self.presentation.locale, 2).lower()

    def _custom(self, name: str) -> str:
        return _filled_in(dict(self.custom or {}).get(name))


def _filled_in(value: object) -> str:
    """An LMS passes on a variable that it cannot fill in, such as $Person.sourcedId, as it stands."""
    text = as_label(value)
    return "" if text.startswith("$") else text
