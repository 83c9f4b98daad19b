"""Checks the size of a job, and runs it where it belongs."""

from collections.abc import Callable
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.db import connection
from django.utils.translation import gettext as _

from lessons.clustering.analysis import MOST_WORK, Plan, TooFewPoints
from lessons.clustering.kmeans import Floats
from lessons.lab import workshop

R = TypeVar("R")

# Sizes are in units of work, or in bytes of a file. A small job takes less time than sending it away would.
SMALL, HUGE_WORK, HUGE_FILE = 30_000, 20_000_000, 1_000_000


class LabIsBusy(ValidationError):
    """Unlike the lab's other refusals, this one is worth trying again."""

    def __init__(self) -> None:
        super().__init__(_("The lab is busy with other people's work. Try again in a moment."))


def compute(job: Callable[[Floats, Plan], R], points: Floats, plan: Plan, *, is_long: bool = False) -> R:
    work = plan.work(points)
    if work > MOST_WORK:
        most = MOST_WORK * plan.restarts_for(points) // work
        raise ValidationError(
            _("That is too much work for one run. With this table and k, use at most %(most)d restarts.")
            % {"most": most}
        )
    try:
        return _send(job, points, plan, is_small=work <= SMALL and not is_long, is_huge=work > HUGE_WORK)
    except TooFewPoints as error:
        problem = _("k is %(k)d, but the number of different points is only %(distinct)d. Choose a smaller k.")
        raise ValidationError(problem % {"k": plan.k, "distinct": error.args[0]}) from None


def work_on_file(size: int, job: Callable[..., R], *args: object) -> R:
    return _send(job, *args, is_small=size <= SMALL, is_huge=size > HUGE_FILE)


def _send(job: Callable[..., R], *args: object, is_small: bool, is_huge: bool) -> R:
    if is_small:
        return job(*args)
    if not connection.in_atomic_block:
        connection.close()  # or those who wait could hold every connection of a pool
    try:
        return workshop.run(job, *args, is_huge=is_huge)
    except workshop.Busy:
        raise LabIsBusy from None
