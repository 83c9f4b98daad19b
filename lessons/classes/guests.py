"""Guests come with a name alone. A return code stands in for their password."""

import shutil
from datetime import timedelta
from ipaddress import ip_network

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from lessons.accounts.codes import new_code
from lessons.accounts.invitations import TYPED_LENGTH
from lessons.accounts.models import GuestArrival, User, made_up_id
from lessons.classes import membership
from lessons.classes.assigning import assign_course
from lessons.classes.models import Classroom, Member
from lessons.classes.models.classroom import OpenCourse

IN_A_CLASS, IN_THE_OPEN_COURSE, FROM_AN_ADDRESS = 1000, 5000, 2000
ADDRESS_KEPT_FOR = timedelta(days=1)
IDLE_FOR = timedelta(days=30)
DISK_KEPT_FREE = 500 * 2**20


@transaction.atomic
def admit_new_guest(*, classroom: Classroom, name: str, address: str) -> User:
    """They have read the notice on the page that asked for their name."""
    classroom.lock()
    network, since = _network(address), timezone.now() - ADDRESS_KEPT_FOR
    if GuestArrival.objects.filter(network=network, at__gt=since).count() >= FROM_AN_ADDRESS:
        raise ValidationError(_("Too many guests have come from this network today. Use an account, or try tomorrow."))
    _refuse_if_full(classroom)
    guest = User(username=made_up_id("guest"), name=name, return_code=new_code(TYPED_LENGTH), has_read_notice=True)
    guest.guest_seen_on = timezone.now().date()
    guest.set_unusable_password()
    GuestArrival.objects.create(network=network)
    guest.save()
    membership.join_as_guest(classroom=classroom, user=guest)
    return guest


@transaction.atomic
def admit_guest(*, classroom: Classroom, guest: User) -> None:
    classroom.lock()
    if not guest.memberships.filter(classroom=classroom).exists():
        _refuse_if_full(classroom)
    membership.join_as_guest(classroom=classroom, user=guest)


def _refuse_if_full(classroom: Classroom) -> None:
    most = IN_THE_OPEN_COURSE if hasattr(classroom, "open_course") else IN_A_CLASS
    if classroom.members.guests().count() >= most or not has_room_for_guests():
        raise ValidationError(_("There is no room for more guests. Use an account."))


def _network(address: str) -> str:
    """One household has a whole /64 of IPv6."""
    address = address.removeprefix("::ffff:")
    network = str(ip_network(f"{address}/64", strict=False)) if ":" in address else address
    return salted_hmac("guests", network, algorithm="sha256").hexdigest()


def has_room_for_guests() -> bool:
    return shutil.disk_usage(settings.DATA_DIR).free > DISK_KEPT_FREE


def find_guest(code: str) -> User | None:
    return User.objects.filter(return_code=code, is_active=True).first()


def is_open_to_anyone() -> bool:
    return OpenCourse.objects.filter(is_open=True).exists()


@transaction.atomic
def open_classroom() -> Classroom:
    """With every lesson that is offered by now."""
    course = OpenCourse.objects.select_for_update().get()
    if course.classroom is None:
        course.classroom = Classroom.objects.create(name="Open course / 公開コース", joining_open=False)
        course.save()
    assign_course(classroom=course.classroom)
    return course.classroom


def is_stranger(user: User) -> bool:
    """A guest whom no teacher has let in."""
    return user.is_guest and not user.memberships.with_a_teacher().exists()


def end_being_a_guest(*, user: User, is_of_the_school: bool = False) -> None:
    """For a guest who now has another way to sign in. A stranger stays one, or anyone could get past the limits."""
    if user.is_guest and (is_of_the_school or not is_stranger(user)):
        user.return_code = user.guest_seen_on = None
        user.save(update_fields=["return_code", "guest_seen_on"])
        membership.drop_guest_ids(user=user)


def idle_strangers() -> QuerySet[User]:
    idle = User.objects.filter(return_code__isnull=False, guest_seen_on__lt=(timezone.now() - IDLE_FOR).date())
    return idle.exclude(pk__in=Member.objects.with_a_teacher().exclude(user=None).values("user"))
