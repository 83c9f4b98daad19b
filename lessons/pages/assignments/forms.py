from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from lessons.classes.models import Assignment
from lessons.content.models import Lesson


class MinuteField(forms.DateTimeField):
    """A wall-clock time in the active time zone. Django refuses one that a clock change skips or repeats."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> Any:
        time = super().to_python(value)
        if time and not 2000 <= time.year <= 2200:
            raise forms.ValidationError(_("Check the year."))
        return time and time.replace(second=0, microsecond=0)


class AssignmentForm(forms.ModelForm[Assignment]):
    class Meta:
        model = Assignment
        fields = ["opens_at", "due_at", "shared_data"]
        field_classes = {"opens_at": MinuteField, "due_at": MinuteField}
        help_texts = {
            "opens_at": _("Leave this empty to open it now. Students who have started can always go on."),
            "due_at": _("Leave this empty for no due time. Late work is kept and marked."),
            "shared_data": _("Otherwise each student gets their own. This is fixed once a student has started."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk and self.instance.attempts.by_students().exists():
            self.fields["shared_data"].disabled = True

    def clean(self) -> dict[str, Any]:
        opens_at, due_at = self.cleaned_data.get("opens_at"), self.cleaned_data.get("due_at")
        if opens_at and due_at and due_at < opens_at:
            self.add_error("due_at", _("The due time is before the opening time."))
        return self.cleaned_data


class NewAssignmentForm(AssignmentForm):
    lesson = forms.ModelChoiceField(Lesson.objects.none(), label=_("Lesson"), empty_label=None)

    class Meta(AssignmentForm.Meta):
        fields = ["lesson", *AssignmentForm.Meta.fields]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.unassigned = Lesson.objects.assignable().exclude(assignments__classroom=self.instance.classroom)
        self.fields["lesson"].queryset = self.unassigned  # type: ignore[attr-defined]
