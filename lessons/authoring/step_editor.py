"""All the forms of one step, which are saved together."""

from collections.abc import Container, Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec.structs import replace

from lessons.authoring.editing import DATA, renamed, unused, with_steps
from lessons.authoring.fields import field_for
from lessons.authoring.kinds import kinds_of, parameters
from lessons.authoring.part_forms import DiagnosisForm, PartEditor, fix_if_published
from lessons.authoring.struct_forms import KindForm
from lessons.authoring.words import WordsForm
from lessons.clustering.generators import Generator
from lessons.clustering.starts import Start
from lessons.content.edition import Edition
from lessons.exercises.diagnoses import Diagnosis
from lessons.exercises.steps import Step
from lessons.exercises.tools import Tool

GROUPS = ("goals", "questions", "units")
STEP_WORDS = ("name", "question", "setup", "description", "button", "conclusion", "more")


class StepForm(forms.Form):
    def __init__(self, data: QueryDict | None, edition: Edition, step: Step, published: set[str]) -> None:
        steps = edition.exercises.steps
        keys = [other.key for other in steps]
        self.taken = {*keys, *published} - {step.key}
        owners: dict[str, str] = {}
        for number, earlier in enumerate(steps[: keys.index(step.key)], 1):
            owners.setdefault(earlier.data, _("The same points as step %d") % number)
        self.shared = step.data if step.data in owners else ""
        super().__init__(data, initial={"key": step.key, "shared": self.shared, "tools": step.tools, "gap": step.gap})
        self.fields = {
            "key": field_for(parameters(Step)["key"]),
            "shared": forms.ChoiceField(
                label=_("Data points"), choices=[("", _("Its own")), *owners.items()], required=False
            ),
            "tools": forms.TypedMultipleChoiceField(
                label=_("What the student can use besides moving the points"),
                choices=Tool.choices,
                coerce=Tool,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            ),
            "gap": field_for(parameters(Step)["gap"]),
        }
        self.fields["key"].help_text = _("Appears in addresses and exports.")
        fix_if_published(self.fields["key"], step.key in published)
        self.fields["gap"].label = _("Shaded stretch of x")
        self.fields["gap"].help_text = _("Optional. From and to, shaded when the centroid is shown.")

    def clean_key(self) -> str:
        if self.cleaned_data["key"] in self.taken:
            raise forms.ValidationError(_("Another step has this short name, or once had it."))
        return str(self.cleaned_data["key"])


class StepEditor:
    """`edition` is the one that the page showed, whatever another admin has made of it since."""

    def __init__(self, data: QueryDict | None, edition: Edition, step: Step, published: set[str]) -> None:
        self.edition, self.shown, self.published = edition, step, published
        self.form = StepForm(data, edition, step, published)
        self.data = KindForm(data, edition.exercises.data[step.data], Generator, prefix="data", label=_("Kind of data"))
        self.start = KindForm(data, step.start, Start, prefix="start", label=_("Where the points start"))
        self.words = WordsForm(data, edition, [f"{step.key}.{ending}" for ending in STEP_WORDS])
        self.parts = {
            group: [PartEditor(data, step, group, part, edition, published) for part in getattr(step, group)]
            for group in GROUPS
        }
        self.diagnoses = [DiagnosisForm(data, step, kind) for kind in kinds_of(Diagnosis).values()]

    @property
    def all_parts(self) -> list[PartEditor]:
        return [part for parts in self.parts.values() for part in parts]

    def is_valid(self) -> bool:
        taken = set()
        for part in self.all_parts:
            key = part.form.value.key if part.form.is_valid() else part.shown.key
            if key in taken or (key != part.shown.key and f"{self.shown.key}/{key}" in self.published):
                part.form.add_error("key", _("Something else in this step has this short name, or once had it."))
            taken.add(key)
        return (
            all(form.is_valid() for form in (self.form, self.start, self.words, *self.diagnoses))
            and (bool(self.form.cleaned_data["shared"]) or self.data.is_valid())
            and not any(part.has_errors for part in self.all_parts)
        )

    def edited(self, taken: Container[str]) -> Edition:
        edition, chosen, old = self.edition, self.form.cleaned_data, self.shown
        data = chosen["shared"] or (unused("data", taken, DATA) if self.form.shared else old.data)
        parts = {group: tuple(part.form.value for part in parts) for group, parts in self.parts.items()}
        keys = {part.shown.key: part.form.value.key for part in self.all_parts}
        diagnoses = {form.tag: form.value for form in self.diagnoses if form.is_chosen}
        step = replace(
            old,
            key=chosen["key"],
            data=data,
            start=self.start.value,
            tools=tuple(_keeping_order(chosen["tools"], old.tools)),
            gap=chosen["gap"],
            goals=tuple(replace(goal, after=keys.get(goal.after, goal.after)) for goal in parts["goals"]),
            questions=parts["questions"],
            units=parts["units"],
            diagnoses=tuple(diagnoses[tag] for tag in _keeping_order(diagnoses, (each.key for each in old.diagnoses))),
        )
        steps = {each.key: each for each in edition.exercises.steps} | {old.key: step}
        edition = with_steps(edition, steps.values(), {} if chosen["shared"] else {data: self.data.value})

        prose = edition.prose
        for words in (self.words, *(words for part in self.all_parts for words in part.all_words)):
            prose = words.written_into(prose)
        ids = {f"{old.key}/{before}": f"{step.key}/{now}" for before, now in keys.items()}
        return replace(edition, prose=renamed(prose, {old.key: step.key, **ids}))


def _keeping_order(chosen: Iterable[Any], before: Iterable[Any]) -> list[Any]:
    """Or mending a typo would reorder the ticks, and that would count as a change of exercise."""
    chosen = list(chosen)
    return list(dict.fromkeys([each for each in before if each in chosen] + chosen))
