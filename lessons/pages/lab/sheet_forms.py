"""The controls on a sheet, with which its owner says how to read it."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from lessons.lab.models import Table
from lessons.tables.data import Choices, letters
from lessons.tables.layout import MOST_HEADER_ROWS

MOST_CORRECTIONS = 1000


class ReadingForm(forms.Form):
    """Which rows are the header and the data."""

    header_first = forms.IntegerField(label=_("First row of the header"), min_value=1, required=False)
    header_last = forms.IntegerField(label=_("Last row of the header"), min_value=1, required=False)
    first_row = forms.IntegerField(label=_("First row of data"), min_value=1, required=False)
    last_row = forms.IntegerField(label=_("Last row of data"), min_value=1, required=False)
    decimal_mark = forms.TypedChoiceField(
        label=_("Decimal mark"),
        choices=[("", _("As the numbers show")), (".", "1,234.5"), (",", "1.234,5")],
        required=False,
        empty_value=None,
    )

    def __init__(self, data: QueryDict | None, table: Table) -> None:
        header, choices = table.header or [None], table.choices
        initial = {name: getattr(choices, name) for name in ("first_row", "last_row", "decimal_mark")}
        super().__init__(data, initial=initial | {"header_first": header[0], "header_last": header[-1]})
        self.table = table
        self.fields["first_row"].widget.attrs["placeholder"] = table.row_numbers[0]
        self.fields["last_row"].widget.attrs["placeholder"] = table.row_numbers[-1]

    def applied_to(self, choices: Choices) -> Choices:
        given = self.cleaned_data
        ends = [row for row in (given.pop("header_first"), given.pop("header_last")) if row]
        header = range(min(ends), max(ends) + 1) if ends else range(0)
        if ends and (max(ends) > len(self.table.rows) or len(header) > 2 * MOST_HEADER_ROWS):
            raise forms.ValidationError(_("A header has up to 10 rows, which must be in the table."))
        return replace(choices, header=list(header), **given)


class CellForm(forms.Form):
    row = forms.IntegerField(label=_("Row"), min_value=1)
    column = forms.TypedChoiceField(label=_("Column"), coerce=int)
    text = forms.CharField(label=_("New value"), max_length=200, required=False)

    def __init__(self, data: QueryDict | None, table: Table) -> None:
        super().__init__(data, auto_id="cell-%s")
        self.table, names = table, dict(table.columns.values_list("index", "name"))
        columns = [(index, f"{letters(index)} {names.get(index, '')}") for index in range(len(table.rows[0]))]
        self.fields["column"].choices = columns  # type: ignore[attr-defined]

    def applied_to(self, choices: Choices) -> Choices:
        row, column, text = (self.cleaned_data[name] for name in ("row", "column", "text"))
        if row > len(self.table.rows):
            raise forms.ValidationError(_("The table has no row %(row)d.") % {"row": row})
        action = self.data.get("action")
        cells = choices.corrections.get(row, {}) | {column: text if action == "correct" else ""}
        if action == "restore":
            del cells[column]
        corrections = choices.corrections | {row: cells}
        if sum(map(len, corrections.values())) > MOST_CORRECTIONS:
            raise forms.ValidationError(_("Up to 1,000 cells can be corrected here. Mend the file, and add it again."))
        return replace(choices, corrections={number: each for number, each in corrections.items() if each})


FORMS: dict[str, Callable[[QueryDict, Table], ReadingForm | CellForm]] = {
    "rows": ReadingForm,
    **dict.fromkeys(("correct", "missing", "restore"), CellForm),
}


def chosen(posted: QueryDict, table: Table) -> tuple[Choices, int | None, dict[str, Any]]:
    """What a press on the sheet asks for: the choices, any other sheet, and the place to come back to."""
    verb, _space, which = posted.get("action", "").partition(" ")
    choices, number = table.choices, int(which[:9]) if which.isdecimal() else -1
    if posted.get("sheet") != str(table.sheet):
        raise forms.ValidationError(_("The table has been changed elsewhere. Look it over, then try again."))
    if verb in FORMS:
        if not (form := FORMS[verb](posted, table)).is_valid():
            name, errors = next(iter(form.errors.items()))
            raise forms.ValidationError(f"{form.fields[name].label}: {errors[0]}")
        place: dict[str, Any] = {name: form.cleaned_data[name] for name in ("row", "column") if name in form.fields}
        return form.applied_to(choices), None, place
    if verb in ("use", "leave") and 1 <= number <= len(table.rows):
        return replace(choices, is_data=choices.is_data | {number: verb == "use"}), None, {"row": number}
    if verb in ("numbers", "text") and 0 <= number < len(table.rows[0]):
        return replace(choices, is_numeric=choices.is_numeric | {number: verb == "numbers"}), None, {"column": number}
    if verb == "sheet" and 0 <= number < len(table.sheets):
        return Choices(), number, {}
    return Choices() if verb == "guess" else choices, None, {}
