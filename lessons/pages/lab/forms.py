import re
import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from lessons.clustering.analysis import MOST_LAB_K, MOST_RESTARTS
from lessons.lab.models import Analysis, Column

RANGE = re.compile(r"([0-9]{1,6})(?:[-~–ー〜]([0-9]{1,6}))?")


class RowNumbersField(forms.CharField):
    """Reads and writes "3, 10-12"."""

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        chosen = set(value)
        firsts, lasts = ([n for n in value if n + step not in chosen] for step in (-1, 1))
        return ", ".join(str(a) if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts, strict=True))

    def ranges(self, text: str) -> list[range]:
        parts = [RANGE.fullmatch(part) for part in re.split(r"[,、\s]+", unicodedata.normalize("NFKC", text)) if part]
        found = [range(int(part[1]), int(part[2] or part[1]) + 1) for part in parts if part]
        if len(found) < len(parts) or not all(found):
            raise forms.ValidationError(_("Write row numbers like this: 3, 10-12"))
        return found


class AnalysisForm(forms.ModelForm[Analysis]):
    columns = forms.TypedMultipleChoiceField(
        label=_("Columns to cluster"), coerce=int, widget=forms.CheckboxSelectMultiple
    )
    names_column = forms.TypedChoiceField(label=_("Column of names"), coerce=int, required=False, empty_value=None)
    excluded = RowNumbersField(
        label=_("Rows to leave out"),
        required=False,
        max_length=1000,
        help_text=_("By their numbers, such as 3, 10-12."),
    )
    k = forms.IntegerField(label=_("Number of clusters, k"), min_value=1, max_value=MOST_LAB_K)
    standardise = forms.BooleanField(
        label=_("Standardise the columns"),
        required=False,
        help_text=_(
            "Measures each column in its own standard deviations, so that none wins merely by having large numbers."
        ),
    )
    start = forms.ChoiceField(
        label=_("How to start"),
        choices=[("plus-plus", "k-means++"), ("random", _("Random rows")), ("hand", _("By hand"))],
    )
    restarts = forms.IntegerField(
        label=_("Restarts"),
        min_value=1,
        max_value=MOST_RESTARTS,
        required=False,
        help_text=_("The best of these runs is kept. Leave this empty for a number that suits the table."),
    )
    seed = forms.IntegerField(
        label=_("Seed"), min_value=0, max_value=2**31 - 1, help_text=_("The same seed gives the same starts.")
    )

    class Meta:
        model = Analysis
        fields = ["title", "columns", "names_column", "excluded", "k", "standardise", "start", "restarts", "seed"]

    def __init__(self, *args: Any, columns: list[Column], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        named = [(column.index, column.name) for column in columns]
        self.fields["columns"].choices = [(c.index, c.name) for c in columns if c.is_numeric]  # type: ignore[attr-defined]
        self.fields["names_column"].choices = [("", _("None")), *named]  # type: ignore[attr-defined]

    def clean_columns(self) -> list[int]:
        if len(chosen := sorted(set(self.cleaned_data["columns"]))) < 2:
            raise forms.ValidationError(_("Choose at least two columns."))
        return chosen

    def clean_excluded(self) -> list[int]:
        ranges = RowNumbersField().ranges(self.cleaned_data["excluded"])
        return [row for row in self.instance.table.row_numbers if any(row in span for span in ranges)] if ranges else []

    def _post_clean(self) -> None:
        super()._post_clean()  # type: ignore[misc]
        # A ModelForm leaves a field that has a default alone when its value is empty.
        self.instance.excluded = self.cleaned_data.get("excluded", [])
