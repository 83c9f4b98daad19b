"""The lab's first page, and a table with the form that starts an analysis of it."""

import numpy as np
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lessons.accounts.middleware import SignedInRequest
from lessons.classes.models import Classroom
from lessons.lab.analyses import run_analysis
from lessons.lab.models import Analysis, Column, Table
from lessons.lab.selection import explain_doubt
from lessons.lab.tables import add_table, delete_table, read_again
from lessons.pages.forms import file_or_paste, posted, posted_ids
from lessons.pages.lab.forms import AnalysisForm
from lessons.pages.lab.refusals import refusals_into
from lessons.pages.privacy import after_the_notice
from lessons.posting.refusing import refuse
from lessons.tables.data import DATA_LIMITS, DecimalMark

COLUMNS_TICKED = 4
DECIMAL_MARKS: dict[str, DecimalMark] = {".": ".", ",": ","}
NEW_START_AFTER = {"columns", "k", "start", "seed"}
SWEEP_DEPENDS_ON = {"columns", "excluded", "standardise", "seed"}


@after_the_notice
def lab(request: SignedInRequest) -> HttpResponse:
    problems: list[str] = []
    if request.method == "POST":
        with refusals_into(problems):
            return redirect(add_table(owner=request.user, source=file_or_paste(request)))
    context = {
        "problems": problems,
        "max_bytes": str(DATA_LIMITS.bytes),
        "tables": Table.objects.usable_by(request.user).defer("head", "row_numbers"),
        "analyses": Analysis.objects.owned_by(request.user)
        .select_related("handed_in_to")
        .defer("trajectory", "packed_labels"),
    }
    return render(request, "lab/home.html", context)


def table_page(request: SignedInRequest, pk: int) -> HttpResponse:
    table = get_object_or_404(Table.objects.usable_by(request.user), pk=pk)
    columns = list(table.columns.defer("packed"))
    analysis = Analysis(
        owner=request.user,
        table=table,
        title=str(table),
        columns=[column.index for column in columns if column.is_numeric][:COLUMNS_TICKED],
        names_column=_likely_names(table, columns),
    )
    return _form_page(request, analysis)


def _likely_names(table: Table, columns: list[Column]) -> int | None:
    """The first column of text, passing over codes such as R01100."""
    texts = [column.index for column in columns if not column.is_numeric]
    return min(texts, key=lambda index: any(map(str.isdigit, table.head[-1][index])), default=None)


def change_settings(request: SignedInRequest, pk: int) -> HttpResponse:
    return _form_page(request, get_object_or_404(Analysis.objects.owned_by(request.user), pk=pk, handed_in_to=None))


def _form_page(request: SignedInRequest, analysis: Analysis) -> HttpResponse:
    table, problems = analysis.table, list[str]()
    columns = list(table.columns.defer("packed"))
    form = AnalysisForm(posted(request), instance=analysis, columns=columns)
    if form.is_valid():
        with refusals_into(problems):
            if SWEEP_DEPENDS_ON.intersection(form.changed_data):
                analysis.scores = []
            keeps_its_start = (
                analysis.start == "hand" and analysis.trajectory and not NEW_START_AFTER & set(form.changed_data)
            )
            run_analysis(analysis=analysis, centers=np.array(analysis.trajectory[0]) if keeps_its_start else None)
            return redirect(analysis)
    first = 0 if table.header_row is None else table.header_row + 1
    context = {
        "table": table,
        "form": form,
        "problems": problems,
        "is_owner": table.owner_id == request.user.pk and not analysis.pk,
        "columns": columns,
        "doubts": [(column.name, explain_doubt(column)) for column in columns if column.doubt],
        "numeric_count": sum(column.is_numeric for column in columns),
        "headers": [(n, ", ".join(filter(None, row))[:50]) for n, row in enumerate(table.head) if any(row)],
        "rows": [
            (n + 1, [row[c.index] for c in columns]) for n, row in enumerate(table.head) if n >= first and any(row)
        ][:8],
        "classes": Classroom.objects.managed_by(request.user).filter(archived_at=None),
        "shared_with": list(table.shared_with.all()),
    }
    return render(request, "lab/table.html", context)


@require_POST
def change_table(request: SignedInRequest, pk: int) -> HttpResponse:
    table, problems = get_object_or_404(Table.objects.owned_by(request.user), pk=pk), list[str]()
    match request.POST.get("action"):
        case "delete":
            delete_table(table)
            messages.success(request, _("The table has been deleted."))
            return redirect("lab")
        case "share":
            table.shared_with.set(
                Classroom.objects.managed_by(request.user).filter(pk__in=posted_ids(request, "class"))
            )
            messages.success(request, _("The details have been saved."))
        case "header":
            chosen = next((row for row in posted_ids(request, "header_row") if row < len(table.head)), None)
            with refusals_into(problems):
                read_again(
                    table=table, header_row=chosen, decimal_mark=DECIMAL_MARKS.get(request.POST.get("decimal_mark", ""))
                )
    return refuse(request, " ".join(problems), table.get_absolute_url()) if problems else redirect(table)
