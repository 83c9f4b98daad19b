"""What is wrong with the values of a `lesson.toml`, in the reader's language. msgspec's words are for programmers."""

import math
from collections.abc import Iterator
from typing import Annotated, Any, get_args, get_origin

import msgspec
from django.utils.translation import gettext as _
from msgspec import Struct, inspect

from lessons.content.prose import step_label

Place = tuple[str, ...]
Fault = tuple[Place, str]


def find_faults(value: Any, annotation: Any, place: Place = ()) -> Iterator[Fault]:
    try:
        msgspec.convert(value, annotation)
    except msgspec.ValidationError as error:
        # With nothing wrong inside it, either it has the wrong shape, or a struct has refused it in words of its own.
        own_words = error.__cause__ and str(error.__cause__)
        problem = own_words or _("This must be %(what)s.") % {"what": _describe(inspect.type_info(annotation))}
        yield from list(_within(value, annotation, place)) or [(place, problem)]
    else:
        yield from _not_finite(value, place)


def _within(value: Any, annotation: Any, place: Place) -> Iterator[Fault]:
    bare = get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation
    inner = get_args(bare)
    if get_origin(bare) is dict and isinstance(value, dict):
        for name, item in value.items():
            yield from find_faults(name, inner[0], (*place, name))
            yield from find_faults(item, inner[1], (*place, name))
    elif get_origin(bare) is tuple:
        if isinstance(value, list) and _structs(inner[0]):
            for number, item in enumerate(value, 1):
                yield from find_faults(item, inner[0], _place_of(item, number, place))
    elif isinstance(value, dict) and (kinds := _structs(bare)):
        kind = kinds.get(None) or kinds.get(str(value.get("kind")))
        if kind is None:
            yield (*place, "kind"), _("This must be %(what)s.") % {"what": _one_of(kinds)}
        else:
            yield from _fields(value, kind, place)


def _fields(value: dict[str, Any], kind: type[Struct], place: Place) -> Iterator[Fault]:
    fields = {field.name: field for field in msgspec.structs.fields(kind)}
    for name in sorted(value.keys() - fields.keys() - {kind.__struct_config__.tag_field}):
        yield (*place, name), _("There is no such field. There are: %(fields)s.") % {"fields": ", ".join(fields)}
    for name, field in fields.items():
        if name in value:
            yield from find_faults(value[name], field.type, (*place, name))
        elif field.required:
            yield (*place, name), _("This is missing.")


def _not_finite(value: Any, place: Place) -> Iterator[Fault]:
    """TOML has nan and inf, which a field with no bounds lets through."""
    if isinstance(value, dict):
        for name, item in value.items():
            yield from _not_finite(item, (*place, name))
    elif isinstance(value, list):
        for number, item in enumerate(value, 1):
            yield from _not_finite(item, _place_of(item, number, place))
    elif isinstance(value, float) and not math.isfinite(value):
        yield place, _("%(text)s is not a number.") % {"text": value}


def _place_of(item: Any, number: int, place: Place) -> Place:
    key = item.get("key") or item.get("kind") if isinstance(item, dict) else None
    if place == ("steps",):
        return (step_label(number, key or "?"),)
    return (*place, str(key or number))


def _structs(annotation: Any) -> dict[Any, type[Struct]]:
    """By their tags."""
    options = [annotation] if isinstance(annotation, type) else get_args(annotation)
    return {kind.__struct_config__.tag: kind for kind in options if isinstance(kind, type) and issubclass(kind, Struct)}


def _one_of(names: Any) -> str:
    return _("one of: %(names)s") % {"names": ", ".join(map(str, names))}


def _describe(kind: Any) -> str:
    match kind:
        case inspect.Metadata():
            return _describe(kind.type)
        case inspect.UnionType():
            return _describe(kind.types[0])
        case inspect.IntType() | inspect.FloatType():
            signs = {"≥": kind.ge, ">": kind.gt, "≤": kind.le, "<": kind.lt}
            bounds = ", ".join(f"{sign} {bound:g}" for sign, bound in signs.items() if bound is not None)
            what = _("a whole number") if isinstance(kind, inspect.IntType) else _("a number")
            return f"{what} ({bounds})" if bounds else what
        case inspect.StrType(pattern=str()):
            return _("a name of up to 40 small letters and digits, with hyphens between words")
        case inspect.StrType():
            return _("a text in quotes")
        case inspect.BoolType():
            return _one_of(["true", "false"])
        case inspect.LiteralType():
            return _one_of(kind.values)
        case inspect.EnumType():
            return _one_of(member.value for member in kind.cls)
        case inspect.TupleType():
            return _("two values in brackets, each %(what)s") % {"what": _describe(kind.item_types[0])}
        case inspect.VarTupleType():
            length = f"{kind.min_length or 0}–{kind.max_length or ''}"
            return _("a list (length %(length)s), each item %(what)s") % {
                "length": length,
                "what": _describe(kind.item_type),
            }
    return _("a table of fields")
