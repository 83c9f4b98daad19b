"""The form for passages, with the languages side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from lessons.content.edition import Edition
from lessons.content.prose import LONGEST, Passages, is_plain
from lessons.languages import language_name

# By the ending of a passage's name: its label, the height of its box, and what to write there.
ENDINGS: dict[str, tuple[Any, int, Any]] = {
    "title": (_("Title"), 2, ""),
    "summary": (_("Summary"), 3, _("A sentence, shown in the list of the course.")),
    "aims": (_("Aims"), 3, _("Optional. What students can do afterwards, for the teachers' catalogue.")),
    "needs": (_("Prerequisites"), 2, _("Optional. What they must know first.")),
    "notes": (_("Teacher's notes"), 8, _("Optional. Only staff see them, with the answers to the lesson's questions.")),
    "name": (_("Name of the step"), 1, ""),
    "question": (_("Heading"), 2, _("The question that the step sets out to answer.")),
    "setup": (_("Introduction"), 6, ""),
    "description": (_("The plot in words"), 3, _("Read aloud to students who cannot see the plot.")),
    "button": (_("Text of the centroid button"), 1, _("Needed only if the step has that button.")),
    "conclusion": (_("Conclusion"), 8, _("Shown once the step's questions are answered.")),
    "takeaway": (_("In one sentence"), 2, _("Optional. Shown in the recap of the lesson.")),
    "more": (_("Further reading"), 5, _("Optional. Can be opened at any time.")),
    "label": (_("Label"), 1, ""),
    "task": (_("What to do"), 3, _("A button that is named here in bold is lit up.")),
    "prompt": (_("The question"), 3, ""),
    "option": (_("Text of the option"), 2, ""),
    "why": (_("Explanation"), 3, _("Shown after answering.")),
    "nudge": (_("Hint after a wrong answer"), 2, ""),
    "credit": (_("Credit"), 2, _("Whose data it is, and under what licence. Shown beside the plot.")),
    "x-axis": (_("Name of the x axis"), 1, ""),
    "y-axis": (_("Name of the y axis"), 1, ""),
}


def ending_of(name: str) -> str:
    return name.rpartition(".")[2]


def label_of(name: str) -> str:
    return str(ENDINGS[ending_of(name)][0]) if ending_of(name) in ENDINGS else name


def field_name(name: str, language: str) -> str:
    return f"{language}:{name}"


@dataclass
class Row:
    label: str
    help: str
    is_markdown: bool
    cells: list[tuple[forms.BoundField, bool]]  # with whether it is untranslated


class WordsForm(forms.Form):
    def __init__(self, data: QueryDict | None, edition: Edition, names: list[str], strays: Sequence[str] = ()) -> None:
        super().__init__(data)
        self.names, self.languages, self.strays = [*names, *strays], edition.languages, strays
        for name in self.names:
            for language in self.languages:
                self.fields[field_name(name, language)] = forms.CharField(
                    label=language_name(language),
                    initial=edition.prose.get(language, {}).get(name, ""),
                    required=False,
                    max_length=LONGEST,
                    widget=forms.Textarea({"rows": self._about(name)[1], "lang": language}),
                )

    def _about(self, name: str) -> tuple[Any, int, Any]:
        if name in self.strays:
            return name, 3, _("No part of the lesson has this name. Move the text to its place, and empty this box.")
        return ENDINGS[ending_of(name)]

    def rows(self) -> list[Row]:
        rows = []
        for name in self.names:
            fields = [self[field_name(name, language)] for language in self.languages]
            begun = any(field.value() for field in fields) and name not in self.strays
            label, _height, help = self._about(name)
            rows.append(
                Row(label, help, not is_plain(name), [(field, begun and not field.value()) for field in fields])
            )
        return rows

    def written_into(self, prose: dict[str, Passages]) -> dict[str, Passages]:
        written = {}
        for language in self.languages:
            typed = {name: self.cleaned_data[field_name(name, language)] for name in self.names}
            written[language] = {name: text for name, text in (prose.get(language, {}) | typed).items() if text}
        return written
