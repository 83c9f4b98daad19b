from datetime import datetime, timedelta
from math import inf
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.formats import localize
from django.utils.translation import gettext_lazy as _

from lessons.attempts.sittings import is_being_taken
from lessons.classes.models import Assignment
from lessons.content.models import exercises_of, prose_of
from lessons.exercises.tailoring import Counted, tailored
from lessons.reports.outline import outline

A_MOMENT = timedelta(minutes=5)  # between reading the clock and pressing Save


class MinuteField(forms.DateTimeField):
    """A wall-clock time in the active time zone. Django refuses one that a clock change skips or repeats."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> Any:
        time = super().to_python(value)
        if time and not 2000 <= time.year <= 2200:
            raise forms.ValidationError(_("Check the year."))
        return time and time.replace(second=0, microsecond=0)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(initial and initial.replace(second=0, microsecond=0), data)


class AssignmentForm(forms.ModelForm[Assignment]):
    """For a new assignment too, whose instance has its class and lesson."""

    PARTS = [("", _("Counts")), ("unscored", _("Does not count")), ("left_out", _("Left out"))]
    FIXED_BY_WORK = ("shared_data", "is_graded", "counted")

    class Meta:
        model = Assignment
        fields = ["opens_at", "due_at", "shared_data", "is_graded", "time_limit", "counted"]
        field_classes = {"opens_at": MinuteField, "due_at": MinuteField}
        help_texts = {
            "opens_at": _("Leave this empty to open it now. Students who have started can always go on."),
            "due_at": _("Leave this empty for no due time. Late work is kept and flagged."),
            "shared_data": _("Otherwise each student gets their own. This is fixed once a student has started."),
            "is_graded": _(
                "One attempt, with no results until you release them. Otherwise it is practice, and each answer is "
                "explained at once. This is fixed once a student has started."
            ),
            "time_limit": _(
                "For a graded check. It runs from each student's start. The due time also closes the check."
            ),
            "counted": _(
                "This and the steps below are fixed once a student has started. "
                "Written answers count only if you turn on Marking."
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        assignment = self.instance
        self.fields["counted"].required = False
        self.steps: dict[str, str] = {}  # each key, by the name of its field
        if assignment.is_lab_task:
            own = []
        elif assignment.lesson.is_check:
            own = ["is_graded", "time_limit"]
        else:
            self._add_steps()
            own = ["shared_data", "counted", *self.steps]
        self.fields = {name: self.fields[name] for name in ("opens_at", "due_at", *own)}
        self.has_work = bool(assignment.pk) and assignment.attempts.by_students().exists()
        for name, field in self.fields.items():
            field.disabled = self.has_work and name in (*self.FIXED_BY_WORK, *self.steps)
            field.show_hidden_initial = bool(assignment.pk)

    def full_clean(self) -> None:
        """An old page undoes nobody's change unseen. What was left alone on it takes today's value."""
        overtaken = [each for each in self if self._is_overtaken(each)]
        untouched = [each.name for each in overtaken if each.name not in self.changed_data]
        if overtaken:
            self.data = data = self.data.copy()  # type: ignore[attr-defined]
            data.update({each.html_initial_name: each.initial for each in overtaken})
            data.update({each.html_name: each.initial for each in overtaken if each.name in untouched})
        super().full_clean()
        for each in overtaken:
            if each.name not in untouched and each.field.has_changed(each.initial, each.data):
                clash = _("This was changed elsewhere to “%(value)s”. Save again to replace that.")
                self.add_error(each.name, clash % {"value": _saved_value(each)})
        for name in untouched if self.errors else ():
            self.add_error(name, _("This was changed elsewhere, and now shows what is saved."))

    def _is_overtaken(self, each: forms.BoundField) -> bool:
        shown = self.data.get(each.html_initial_name)
        return shown is not None and each.field.has_changed(each.initial, shown)

    def clean_due_at(self) -> datetime | None:
        due: datetime | None = self.cleaned_data["due_at"]
        is_moved_back = due and due < timezone.now() - A_MOMENT and due != self.instance.due_at
        if is_moved_back and self.has_work and is_being_taken(self.instance):
            raise forms.ValidationError(
                _("Someone is taking this check, and this time has passed. To end it now, give the present time.")
            )
        return due

    def clean_time_limit(self) -> int | None:
        limit: int | None = self.cleaned_data["time_limit"]
        if self.has_work and (limit or inf) < (self.instance.time_limit or inf) and is_being_taken(self.instance):
            raise forms.ValidationError(
                _("Someone is taking this check, so the limit cannot be shortened now. To end it, set a due time.")
            )
        return limit

    def _add_steps(self) -> None:
        version = self.instance.lesson.latest_version_id()
        self.exercises = exercises_of(version)
        for step in outline(self.exercises, prose_of(version)):
            name = f"step-{step.key}"
            self.steps[name] = step.key
            self.fields[name] = forms.ChoiceField(
                label=_("Step %(number)d: %(name)s") % {"number": step.number, "name": step.name},
                choices=self.PARTS,
                required=False,
                initial=next((part for part, _label in self.PARTS[1:] if step.key in getattr(self.instance, part)), ""),
            )

    def clean(self) -> dict[str, Any]:
        opens_at, due_at = self.cleaned_data.get("opens_at"), self.cleaned_data.get("due_at")
        if opens_at and due_at and due_at < opens_at:
            self.add_error("due_at", _("The due time is before the opening time."))
        if self.cleaned_data.get("time_limit") and not self.cleaned_data.get("is_graded"):
            self.add_error("time_limit", _("Only a graded check can have a time limit."))
        if self.steps:
            self._clean_steps()
        return self.cleaned_data

    def _clean_steps(self) -> None:
        """Replaces each step's choice with the assignment's two lists."""
        given = self.cleaned_data
        chosen = {key: given.pop(name, "") for name, key in self.steps.items()}
        counted = given.pop("counted", "") or Counted.BOTH
        if self.has_work:
            return
        left_out, unscored = ([key for key in chosen if chosen[key] == part] for part in ("left_out", "unscored"))
        given |= {"left_out": left_out, "unscored": unscored, "counted": counted}
        if len(left_out) == len(chosen) or not tailored(self.exercises, left_out, unscored, counted).points:
            raise forms.ValidationError(_("Nothing would count towards the score. Let at least one task count."))


def _saved_value(field: forms.BoundField) -> str:
    value = field.field.prepare_value(field.initial)
    labels = dict(getattr(field.field, "choices", ()))
    return str(labels.get(value) or localize(value) or "–")
