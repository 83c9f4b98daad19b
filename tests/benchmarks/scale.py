"""A year's records beside the demo class. They have the number and size of real ones, but are copies and never read."""

from copy import copy
from random import Random

from django.db import connection, transaction
from django.db.models import F

from lessons.accounts.models import Role, User
from lessons.attempts.models import Answer, Attempt, Dataset, Position
from lessons.classes.assigning import assign_lesson
from lessons.classes.managing import create_classroom
from lessons.classes.models import Member
from lessons.content.models import Lesson

CLASS_SIZE, POSITIONS_PER_STUDENT = 40, 670
NEW_UUID = {"sqlite": "lower(hex(randomblob(16)))", "postgresql": "gen_random_uuid()"}


def add_a_year(students):
    for index, first in enumerate(range(0, students, CLASS_SIZE)):
        add_class(index, range(students)[first : first + CLASS_SIZE])
    if connection.vendor == "postgresql":  # which would have done these by itself during the year
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")
    return {"users": User.objects.count(), "positions": Position.objects.count()}


@transaction.atomic
def add_class(index, numbers):
    originals = [
        Attempt.objects.filter(assignment__lesson=lesson).earliest("pk")
        for lesson in Lesson.objects.published().filter(is_check=False)
    ]
    teacher = User.objects.create(username=f"teacher{index}", name="Teacher", role=Role.TEACHER)
    classroom = create_classroom(teacher=teacher, name=f"Class {index}", time_zone="UTC")
    users = User.objects.bulk_create(User(username=f"year{n}", name=f"Student {n}") for n in numbers)
    members = Member.objects.bulk_create(
        Member(classroom=classroom, user=user, school_id=user.username, name=user.name) for user in users
    )
    each = POSITIONS_PER_STUDENT // len(originals)
    for original in originals:
        assignment = assign_lesson(classroom=classroom, lesson=original.assignment.lesson)
        attempts = Attempt.objects.bulk_create(
            like(original, assignment=assignment, member=member, position_count=0) for member in members
        )
        for model in (Dataset, Answer):
            rows = list(model.objects.filter(attempt=original))
            model.objects.bulk_create(like(row, attempt=attempt) for row in rows for attempt in attempts)
        add_positions(assignment.attempts.all(), original.positions.earliest("number"), each)
    return classroom


def like(row, **changes):
    twin = copy(row)
    twin.pk, twin._state.adding = None, True
    for name, value in changes.items():
        setattr(twin, name, value)
    return twin


def add_positions(attempts, original, each):
    """In SQL, which takes seconds where the ORM takes minutes. A class's positions arrive interleaved."""
    random = Random(0)
    trail = [[[round(random.uniform(0, 10), 3), round(random.uniform(0, 10), 3)]] for _ in range(15)]
    made = {"attempt_id": "a.id", "dataset_id": "d.id", "number": "a.position_count + n", "trail": "%s"}
    made["client_id"] = NEW_UUID[connection.vendor]
    columns = [field.column for field in Position._meta.concrete_fields if not field.primary_key]
    with connection.cursor() as cursor:
        cursor.execute(
            f"""
            INSERT INTO attempts_position ({", ".join(columns)})
            WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < %s)
            SELECT {", ".join(made.get(column, f"p.{column}") for column in columns)}
            FROM numbers, attempts_position p, attempts_attempt a, attempts_dataset d
            WHERE p.id = %s AND a.id IN ({", ".join(str(attempt.pk) for attempt in attempts)})
            AND d.attempt_id = a.id AND d.data = %s AND d.number = 0
            ORDER BY n, a.id
            """,
            [
                each,
                Position._meta.get_field("trail").get_db_prep_save(trail, connection),
                original.pk,
                original.dataset.data,
            ],
        )
    attempts.update(position_count=F("position_count") + each)
