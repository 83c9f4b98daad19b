"""What differs between two editions, in the editor's own words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from django.utils.translation import gettext as _

from lessons.authoring.kinds import kinds_of, parameters
from lessons.authoring.tree import ORDER, WORDS, Path, Tree, are_alike, to_tree
from lessons.authoring.words import label_of
from lessons.clustering.generators import Generator
from lessons.clustering.starts import Start
from lessons.content.edition import Edition
from lessons.content.prose import by_preference, step_label
from lessons.exercises.diagnoses import Diagnosis
from lessons.exercises.goals import Goal
from lessons.exercises.questions import Question
from lessons.exercises.tools import Tool, Unit
from lessons.languages import language_name

KINDS: dict[str, dict[Any, Any]] = {
    "data": kinds_of(Generator),
    "start": kinds_of(Start),
    "goals": kinds_of(Goal),
    "questions": kinds_of(Question),
    "diagnoses": kinds_of(Diagnosis),
    "units": {None: Unit},
}
# A word, or one character of a script without spaces.
WORD = re.compile(r"[A-Za-z0-9]+\s*|.", re.DOTALL)


@dataclass(frozen=True)
class Change:
    path: Path
    where: str
    before: str
    after: str

    @property
    def is_wording(self) -> bool:
        return WORDS in self.path

    @property
    def step(self) -> str:
        return self.path[1] if self.path[0] == "steps" else ""

    @property
    def pieces(self) -> list[tuple[str, str, str]]:
        """What stayed, what went and what came, in turn."""
        old, new = WORD.findall(self.before), WORD.findall(self.after)
        matcher = SequenceMatcher(None, old, new)
        # Where much has changed, the scraps that two texts share only make both unreadable.
        if not self.is_wording or matcher.ratio() < 0.5:
            return [("", self.before, self.after)]
        return [
            ("".join(old[a:b]), "", "") if tag == "equal" else ("", "".join(old[a:b]), "".join(new[c:d]))
            for tag, a, b, c, d in matcher.get_opcodes()
        ]


def changes(before: Edition, after: Edition) -> list[Change]:
    trees = to_tree(after), to_tree(before)
    return [
        Change(path, where(path, *trees), _shown(path, old), _shown(path, new))
        for path, old, new in _differences(trees[1], trees[0], ())
    ]


def _differences(old: Any, new: Any, path: Path) -> Iterator[tuple[Path, Any, Any]]:
    if old == new:
        return
    if not are_alike(old, new):
        yield path, old, new
        return
    if ORDER in old:
        was, now = ([key for key in each[ORDER] if key in old and key in new] for each in (old, new))
        yield from _differences(was, now, (*path, ORDER))
    for name in dict.fromkeys([*([WORDS] if WORDS in new else []), *new, *old]):
        if name != ORDER:
            yield from _differences(old.get(name), new.get(name), (*path, name))


def where(path: Path, *trees: Tree) -> str:
    """The headings and the label that lead to a field. The first tree that has a step gives its number."""
    headings = {
        "steps": _("Steps"),
        "data": _("Data"),
        "start": _("Starting places"),
        "tools": _("Tools"),
        "teaches": _("Concept that it teaches"),
        "gap": _("Shaded stretch of x"),
        "goals": _("Goals"),
        "questions": _("Questions"),
        "options": _("Options"),
        "units": _("Units"),
        "diagnoses": _("Diagnoses"),
        ORDER: _("Order"),
    }
    labels: list[str] = []
    nodes: list[Any] = list(trees)
    for depth, name in enumerate(path):
        parent = path[depth - 1] if depth else ""
        node = next((each for each in nodes if name in each), nodes[0])
        kind = _kind(path[:depth], node)
        if parent == WORDS:
            language, _colon, passage = name.partition(":")
            labels += [label_of(passage), language_name(language)]
        elif name != ORDER and path[:depth] == ("steps",):
            labels = [step_label(node[ORDER].index(name) + 1, name)]
        elif name != ORDER and (ORDER in node or path[:depth] == ("data",)):
            labels += [] if parent in ("tools", "diagnoses") and depth + 1 == len(path) else [name]
        elif name != WORDS:
            labels.append(
                parameters(kind)[name].title if kind and name in parameters(kind) else headings.get(name, name)
            )
        nodes = [each[name] for each in nodes if isinstance(each.get(name), dict)]
    return " › ".join(labels)


def _kind(path: Path, node: Tree) -> Any:
    """The struct that this node came from, if it has parameters."""
    if len(path) == 3 and path[2] == "start":
        return KINDS["start"][node["kind"]]
    is_part = len(path) == 4 or (len(path) == 2 and path[0] == "data")
    return KINDS.get(path[-2], {}).get(node.get("kind")) if is_part else None


def _shown(path: Path, value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, list):
        return ", ".join(f"({_shown((), item)})" if isinstance(item, list) else _shown((), item) for item in value)
    if not isinstance(value, dict):
        return f"{value:.10g}" if isinstance(value, float) else str(value)
    if path[-2] == "tools":
        return str(Tool(path[-1]).label)
    # A whole part is known by its kind and its first words.
    words = value.get(WORDS, {})
    languages = by_preference({field.partition(":")[0] for field in words})
    texts = [
        text
        for language in languages
        for field, text in words.items()
        if field.startswith(f"{language}:") and field.endswith((".name", ".label", ".prompt", ".option"))
    ]
    title = getattr(_kind(path, value), "title", "")
    return ": ".join(filter(None, [title and _(title), *texts[:1]])) or path[-1]
