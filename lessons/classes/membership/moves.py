"""The moves that every change of membership is made of. Nothing outside this package uses them."""

from lessons.accounts.models import Event, User
from lessons.classes import borrowed_names
from lessons.classes.models import ClassRole, Member, Status

MAX_MEMBERS = 6000
OF_THE_PLACE = ["school_id", "written_id", "canvas_id", "name", "section", "on_roster"]


def take(member: Member, place: Member) -> None:
    """Put the person into a place that nobody holds."""
    vacate(member)
    # A place that was on no roster merges with this one. Where both have an override, the later one stands.
    for override in place.overrides.all():
        member.overrides.filter(assignment=override.assignment_id, set_at__lte=override.set_at).delete()
    place.overrides.exclude(assignment__in=member.overrides.values("assignment")).update(member=member)
    for extension in place.extensions.all():
        member.extensions.filter(assignment=extension.assignment_id, due_at__lte=extension.due_at).delete()
    place.extensions.exclude(assignment__in=member.extensions.values("assignment")).update(member=member)
    member.extra_times.filter(assignment__in=place.extra_times.values("assignment")).delete()
    place.extra_times.update(member=member)
    for field in [*OF_THE_PLACE, "class_role"]:
        setattr(member, field, getattr(place, field))
    place.delete()
    verify(member)


def vacate(member: Member) -> None:
    """If the person is in a place of the roster, leave it to its owner, with a new slip."""
    if not (member.on_roster and member.user):
        return
    place = Member(classroom=member.classroom, **{field: getattr(member, field) for field in OF_THE_PLACE})
    member.on_roster, member.name, member.section, member.canvas_id = False, member.user.name, "", ""
    member.save()
    place.new_slip()
    place.save()
    member.overrides.update(member=place)
    member.extensions.update(member=place)
    member.extra_times.update(member=place)


def verify(member: Member) -> None:
    member.status, member.verified = Status.ACTIVE, True
    member.save()
    borrowed_names.replace(member)


def change_class_role(member: Member, class_role: ClassRole, by: User | None = None) -> None:
    vacate(member)
    member.class_role, member.status, member.verified = class_role, Status.ACTIVE, class_role != ClassRole.STUDENT
    if class_role == ClassRole.STUDENT and is_id_in_use(member):  # nobody checked the id while they were staff
        member.status = Status.WAITING
    member.save()
    log_class_role(member, by)


def is_id_in_use(member: Member) -> bool:
    return member.classroom.members.filter(school_id=member.school_id).exclude(pk=member.pk).exists()


def locked(member: Member) -> Member:
    """As it is now, which may differ from what the teacher's page was made from."""
    member.classroom.lock()
    return member.classroom.members.get(pk=member.pk)


def log_class_role(member: Member, by: User | None = None) -> None:
    if member.user:
        Event.objects.create(
            action=Event.Action.ROLE_CHANGED,
            actor=by,
            subject=member.user,
            classroom=member.classroom,
            detail=f"{member.class_role} ({member.status})",
        )
