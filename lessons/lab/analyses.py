"""Running and keeping an analysis."""

from collections.abc import Collection
from dataclasses import replace
from math import inf
from typing import cast

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from lessons.accounts.models import User
from lessons.classes.models import ClassRole, Classroom
from lessons.clustering.analysis import MOST_LAB_K, Plan, Start, cluster, count_distinct, score
from lessons.clustering.kmeans import Floats
from lessons.lab.computing import compute
from lessons.lab.models import Analysis
from lessons.lab.selection import Selection, select
from lessons.lab.tables import delete_unused_tables
from lessons.weight import weigh

MOST_ANALYSES = 100
USUAL_SWEEP = 10
# A run with hundreds of columns and updates keeps its first updates and its end.
MOST_NUMBERS_KEPT = 30_000


def selection_of(analysis: Analysis) -> Selection:
    return select(analysis.table, analysis.columns, analysis.excluded)


def plan_of(analysis: Analysis, centers: Floats | None = None) -> Plan:
    start = cast(Start, analysis.start)
    return Plan(analysis.k, start, analysis.restarts, analysis.seed, analysis.standardise, centers)


def run_analysis(*, analysis: Analysis, centers: Floats | None = None) -> None:
    """Cluster as the analysis asks, or from centers placed by hand, and save it."""
    if analysis.pk is None and analysis.owner.analyses.count() >= MOST_ANALYSES:
        raise ValidationError(_("You can keep %(count)d analyses. Delete one first.") % {"count": MOST_ANALYSES})
    if centers is not None:
        analysis.start = "hand"
    found = compute(cluster, selection_of(analysis).points, plan_of(analysis, centers))
    kept = max(1, MOST_NUMBERS_KEPT // found.trajectory[0].size)
    analysis.trajectory = [*found.trajectory[:-1][:kept].tolist(), found.trajectory[-1].tolist()]
    analysis.iterations, analysis.error = len(found.trajectory) - 1, found.error
    analysis.packed_labels = bytes(found.labels.tolist())
    with transaction.atomic():
        # Either may have been deleted during the run. Saving would bring the analysis back.
        analysis.table.lock()
        if analysis.pk:
            Analysis.objects.only("pk").get(pk=analysis.pk)
        analysis.save()


def sweep_length(analysis: Analysis, selection: Selection) -> int:
    return count_distinct(selection.points, min(MOST_LAB_K, max(USUAL_SWEEP, analysis.k + 2)))


def score_next_k(analysis: Analysis, selection: Selection) -> None:
    """One k a request keeps each request short, and gives the page its progress."""
    k = len(analysis.scores) + 1
    if k <= sweep_length(analysis, selection):
        plan = replace(plan_of(analysis), k=k, start="plus-plus", restarts=None)
        weigh(len(selection.rows), heavy=300, huge=inf)  # a silhouette compares every pair of rows
        analysis.scores = [*analysis.scores, compute(score, selection.points, plan)]
        # Not if its settings were changed meanwhile.
        Analysis.objects.filter(pk=analysis.pk, changed_at=analysis.changed_at).update(scores=analysis.scores)


def classes_taking_work(user: User) -> QuerySet[Classroom]:
    return Classroom.objects.having(user, [ClassRole.STUDENT]).filter(archived_at=None)


def hand_in(*, analysis: Analysis, class_ids: Collection[int]) -> None:
    analysis.handed_in_to = classes_taking_work(analysis.owner).filter(pk__in=class_ids).first()
    if analysis.handed_in_to is None:
        raise ValidationError(_("That class takes no more work from you. It may have been archived."))
    analysis.save(update_fields=["handed_in_to", "changed_at"])


@transaction.atomic
def delete_analysis(analysis: Analysis) -> None:
    analysis.delete()
    delete_unused_tables()
