"""The lab's first page, and a table with the form that starts an analysis of it."""

import re

import numpy as np
from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lessons.accounts.middleware import SignedInRequest
from lessons.classes.models import Classroom
from lessons.lab.analyses import run_analysis
from lessons.lab.models import Analysis, Column, Table
from lessons.lab.selection import explain_doubt
from lessons.lab.tables import add_table, delete_table, read_again, texts_of
from lessons.pages.classes.access import zone_of
from lessons.pages.forms import file_or_paste, posted, posted_ids
from lessons.pages.lab.forms import AnalysisForm
from lessons.pages.lab.refusals import refusals_into
from lessons.pages.lab.sheet import Sheet
from lessons.pages.lab.sheet_forms import CellForm, ReadingForm, chosen
from lessons.pages.privacy import after_the_notice
from lessons.posting.refusing import refuse
from lessons.tables.cells import one_line
from lessons.tables.data import DATA_LIMITS

NEW_START_AFTER = {"columns", "logged", "k"}
SWEEP_DEPENDS_ON = {"columns", "logged", "excluded", "standardise", "seed"}
NAMING = re.compile(r"name|city|[名市]$", re.IGNORECASE)


@after_the_notice
def lab(request: SignedInRequest) -> HttpResponse:
    problems: list[str] = []
    if request.method == "POST":
        with refusals_into(problems):
            return redirect(add_table(owner=request.user, source=file_or_paste(request)))
    tables = Table.objects.usable_by(request.user).listed()
    context = {
        "problems": problems,
        "max_bytes": str(DATA_LIMITS.bytes),
        "tables": sorted(tables, key=lambda table: table.pk if table.is_built_in else -table.pk),
        "analyses": Analysis.objects.owned_by(request.user).listed(),
    }
    with timezone.override(zone_of(request.user)):
        return render(request, "lab/home.html", context)


def table_page(request: SignedInRequest, pk: int) -> HttpResponse:
    table = get_object_or_404(Table.objects.usable_by(request.user), pk=pk)
    columns = list(table.columns.defer("packed"))
    analysis = Analysis(
        owner=request.user,
        table=table,
        title=str(table),
        columns=[column.index for column in columns if column.is_suggested],
        names_column=_likely_names(table, columns),
    )
    return _form_page(request, analysis)


def _likely_names(table: Table, columns: list[Column]) -> int | None:
    """The column of text that tells most rows apart. Codes such as R01100 come after names, and groups last."""

    def merit(column: Column) -> tuple[bool, bool, int, bool]:
        texts = texts_of(table, column.index, table.row_numbers[:: 1 + table.row_count // 200])
        is_name = bool(NAMING.search(column.name))
        if table.is_built_in:
            is_name = column.name.isascii() != (get_language() == "ja")
        distinct = len(set(texts))
        return 2 * distinct > len(texts), not any(map(str.isdigit, texts[-1])), distinct, is_name

    best = max((column for column in columns if not (column.is_numeric or column.doubt)), key=merit, default=None)
    return best.index if best else None


def change_settings(request: SignedInRequest, pk: int) -> HttpResponse:
    analyses = Analysis.objects.owned_by(request.user).with_tables()
    return _form_page(request, get_object_or_404(analyses, pk=pk, handed_in_to=None))


def _form_page(request: SignedInRequest, analysis: Analysis) -> HttpResponse:
    table, problems = analysis.table, list[str]()
    columns, had_names = list(table.columns.defer("packed")), bool(analysis.cluster_names)
    form = AnalysisForm(posted(request), instance=analysis, columns=columns)
    if form.is_valid():
        with refusals_into(problems):
            if SWEEP_DEPENDS_ON.intersection(form.changed_data):
                analysis.scores = []
            keeps_its_start = analysis.start == "hand" and not NEW_START_AFTER & set(form.changed_data)
            run_analysis(analysis=analysis, centers=np.array(analysis.trajectory[0]) if keeps_its_start else None)
            if had_names and not analysis.cluster_names:
                messages.info(request, _("These are other clusters, so they need new names."))
            return redirect(analysis)
    is_owner = table.owner_id == request.user.pk
    context = {
        "table": table,
        "form": form,
        "problems": problems,
        "is_owner": is_owner and not analysis.pk,
        "may_read_again": is_owner and bool(analysis.pk),
        "sheet": Sheet(table, columns, request.GET.get("row", "")),
        "reading": ReadingForm(None, table),
        "cell": CellForm(None, table),
        "doubts": [(column, explain_doubt(column)) for column in columns if column.doubt],
        "numeric_count": sum(column.is_numeric for column in columns),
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
        case "rename":
            with refusals_into(problems):
                name = forms.CharField(max_length=100).clean(one_line(request.POST.get("name", "")))
                Table.objects.filter(pk=pk).update(name=name)
        case _:
            with refusals_into(problems):
                choices, sheet, place = chosen(request.POST, table)
                if (choices, sheet) in ((table.choices, None), (choices, table.sheet)):
                    return redirect(table)
                changed = read_again(table=table, choices=choices, sheet=sheet)
                if changed.pk != pk:
                    messages.info(request, _("An analysis or a task uses that table, so your change is in this copy."))
                return redirect(reverse("lab-table", args=[changed.pk], query=place))
    return refuse(request, " ".join(problems), table.get_absolute_url()) if problems else redirect(table)
