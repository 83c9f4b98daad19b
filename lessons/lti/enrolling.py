"""What a launch makes of a course, a link and a person: a class, an assignment and a member."""

from collections.abc import Callable

from django.db import transaction
from django.utils.translation import gettext as _

from lessons.classes.assigning import assign_lesson
from lessons.classes.membership import arrive_from_lms
from lessons.classes.models import Assignment, ClassRole, Classroom, Member
from lessons.content.models import Lesson
from lessons.lti.claims import LaunchRefused, Message, as_label
from lessons.lti.models import ABSENT, Course, Identity, Link, Platform, Score


def find_course(platform: Platform, message: Message) -> Course | None:
    assert message.context
    return platform.courses.filter(deployment_id=message.deployment_id, context_id=message.context.id).first()


def connect_course(*, platform: Platform, message: Message, classroom: Classroom | Callable[[], Classroom]) -> None:
    """A class that is yet to be made is given as a function, so that a form sent twice makes it once."""
    assert message.context
    Course.objects.get_or_create(  # type: ignore[misc]
        platform=platform,
        deployment_id=message.deployment_id,
        context_id=message.context.id,
        defaults={"classroom": classroom},
    )


@transaction.atomic
def admit(*, course: Course, identity: Identity, message: Message) -> tuple[Member, Link]:
    assert message.class_role
    member = arrive_from_lms(
        classroom=course.classroom,
        user=identity.user,
        class_role=message.class_role,
        school_id=message.school_id,
        is_vouched=course.platform.vouches_for_ids,
    )
    link = _link(course, message, by_a_teacher=member.class_role == message.class_role == ClassRole.TEACHER)
    if member.class_role == ClassRole.STUDENT:
        # For every activity, since a student can go on to the next lesson without going back to the LMS.
        scores = [Score(link=each, member=member, identity=identity) for each in course.links.all()]
        Score.objects.bulk_create(scores, ignore_conflicts=True)
    return member, link


def _link(course: Course, message: Message, *, by_a_teacher: bool) -> Link:
    assert message.resource
    classroom = course.classroom
    same = course.links.filter(resource_id=message.resource.id)
    earlier = same.first()
    # Only a teacher's launch can give an activity another lesson.
    if earlier and not by_a_teacher:
        assignment: Assignment | None = earlier.assignment
    else:
        assignment = classroom.assignments.filter(lesson__slug=message.lesson_slug).first()
    if assignment is None:
        lesson = Lesson.objects.assignable().filter(slug=message.lesson_slug).first()
        if lesson is None or classroom.archived_at:
            raise LaunchRefused(
                _("This link names no lesson that can be assigned. The teacher can choose one in the LMS.")
            )
        assignment = assign_lesson(classroom=classroom, lesson=lesson)
    if earlier and earlier.assignment != assignment:
        # What was sent is remembered, so that the LMS is told the new lesson's score in its place.
        earlier.scores.update(value=None, revision=ABSENT, override=ABSENT)
    latest: dict[str, object] = {"assignment": assignment, "title": as_label(message.resource.title)}
    # The teacher chooses this for the assignment, however many activities open it.
    latest["on_time_only"] = assignment.lms_links.filter(on_time_only=True).exists()
    if message.line_item:
        latest["line_item"] = message.line_item
        # A new column has been told nothing yet.
        Score.objects.filter(link__in=same.exclude(line_item=message.line_item)).update(sent=None)
    link, is_new = Link.objects.update_or_create(course=course, resource_id=message.resource.id, defaults=latest)
    if is_new:
        known = classroom.members.filter(
            class_role=ClassRole.STUDENT, user__lms_identities__issuer=course.platform.issuer
        )
        Score.objects.bulk_create(
            Score(link=link, member_id=member, identity_id=identity)
            for member, identity in known.values_list("pk", "user__lms_identities")
        )
    return link
