"""A lesson's words in one language: named passages of Markdown."""

import re
from collections.abc import Iterable

from django.conf import settings
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from lessons.content import markup
from lessons.exercises.steps import Exercises

Passages = dict[str, str]

PASSAGE_MARK = re.compile(r"^[^\S\n]*<!--[^\S\n]*([A-Za-z0-9./_-]+?)[^\S\n]*-->[^\S\n]*$", re.MULTILINE)
# In rendered prose, a paragraph that stands for a figure, which only the lesson page can draw.
FIGURE = re.compile(r"<p>\[\[(error-terms|plain-distance)\]\]</p>")
LONGEST = 20_000
# Passages that go where markup cannot, such as the page's title or a spoken description.
PLAIN = ("title", "summary", "name", "question", "button", "description", "label", "x-axis", "y-axis")
UNIT_PASSAGES = ("label", "x-axis", "y-axis")
ONE_LINE = (".credit", ".task", ".option", ".takeaway")
GOAL_PASSAGES = ("label", "task")
FOR_TEACHERS = ("aims", "needs", "notes")


def split_passages(text: str) -> Passages:
    _, *pieces = PASSAGE_MARK.split(text)
    return {name.lower(): body.strip() for name, body in zip(pieces[::2], pieces[1::2], strict=True)}


def join_passages(passages: Passages, exercises: Exercises) -> str:
    """In the lesson's own order, which a database need not keep."""
    steps = {step.key: number for number, step in enumerate(exercises.steps, 1)}
    known = {name: index for index, name in enumerate(required_passages(exercises))}
    names = sorted(passages, key=lambda name: (steps.get(step_of(name), 0), known.get(name, len(known)), name))
    return "\n".join(f"<!-- {name} -->\n{passages[name]}\n" for name in names)


def step_of(name: str) -> str:
    """The key of the step that a passage belongs to. It is empty for the lesson's own passages."""
    return owner_of(name).partition("/")[0]


def owner_of(name: str) -> str:
    """The id of the step, part or option that a passage belongs to."""
    return name.rpartition(".")[0]


def required_passages(exercises: Exercises) -> list[str]:
    names = ["title", "summary"]
    for step in exercises.steps:
        names += [f"{step.key}.{part}" for part, is_required in step.passages().items() if is_required]
        names += [f"{step.id_of(goal)}.{part}" for goal in step.goals for part in GOAL_PASSAGES]
        names += [step.id_of(question) + ending for question in step.questions for ending in question.passages()]
        names += [f"{step.id_of(unit)}.{part}" for unit in step.units for part in UNIT_PASSAGES]
    return names


def known_passages(exercises: Exercises) -> list[str]:
    """Any other would appear nowhere."""
    optional = [f"{step.key}.{ending}" for step in exercises.steps for ending in step.passages()]
    return list(dict.fromkeys([*required_passages(exercises), *FOR_TEACHERS, *optional]))


def is_plain(name: str) -> bool:
    return name.rpartition(".")[2] in PLAIN


def render_passages(passages: Passages) -> Passages:
    return {name: _render(name, text) for name, text in passages.items()}


def _render(name: str, text: str) -> str:
    if is_plain(name):
        return " ".join(text.split())
    return markup.render_line(text) if name.endswith(ONE_LINE) else markup.render(text)


def without_figures(rendered: Passages) -> Passages:
    """For pages that have no script to draw them."""
    with_one = {name: text for name, text in rendered.items() if not is_plain(name) and "[[" in text}
    return rendered | {name: mark_safe(FIGURE.sub("", text)) for name, text in with_one.items()}


def step_label(number: int, key: object) -> str:
    return _("Step %(number)d (%(key)s)") % {"number": number, "key": key}


def by_preference(languages: Iterable[str]) -> list[str]:
    """The reader's own comes first, and then the site's."""
    return sorted(languages, key=lambda code: (code != get_language(), code != settings.LANGUAGE_CODE, code))
