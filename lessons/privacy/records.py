"""Everything held about a person or a class, found by following the models' own relations.

A new model that refers to either is therefore exported and erased without being listed anywhere.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from operator import or_

from django.db import models
from django.db.models.deletion import get_candidate_relations_to_delete

Rows = models.QuerySet[models.Model]


def records_of(root: models.Model, *, with_mentions: bool) -> list[Rows]:
    """The rows that go when `root` is deleted. Mentions are rows that stay, and only lose their link to it."""
    found: dict[type[models.Model], list[Rows]] = defaultdict(list)
    for rows in _follow(root._meta.base_manager.filter(pk=root.pk), with_mentions):
        found[rows.model].append(rows)
    return [reduce(or_, ways).order_by("pk") for ways in found.values()]


def _follow(rows: Rows, with_mentions: bool) -> Iterator[Rows]:
    yield rows
    for relation in get_candidate_relations_to_delete(rows.model._meta):
        assert isinstance(relation, models.ForeignObjectRel)
        related = relation.related_model._base_manager.filter(**{f"{relation.field.name}__in": rows})
        if relation.on_delete is models.CASCADE:
            yield from _follow(related, with_mentions=False)
        elif with_mentions:
            yield related
