"""A student's name, id and tags in a table. Made in Python, as a template include per row is slow for 300."""

from html import escape

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from lessons.pages.url_pattern import UrlPattern
from lessons.reports.standings import Standing


class StudentNames:
    def __init__(self, section: str) -> None:
        self.simulated, self.late = (f' <span class="tag">{escape(tag)}</span>' for tag in (_("Simulated"), _("Late")))
        self.replay_url = UrlPattern("replay", section=section)

    def __call__(self, student: Standing, *, late: bool = False) -> SafeString:
        name = escape(student.name)
        if student.attempt:
            name = f'<a href="{self.replay_url(student.attempt)}">{name}</a>'
        tags = (self.simulated if student.simulated else "") + (self.late if late else "")
        return mark_safe(f"{name} <small>{escape(student.shown_id)}</small>{tags}")
