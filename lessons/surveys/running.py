"""Every change to a survey."""

from enum import StrEnum
from typing import Any
from uuid import UUID

import numpy as np
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from lessons.classes.models import Classroom
from lessons.clustering import kmeans, search
from lessons.clustering.sample import MOST_K, Point, as_points
from lessons.surveys.models import FEWEST_DOTS, Survey

FIRST_K = 3


class Press(StrEnum):
    NEXT = "next"  # closes the entries, and after that takes one phase of k-means
    RESTART = "restart"
    FEWER = "fewer"
    MORE = "more"


@transaction.atomic
def begin(*, classroom: Classroom, **measures: Any) -> Survey:
    """It takes the place of one that has ended."""
    classroom.lock()
    if any(survey.is_running for survey in Survey.objects.filter(classroom=classroom)):
        raise ValidationError(_("This class has one running already. End that one first."))
    Survey.objects.filter(classroom=classroom).delete()
    return Survey.objects.create(classroom=classroom, **measures)


@transaction.atomic
def place_dot(*, token: UUID, user_id: int, dot: Point | None) -> None:
    """None takes it back."""
    survey = Survey.objects.select_for_update().filter(token=token).first()
    if not survey or survey.state != Survey.State.OPEN:
        raise ValidationError(_("The entries have closed."))
    dots = survey.dots | {str(user_id): dot}
    survey.dots = {user: dots[user] for user in sorted(dots) if dots[user]}
    survey.save(update_fields=["dots"])


@transaction.atomic
def press(*, classroom_id: int, button: Press, seen_revision: int) -> None:
    """A press made on an older picture does nothing, so a repeat or a co-teacher's cannot skip a phase."""
    survey = Survey.objects.select_for_update().get(classroom=classroom_id)
    if survey.revision != seen_revision or not survey.is_running:
        return
    if survey.state == Survey.State.OPEN:
        _close(survey)
    elif button != Press.NEXT:
        _start(survey, len(survey.centers) + (button == Press.MORE) - (button == Press.FEWER))
    elif survey.assigned_to != survey.centers:
        survey.assigned_to = survey.centers
        survey.sizes = kmeans.cluster_sizes(np.array(survey.clusters_of(survey.points)), len(survey.centers)).tolist()
    else:
        survey.centers = _centroids(survey).tolist()
    survey.revision += 1
    survey.save()


def is_settled(survey: Survey) -> bool:
    centers = np.array(survey.centers)
    return survey.assigned_to == survey.centers and kmeans.is_settled(
        survey.on_plot(survey.points), centers, _centroids(survey)
    )


_ENDED = {"stored_state": Survey.State.ENDED, "dots": {}}


def end(*, classroom_id: int) -> None:
    Survey.objects.filter(classroom=classroom_id).update(**_ENDED)


def end_expired() -> None:
    expired = Survey.objects.filter(ends_at__lte=timezone.now()).exclude(stored_state=Survey.State.ENDED)
    for classroom_id in expired.values_list("classroom", flat=True):
        expired.filter(classroom=classroom_id).update(**_ENDED)


def _close(survey: Survey) -> None:
    if len(survey.dots) < FEWEST_DOTS:
        raise ValidationError(_("The dots are shown once there are at least %(count)d.") % {"count": FEWEST_DOTS})
    survey.stored_state, survey.points = Survey.State.SHOWN, sorted(survey.dots.values())
    _start(survey, FIRST_K)


def _start(survey: Survey, k: int) -> None:
    places = np.unique(survey.on_plot(survey.points), axis=0)
    k = max(1, min(k, MOST_K, len(places)))
    survey.centers = as_points(search.random_starts(places, k, 1, np.random.default_rng())[0])
    survey.assigned_to, survey.sizes = [], []


def _centroids(survey: Survey) -> kmeans.Floats:
    labels = np.array(survey.clusters_of(survey.points))
    return kmeans.update(survey.on_plot(survey.points), labels, np.array(survey.centers))
