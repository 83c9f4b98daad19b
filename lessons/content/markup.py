"""Markdown with formulas and fold-outs, to HTML that cannot run scripts."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape
from typing import Any

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_cjk_friendly import cjk_friendly
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

MATHML_TAGS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mfrac", "msqrt", "mroot"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
}
MATHML_ATTRIBUTES = {"display", "displaystyle", "mathvariant", "stretchy", "fence", "form", "width", "accent"}


# The editor checks and previews a whole lesson at every turn, and few of its passages have changed.
@lru_cache(maxsize=512)
def render(text: str) -> str:
    return _sanitise(_parser().render(text))


@lru_cache(maxsize=512)
def render_line(text: str) -> str:
    return _sanitise(_parser().renderInline(text))


@lru_cache(maxsize=512)
def broken_formulas(text: str) -> list[str]:
    tokens = [token for block in _parser().parse(text) for token in (block, *(block.children or ()))]
    return [token.content.strip() for token in tokens if token.type.startswith("math_") and not _parses(token.content)]


def _sanitise(html: str) -> str:
    return nh3.clean(
        html,
        tags=nh3.ALLOWED_TAGS | MATHML_TAGS,
        attributes={**nh3.ALLOWED_ATTRIBUTES, **dict.fromkeys(MATHML_TAGS, MATHML_ATTRIBUTES)},
        allowed_classes={"div": {"math"}},
    )


def _formula(latex: str, options: dict[str, Any]) -> str:
    try:
        return convert(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # The converter's errors have no common base.
        return f"<code>{escape(latex)}</code>"


def _parses(latex: str) -> bool:
    """The converter forgives unmatched braces, and prints a command that it does not know."""
    bare, mathml = re.sub(r"\\.", "", latex), _formula(latex, {"display_mode": False})
    return bare.count("{") == bare.count("}") and mathml.startswith("<math") and not re.search(r"\\[A-Za-z]", mathml)


def _fold(renderer: object, tokens: Sequence[Token], index: int, options: object, env: object) -> str:
    if tokens[index].nesting < 0:
        return "</details>\n"
    title = tokens[index].info.strip().removeprefix("fold").strip()
    return f"<details><summary>{_parser().renderInline(title)}</summary>\n"


@cache
def _parser() -> MarkdownIt:
    return (
        MarkdownIt("commonmark", {"html": False})
        .enable("table")
        .use(cjk_friendly)
        .use(dollarmath_plugin, renderer=_formula, allow_labels=False)
        .use(container_plugin, "fold", render=_fold)
    )
