"""What a launch makes of a course, a link and a person: a class, an assignment and a member."""

from collections.abc import Callable

from django.db import transaction
from django.utils.translation import gettext as _

from lessons.accounts.models import Event, User
from lessons.classes.confirming import is_same_name
from lessons.classes.joining import refuse_if_full, refuse_if_removed, take_over, vacate_roster_row
from lessons.classes.managing import assign_lesson
from lessons.classes.models import Assignment, Classroom, Member, Part, Status
from lessons.content.models import Lesson
from lessons.lti.claims import Message, Refused, as_label
from lessons.lti.models import ABSENT, Course, Identity, Link, Platform, Score


def find_course(platform: Platform, message: Message) -> Course | None:
    assert message.context
    return platform.courses.filter(deployment_id=message.deployment_id, context_id=message.context.id).first()


def connect_course(*, platform: Platform, message: Message, classroom: Classroom | Callable[[], Classroom]) -> None:
    """A class that is yet to be made is given as a function, so that a form sent twice makes it once."""
    assert message.context
    Course.objects.get_or_create(
        platform=platform,
        deployment_id=message.deployment_id,
        context_id=message.context.id,
        defaults={"classroom": classroom},
    )


@transaction.atomic
def admit(*, course: Course, identity: Identity, message: Message) -> tuple[Member, Link]:
    course.classroom.lock()
    member, link = _enrol(course, identity.user, message), _link(course, message)
    if not member.is_staff:
        # For every activity, since a student can go on to the next lesson without going back to the LMS.
        scores = [Score(link=each, member=member, identity=identity) for each in course.links.all()]
        Score.objects.bulk_create(scores, ignore_conflicts=True)
    return member, link


def _link(course: Course, message: Message) -> Link:
    assert message.resource
    classroom = course.classroom
    same = course.links.filter(resource_id=message.resource.id)
    earlier = same.first()
    # Only a teacher's launch can give an activity another lesson.
    if earlier and message.part != Part.TEACHER:
        assignment: Assignment | None = earlier.assignment
    else:
        assignment = classroom.assignments.filter(lesson__slug=message.lesson_slug).first()
    if assignment is None:
        lesson = Lesson.objects.assignable().filter(slug=message.lesson_slug).first()
        if lesson is None or classroom.archived_at:
            raise Refused(_("This link names no lesson that can be assigned. The teacher can choose one in the LMS."))
        assignment = assign_lesson(classroom=classroom, lesson=lesson)
    if earlier and earlier.assignment != assignment:
        # What was sent is remembered, so that the LMS is told the new lesson's score in its place.
        earlier.scores.update(value=None, revision=ABSENT, override=ABSENT)
    latest: dict[str, object] = {"assignment": assignment, "title": as_label(message.resource.title)}
    if message.line_item:
        latest["line_item"] = message.line_item
        # A new column has been told nothing yet.
        Score.objects.filter(link__in=same.exclude(line_item=message.line_item)).update(sent=None)
    link, is_new = Link.objects.update_or_create(course=course, resource_id=message.resource.id, defaults=latest)
    if is_new:
        known = classroom.members.filter(part=Part.STUDENT, user__lms_identities__issuer=course.platform.issuer)
        Score.objects.bulk_create(
            Score(link=link, member_id=member, identity_id=identity)
            for member, identity in known.values_list("pk", "user__lms_identities")
        )
    return link


def _enrol(course: Course, user: User, message: Message) -> Member:
    classroom = course.classroom
    member = classroom.members.filter(user=user).first() or _newcomer(classroom, user, message)
    refuse_if_removed(member)
    assert message.part
    if member.part != message.part:
        _change_part(member, message.part)
    if not (member.is_staff or member.verified) and message.school_id and course.platform.vouches_for_ids:
        _take_vouched_place(member, message.school_id)
    return member


def _newcomer(classroom: Classroom, user: User, message: Message) -> Member:
    """The LMS says that they are in the course, so they wait only if they may be someone who is already here."""
    if classroom.archived_at:
        raise Refused(_("This class has been archived, and takes nobody new."))
    refuse_if_full(classroom)
    school_id = message.school_id or user.username
    removed = classroom.members.filter(status=Status.REMOVED).values_list("name", flat=True)
    must_wait = classroom.members.filter(school_id=school_id).exists() or any(
        is_same_name(name, user.name) for name in removed
    )
    status = Status.WAITING if must_wait else Status.ACTIVE
    return Member.objects.create(classroom=classroom, user=user, school_id=school_id, name=user.name, status=status)


def _take_vouched_place(member: Member, school_id: str) -> None:
    others = member.classroom.members.filter(school_id=school_id).exclude(pk=member.pk)
    if holder := others.holding_ids().last():
        refuse_if_removed(holder)
        # An id never opens another account's place. Its owner links that account with its password.
        if holder.user_id is None:
            take_over(member=member, place=holder)
    elif not others.filter(status=Status.REMOVED).exists():
        if member.school_id != school_id:
            if member.on_roster:
                vacate_roster_row(member)
            member.school_id, member.written_id, member.canvas_id = school_id, "", ""
        member.status, member.verified = Status.ACTIVE, True
        member.save()


def _change_part(member: Member, part: Part) -> None:
    other_teachers = member.classroom.members.active().filter(part=Part.TEACHER).exclude(pk=member.pk)
    if member.part == Part.TEACHER and not other_teachers.exists():
        return  # or nobody could manage the class
    member.part, member.status = part, Status.ACTIVE
    if member.is_staff:
        member.verified, member.on_roster = True, False
    else:
        # Nobody checked the id while they were staff.
        is_taken = member.classroom.members.filter(school_id=member.school_id).exclude(pk=member.pk).exists()
        member.verified, member.status = False, Status.WAITING if is_taken else Status.ACTIVE
    member.save()
    Event.objects.create(action=Event.Action.ROLE_CHANGED, subject=member.user, detail=f"{part}: {member.classroom}")
