"""Every change of who holds which place in a class.

What a teacher gives a place stays with the place: its id, name, section, overrides and more time. What a person
does stays with the person. Their work hangs on their `Member` row, so that row follows the person, and `take` and
`vacate` carry the place from one row to another. Each change holds the class's lock.
"""

from lessons.classes.membership.arriving import (
    arrive_from_lms,
    claim_slip,
    drop_guest_ids,
    hand_over,
    join_as_guest,
    join_by_code,
    take_own_place,
)
from lessons.classes.membership.deciding import (
    confirm,
    correct,
    free_place,
    leave_unconfirmed_place,
    reinstate,
    remove,
    set_class_role,
    turn_away,
)
from lessons.classes.membership.places import add_staff_place, appoint_teacher, delete_empty_places, import_roster

__all__ = [
    "add_staff_place",
    "appoint_teacher",
    "arrive_from_lms",
    "claim_slip",
    "confirm",
    "correct",
    "delete_empty_places",
    "drop_guest_ids",
    "free_place",
    "hand_over",
    "import_roster",
    "join_as_guest",
    "join_by_code",
    "leave_unconfirmed_place",
    "reinstate",
    "remove",
    "set_class_role",
    "take_own_place",
    "turn_away",
]
