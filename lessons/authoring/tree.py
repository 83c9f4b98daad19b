"""An edition as nested dictionaries in which everything is found by its key, for comparing and merging.

A list becomes a dictionary with its order under ORDER. Words hang on what they belong to, so that removing a
question and rewording it are seen to concern one thing.
"""

from typing import Any

import msgspec

from lessons.content.edition import Edition
from lessons.content.prose import Passages, owner_of

Tree = dict[str, Any]
Path = tuple[str, ...]
ORDER, WORDS = "#order", "#words"
# The lists whose items have an identity, with the field that gives it. An option or a tool is its own key.
LISTS = {"steps": "key", "goals": "key", "questions": "key", "units": "key", "diagnoses": "kind"}
LISTS_OF_KEYS = ("options", "tools")


def to_tree(edition: Edition) -> Tree:
    owners: dict[str, Tree] = {}

    def node(fields: Tree, id: str) -> Tree:
        tree = owners[id] = fields | {WORDS: {}}
        for name in fields.keys() & {*LISTS, *LISTS_OF_KEYS}:
            items = (
                {item[LISTS[name]]: item for item in fields[name]}
                if name in LISTS
                else {key: {} for key in fields[name]}
            )
            has_words = name not in ("diagnoses", "tools")
            tree[name] = {
                key: node(item, f"{id}/{key}".lstrip("/")) if has_words else item for key, item in items.items()
            }
            tree[name][ORDER] = list(items)
        return tree

    root = node(msgspec.json.decode(msgspec.json.encode(edition.exercises)), "")
    for language, passages in edition.prose.items():
        for name, text in passages.items():
            owners.get(owner_of(name), root)[WORDS][f"{language}:{name}"] = text
    return root


def from_tree(root: Tree) -> Edition:
    prose: dict[str, Passages] = {}

    def plain(tree: Tree) -> Tree:
        for field, text in tree.get(WORDS, {}).items():
            language, _colon, name = field.partition(":")
            prose.setdefault(language, {})[name] = text
        fields = {name: value for name, value in tree.items() if name != WORDS}
        for name in fields.keys() & {*LISTS, *LISTS_OF_KEYS}:
            items = {key: plain(tree[name][key]) for key in tree[name][ORDER]}
            fields[name] = list(items.values() if name in LISTS else items)
        return fields

    return msgspec.convert({"exercises": plain(root), "prose": prose}, Edition)


def are_alike(*values: Any) -> bool:
    """Whether these can be compared field by field."""
    return all(isinstance(value, dict) for value in values) and len({str(value.get("kind")) for value in values}) == 1
