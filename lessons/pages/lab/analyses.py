"""An analysis: its plot, clusters and charts, and what can be done with it."""

import math
from collections import Counter, defaultdict
from typing import Any

import msgspec
import numpy as np
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lessons.accounts.middleware import SignedInRequest
from lessons.clustering.analysis import SILHOUETTE_ROWS, spreads
from lessons.clustering.kmeans import Floats
from lessons.lab import analyses, exports
from lessons.lab.models import Analysis
from lessons.lab.selection import Selection
from lessons.lab.tables import texts_of
from lessons.pages.charts import ByK
from lessons.pages.forms import posted_ids
from lessons.pages.lab.forms import RowNumbersField
from lessons.pages.lab.refusals import refusals_into
from lessons.posting.refusing import refuse
from lessons.tables.number_columns import LARGEST

NAMES_SHOWN = 60


def _visible(request: SignedInRequest, pk: int) -> Analysis:
    return get_object_or_404(
        Analysis.objects.visible_to(request.user).select_related("table").defer("table__cells"), pk=pk
    )


def analysis_page(request: SignedInRequest, pk: int) -> HttpResponse:
    analysis = _visible(request, pk)
    selection, is_own = analyses.selection_of(analysis), analysis.owner_id == request.user.pk
    drawn = {
        "names": selection.names,
        "points": reverse("lab-points", args=[pk]),
        "spreads": spreads(selection.points, analysis.standardise).tolist(),
        "trajectory": analysis.trajectory,
        "iterations": analysis.iterations,
    }
    context = {
        "analysis": analysis,
        "selection": selection,
        "is_own": is_own,
        "fits_a_workbook": exports.fits_a_workbook(analysis),
        "may_change": is_own and not analysis.handed_in_to_id,
        "drawn": drawn,
        "clusters": _clusters(analysis, selection),
        "restarts": analyses.plan_of(analysis).restarts_for(selection.points),
        "missing": RowNumbersField().prepare_value(selection.missing),
        "excluded": RowNumbersField().prepare_value(analysis.excluded),
        "script": exports.script(analysis, selection),
        "classes": analyses.classes_taking_work(request.user),
    }
    return render(request, "lab/analysis.html", context | _sweep(analysis, selection))


def points(request: SignedInRequest, pk: int) -> HttpResponse:
    """The rows used, as little-endian doubles. As JSON, a large table would take hundreds of megabytes to send."""
    return HttpResponse(
        analyses.selection_of(_visible(request, pk)).points.astype("<f8").tobytes(), "application/octet-stream"
    )


def _clusters(analysis: Analysis, selection: Selection) -> list[dict[str, Any]]:
    ranges = np.ptp(selection.points, axis=0).tolist()
    sizes, texts = Counter(analysis.labels), list[str]()
    if analysis.names_column is not None:
        texts = texts_of(analysis.table, analysis.names_column, selection.rows)
    names: dict[int, Counter[str]] = defaultdict(Counter)
    # Names that tell rows apart come with their row's number, which is how a row is left out.
    are_unique = len(set(texts)) == len(texts)
    for text, label, row in zip(texts, analysis.labels, selection.rows, strict=False):
        names[label][f"{text} (#{row})" if are_unique else text or "–"] += 1
    return [
        {
            "style": label % 8,
            "has_shape": label < 8,
            "size": sizes[label],
            "means": list(map(_to_its_spread, center, ranges)),
            "names": [f"{name} ×{n}" if n > 1 else name for name, n in names[label].most_common(NAMES_SHOWN)],
            "has_more": len(names[label]) > NAMES_SHOWN,
        }
        for label, center in enumerate(analysis.trajectory[-1])
    ]


def _to_its_spread(mean: float, spread: float) -> str:
    """With enough decimals to tell the clusters apart, however large the numbers are."""
    decimals = max(0, 3 - math.floor(math.log10(spread))) if spread else 2
    return f"{mean:,.{decimals}f}" if decimals <= 10 and abs(mean) < 1e18 else f"{mean:.6g}"


def _sweep(analysis: Analysis, selection: Selection) -> dict[str, Any]:
    length, scores = analyses.sweep_length(analysis, selection), list(enumerate(analysis.scores, start=1))
    return {
        "sweep_length": length,
        "is_sampled": len(selection.rows) > SILHOUETTE_ROWS,
        "elbow": ByK({k: error for k, (error, _silhouette) in scores[:length]}, length, analysis.k),
        "silhouettes": ByK(
            {k: value for k, (_error, value) in scores[:length] if value is not None}, length, analysis.k, top=1
        ),
    }


@require_POST
def sweep(request: SignedInRequest, pk: int) -> HttpResponse:
    analysis, problems = _visible(request, pk), list[str]()
    selection = analyses.selection_of(analysis)
    with refusals_into(problems):
        analyses.score_next_k(analysis, selection)
    return render(
        request, "lab/analysis.html#sweep", {"analysis": analysis, "problems": problems, **_sweep(analysis, selection)}
    )


@require_POST
def change_analysis(request: SignedInRequest, pk: int) -> HttpResponse:
    analysis, problems = get_object_or_404(Analysis.objects.owned_by(request.user), pk=pk), list[str]()
    match request.POST.get("action"):
        case "delete":
            analyses.delete_analysis(analysis)
            messages.success(request, _("The analysis has been deleted."))
            return redirect("lab")
        case "hand-in":
            with refusals_into(problems):
                analyses.hand_in(analysis=analysis, class_ids=posted_ids(request, "class"))
        case "take-back":
            analysis.handed_in_to = None
            analysis.save(update_fields=["handed_in_to", "changed_at"])
        case "run" if not analysis.handed_in_to_id:
            with refusals_into(problems):
                analyses.run_analysis(analysis=analysis, centers=_placed_centers(request, analysis))
    return refuse(request, " ".join(problems), analysis.get_absolute_url()) if problems else redirect(analysis)


def _placed_centers(request: SignedInRequest, analysis: Analysis) -> Floats:
    try:
        centers = np.array(msgspec.json.decode(request.POST.get("centers", ""), type=list[list[float]]))
    except (ValueError, msgspec.DecodeError):
        centers = np.empty(0)
    if centers.shape != (analysis.k, len(analysis.columns)) or not (np.abs(centers) < 10 * LARGEST).all():
        raise ValidationError(_("The points do not fit this analysis any more. Place them again."))
    return centers
