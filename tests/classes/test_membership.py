"""People and teachers act in any order. After each act, places and people still have what is theirs."""

from collections import Counter
from contextlib import suppress
from itertools import count

import pytest
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from lessons.accounts.models import User
from lessons.attempts.models import Attempt
from lessons.classes import membership
from lessons.classes.assigning import extend, set_override
from lessons.classes.claims import open_claims
from lessons.classes.models import ClassRole, Classroom
from lessons.privacy.erasing import erase, erase_places
from lessons.tables.roster import Student
from tests.cast import make_user

IDS = st.sampled_from(["a1", "a2", "a3"])
TYPED = IDS | st.sampled_from(["A1", "typo"])
# Picks one of whatever there is at the time.
ANY = st.integers(0, 5)


def pick(rows, index):
    rows = list(rows.order_by("pk"))
    return rows[index % len(rows)] if rows else None


class Class(RuleBasedStateMachine):
    def __init__(self, assignment, teacher, seen):
        super().__init__()
        self.undo = transaction.atomic()
        self.undo.__enter__()
        self.assignment, self.teacher, self.seen, self.numbers = assignment, teacher, seen, count()
        # What must be so, kept apart from the database.
        self.roster, self.gifts, self.work, self.barred = set(), {}, {}, set()
        self.when_archived = None

    def teardown(self):
        transaction.set_rollback(True)
        self.undo.__exit__(None, None, None)

    @property
    def classroom(self):
        return Classroom.objects.get()

    @property
    def members(self):
        return self.classroom.members.exclude(user=self.teacher)

    def person(self, index):
        """Someone who is here already, or someone new."""
        known = pick(User.objects.exclude(pk=self.teacher.pk), index) if index < 4 else None
        return known or make_user(f"person{next(self.numbers)}")

    @initialize(ids=st.sets(IDS), in_mid_term=st.booleans())
    def begin(self, ids, in_mid_term):
        self.import_a_roster(ids | {"a1", "a2"} if in_mid_term else ids)
        if in_mid_term:  # from an empty class, few walks get as far as freeing a gift or confirming a claim
            self.give_an_override_and_an_extension(0)
            self.use_a_slip(0, who=5)
            self.join_by_code(who=5, typed="a2")

    @rule(ids=st.sets(IDS, min_size=1))
    def import_a_roster(self, ids):
        students = [Student(2, id, f"Owner of {id}", f"Section of {id}", written_id=id) for id in sorted(ids)]
        with suppress(ValidationError):
            changes = membership.import_roster(classroom=self.classroom, students=students)
            self.roster |= {change.student.id for change in changes if change.outcome != "removed"}

    @rule(which=ANY, who=ANY)
    def use_a_slip(self, which, who):
        if place := pick(self.members.students().filter(user=None), which):
            with suppress(ValidationError), transaction.atomic():
                made_with_it = who >= 3 and make_user(f"{place.school_id}-{next(self.numbers)}", name=place.name)
                self.start_work(membership.claim_slip(place=place, user=made_with_it or self.person(who)))

    @rule(who=ANY, typed=TYPED)
    def join_by_code(self, who, typed):
        with suppress(ValidationError):
            self.start_work(membership.join_by_code(classroom=self.classroom, user=self.person(who), school_id=typed))

    @rule(
        who=ANY,
        sent=TYPED | st.just(""),
        is_vouched=st.booleans(),
        class_role=st.sampled_from([*ClassRole, *[ClassRole.STUDENT] * 4]),
    )
    def launch(self, who, sent, is_vouched, class_role):
        with suppress(ValidationError):
            arrival = {"class_role": class_role, "school_id": sent, "is_vouched": is_vouched}
            self.start_work(membership.arrive_from_lms(classroom=self.classroom, user=self.person(who), **arrival))

    def start_work(self, member):
        if member.status == "active":
            details = {"version_id": self.assignment.lesson.latest_version_id(), "seed": 0}
            attempt, _ = Attempt.objects.get_or_create(assignment=self.assignment, member=member, defaults=details)
            self.work.setdefault(attempt.pk, member.user_id)

    @rule(which=ANY)
    def give_an_override_and_an_extension(self, which):
        if place := pick(self.members.students().filter(on_roster=True), which):
            self.gifts[place.school_id] = reason = f"Reason {next(self.numbers)}"
            set_override(assignment=self.assignment, member=place, score=0.8, reason=reason, by=self.teacher)
            extend(assignment=self.assignment, members=[place.pk], sections=[], due_at=timezone.now())

    @rule(everyone=st.booleans())
    def confirm(self, everyone):
        chosen = [claim.member.pk for claim in open_claims(self.classroom) if everyone or claim.looks_right]
        self.seen["confirmed"] += membership.confirm(classroom=self.classroom, member_ids=chosen)

    @rule(which=ANY)
    def turn_away(self, which):
        if claims := open_claims(self.classroom):
            membership.turn_away(classroom=self.classroom, member_id=claims[which % len(claims)].member.pk)

    @rule(which=ANY, typed=TYPED)
    def correct_a_typed_id(self, which, typed):
        if member := pick(self.members.filter(verified=False, user__isnull=False), which):
            with suppress(ValidationError):
                membership.correct(member=member, school_id=typed, name=member.name, section=member.section)

    @rule(which=ANY)
    def free(self, which):
        if member := pick(self.members.students().filter(on_roster=True, user__isnull=False), which):
            self.seen["freed with a gift"] += member.school_id in self.gifts
            membership.free_place(member=member)
            assert not any(claim.looks_right for claim in open_claims(self.classroom) if claim.member == member)

    @rule(which=ANY)
    def remove(self, which):
        if member := pick(self.members, which):
            membership.remove(member=member, by=self.teacher)
            if member.on_roster or member.verified:
                self.barred.add(member.pk)

    @rule(which=ANY)
    def reinstate(self, which):
        if member := pick(self.members.filter(status="removed"), which):
            membership.reinstate(member=member, by=self.teacher)
            self.barred.discard(member.pk)

    @rule(which=ANY, class_role=st.sampled_from([ClassRole.STUDENT, ClassRole.TEACHER]))
    def change_a_role(self, which, class_role):
        if member := pick(self.members.staff(), which):
            membership.set_class_role(member=member, class_role=class_role, by=self.teacher)

    @rule(which=ANY)
    def archive_or_bring_back(self, which):
        Classroom.objects.update(archived_at=None if which else timezone.now())
        self.when_archived = None if which else set(self.members.values_list("user", flat=True))

    @rule(which=ANY)
    def erase(self, which):
        if member := pick(self.members, which):
            if member.on_roster and (member.verified or not member.user):
                self.roster.remove(member.school_id)
                self.gifts.pop(member.school_id, None)
            self.work = {attempt: user for attempt, user in self.work.items() if user != member.user_id}
            if member.user:
                erase(subject=member.user, by=self.teacher)
            else:
                erase_places(classroom=self.classroom, member_ids=[member.pk], by=self.teacher)

    @invariant()
    def a_place_keeps_what_it_was_given(self):
        places = self.members.filter(on_roster=True).values_list("school_id", "name", "section", "class_role")
        assert sorted(places) == [(id, f"Owner of {id}", f"Section of {id}", "student") for id in sorted(self.roster)]
        held = {"member__on_roster": True}
        assert dict(self.assignment.overrides.filter(**held).values_list("member__school_id", "reason")) == self.gifts
        assert set(self.assignment.extensions.filter(**held).values_list("member__school_id", flat=True)) == set(
            self.gifts
        )
        assert self.assignment.overrides.count() == self.assignment.extensions.count() == len(self.gifts)

    @invariant()
    def a_person_keeps_their_work(self):
        assert dict(Attempt.objects.values_list("pk", "member__user")) == self.work

    @invariant()
    def nobody_bears_a_classmates_name_or_id(self):
        members = list(self.members.select_related("user"))
        ids = [member.school_id for member in members if (member.status, member.class_role) == ("active", "student")]
        assert "" not in ids
        assert len(ids) == len(set(ids))
        for member in members:
            assert not (member.on_roster and member.status == "waiting")
            assert member.on_roster or not member.section
            for name in (member.name, member.user.name if member.user else ""):
                assert not name.startswith("Owner of") or (member.on_roster and name == member.name)

    @invariant()
    def the_removed_stay_out(self):
        assert not self.members.filter(pk__in=self.barred).exclude(status="removed").exists()

    @invariant()
    def an_archived_class_takes_nobody_new(self):
        if self.when_archived is not None:
            assert set(self.members.values_list("user", flat=True)) <= self.when_archived | {None}


@pytest.mark.thorough
def test_places_and_people_keep_what_is_theirs(assignment, teacher):
    seen = Counter()
    run_state_machine_as_test(lambda: Class(assignment, teacher, seen), settings=settings(stateful_step_count=30))
    assert min(seen["freed with a gift"], seen["confirmed"]) > 0, seen
