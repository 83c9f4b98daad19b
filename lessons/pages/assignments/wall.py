"""The live view's people: a wall of small plots, and those who need help.

Built in Python, as a template loop over 300 tiles would take most of the time that a poll has.
"""

from collections import defaultdict
from html import escape

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.crypto import salted_hmac
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control

from lessons.accounts.middleware import SignedInRequest
from lessons.attempts.models import Attempt, Dataset
from lessons.exercises.diagnoses import Diagnosis
from lessons.pages.templatetags.plots import mini_plot
from lessons.pages.url_pattern import UrlPattern
from lessons.reports.live import Room, Seat
from lessons.reports.outline import StepLine


class Wall:
    def __init__(self, present: Room, steps: list[StepLine], section: str) -> None:
        self.present, self.numbers = present, {step.key: step.number for step in steps}
        self.replay_url = UrlPattern("replay", section=section)
        self.on_step, self.finished, self.simulated = _("Step %(number)d"), _("Finished"), _("Simulated")

    def named(self) -> SafeString:
        """Tiles keep their places, so that the teacher's eye, focus and selection can stay on one."""
        return mark_safe("".join(map(self._named_tile, self.present.seats)))

    def anonymous(self) -> SafeString:
        # The roster's order would tell the room whose plot is whose.
        seats = sorted(self.present.seats, key=lambda seat: salted_hmac("seat", str(seat.student.member)).digest())
        return mark_safe("".join(f"<li>{self._plot(seat)}{self._where(seat)}</li>" for seat in seats))

    def needing_help(self) -> list[tuple[Diagnosis, int, SafeString]]:
        links = defaultdict(list)
        for seat in self.present.seats:
            if seat.faults:
                url, name = self.replay_url(seat.attempt), escape(seat.student.name)
                links[seat.faults[0]].append(f'<a id="help-{seat.attempt}" href="{url}">{name}</a>')
        return [(rule, len(links[rule]), mark_safe("".join(links[rule]))) for rule in sorted(links, key=repr)]

    def not_started(self) -> SafeString:
        return mark_safe("".join(f"<span>{escape(student.name)}</span>" for student in self.present.not_started))

    def _named_tile(self, seat: Seat) -> str:
        state = "stuck" if seat.faults else "finished" if seat.finished else ""
        tag = f"<small>{self.simulated}</small>" if seat.student.simulated else ""
        inside = f"{self._plot(seat)}<b>{escape(seat.student.name)}</b>{self._where(seat)}{tag}"
        return (
            f'<li id="seat-{seat.attempt}" class="{state}"><a href="{self.replay_url(seat.attempt)}">{inside}</a></li>'
        )

    def _plot(self, seat: Seat) -> str:
        return mini_plot(seat.summary.dataset, seat.summary.seed, seat.summary.centers)

    def _where(self, seat: Seat) -> str:
        where = self.finished if seat.finished else self.on_step % {"number": self.numbers[seat.step.key]}
        return f"<small>{where}</small>"


# A dataset never changes and says nothing about a person, so the wall fetches each one once.
@cache_control(private=True, max_age=24 * 60 * 60)
def dataset_image(request: SignedInRequest, pk: int) -> HttpResponse:
    dataset = get_object_or_404(Dataset, pk=pk, attempt__in=Attempt.objects.visible_to(request.user))
    dots = "".join(f"M{x:.2f} {10 - y:.2f}h0" for x, y in dataset.points)
    style = 'stroke="#8a929d" stroke-width=".3" stroke-linecap="round"'
    image = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><path d="{dots}" {style}/></svg>'
    return HttpResponse(image, "image/svg+xml")
