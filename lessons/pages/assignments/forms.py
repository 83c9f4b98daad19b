import json
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from lessons.classes.models import Assignment
from lessons.content.models import exercises_of, prose_of
from lessons.exercises.tailoring import Counted, tailored
from lessons.reports.outline import outline


class MinuteField(forms.DateTimeField):
    """A wall-clock time in the active time zone. Django refuses one that a clock change skips or repeats."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> Any:
        time = super().to_python(value)
        if time and not 2000 <= time.year <= 2200:
            raise forms.ValidationError(_("Check the year."))
        return time and time.replace(second=0, microsecond=0)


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
        if assignment.pk and assignment.attempts.by_students().exists():
            for name in self.fields.keys() & {*self.FIXED_BY_WORK, *self.steps}:
                self.fields[name].disabled = True

    def as_stored(self) -> str:
        """A page sends back what it was made from, so that saving it cannot undo a change made elsewhere."""
        stored = Assignment.objects.values_list(*self.Meta.fields, "left_out", "unscored").get(pk=self.instance.pk)
        return json.dumps(stored, default=str)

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
        if self.fields["counted"].disabled:
            return
        left_out, unscored = ([key for key in chosen if chosen[key] == part] for part in ("left_out", "unscored"))
        given |= {"left_out": left_out, "unscored": unscored, "counted": counted}
        if len(left_out) == len(chosen) or not tailored(self.exercises, left_out, unscored, counted).points:
            raise forms.ValidationError(_("Nothing would count towards the score. Let at least one task count."))
