from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal

from django import template
from django.utils import timezone

from lessons.clustering.sample import Point
from lessons.pages.pictures import Still, as_dots, patches_of
from lessons.reports.grade_files import scaled

register = template.Library()


def _half_up(value: Decimal, places: int) -> str:
    return str(value.quantize(Decimal(10) ** -places, ROUND_HALF_UP))


@register.filter
def two_decimals(value: float) -> str:
    """As the browser shows it. Python's own formatting would round 0.125 down."""
    return _half_up(Decimal(str(value)), 2) if abs(value) < 1e12 else f"{value:.4e}"


@register.filter
def any_size(value: float) -> str:
    """For the lab, whose numbers may be too small for two decimals."""
    return two_decimals(value) if value == 0 or abs(value) >= 0.1 else f"{value:.3g}"


@register.filter
def percent(share: float | None) -> str:
    return "" if share is None else f"{_half_up(Decimal(str(share)) * 100, 0)}%"


@register.filter
def score(share: float | None) -> str:
    """The figure that the files hold."""
    return "" if share is None else f"{scaled(share):g}%"


@register.simple_tag
def milliseconds_now() -> str:
    return str(round(timezone.now().timestamp() * 1000))


register.filter(as_dots)


@register.filter
def as_dot(point: Point) -> str:
    return as_dots([point])


@register.filter
def dot_each(points: Iterable[Point]) -> list[tuple[str, str]]:
    """Each point's index and its step for a path. Templates are slow to print numbers."""
    return [(str(index), as_dot(point)) for index, point in enumerate(points)]


@register.filter
def still(centers: list[Point]) -> Still:
    return Still(patches=patches_of(centers))


@register.filter
def as_bar(score: float) -> dict[str, str]:
    """Across a drawing 100 wide, whose edges are two standard deviations from its middle."""
    length = max(-50, min(50, score * 25))
    return {"x": f"{50 + min(0, length):.1f}%", "width": f"{abs(length):.1f}%"}
