from lessons.classes.models.assignment import Assignment, Extension, ExtraTime, Override
from lessons.classes.models.classroom import STAFF, ClassRole, Classroom, Status
from lessons.classes.models.member import Member, in_roster_order

__all__ = [
    "STAFF",
    "Assignment",
    "ClassRole",
    "Classroom",
    "Extension",
    "ExtraTime",
    "Member",
    "Override",
    "Status",
    "in_roster_order",
]
