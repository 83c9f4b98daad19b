from lessons.classes.models.assignment import Assignment, Extension, Override
from lessons.classes.models.classroom import STAFF, Classroom, Member, Part, Status, in_roster_order

__all__ = ["STAFF", "Assignment", "Classroom", "Extension", "Member", "Override", "Part", "Status", "in_roster_order"]
