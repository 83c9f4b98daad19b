"""Markdown with formulas and fold-outs, to HTML that cannot run scripts."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from html import escape
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_cjk_friendly import cjk_friendly
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from lessons.content import formulas

# Raise it when the same Markdown should give other HTML. Published lessons are then rendered again.
RENDERER = 1
# Markdown takes these for escaped brackets.
OTHER_DELIMITERS = re.compile(r"(?<!\\)\\[(\[](?s:.{1,500}?)\\[)\]]")


# The editor checks and previews a whole lesson at every turn, and few of its passages have changed.
@lru_cache(maxsize=512)
def render(text: str) -> str:
    return _sanitise(_parser().render(text))


@lru_cache(maxsize=512)
def render_line(text: str) -> str:
    return _sanitise(_parser().renderInline(text))


@lru_cache(maxsize=512)
def broken_formulas(text: str) -> list[tuple[str, str]]:
    """Each with its cause, if that has a name."""
    broken = [
        (found[0], found[0][:2]) for found in OTHER_DELIMITERS.finditer(text) if re.search(r"[\^_=]|\\\w", found[0])
    ]
    # A table is cut into cells at every bar, before its formulas are read.
    in_tables = re.findall(r"\$[^$\n]*\$", "\n".join(re.findall(r"^ *\|.*", text, re.MULTILINE)))
    broken += [(found, "|") for found in in_tables if not found[1].isdigit() and re.search(r"(?<!\\)\|", found)]
    for token in _every_token(_parser().parse(text)):
        if token.type == "text" and "$$" in token.content:
            broken.append((token.content.strip(), "$$"))
        elif token.type.startswith("math_"):
            try:
                formulas.typeset(token.content.strip(), display=token.type != "math_inline")
            except formulas.BrokenFormula as error:
                broken.append((token.content.strip(), str(error)))
    return broken


def _every_token(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        is_fold = token.type == "container_fold_open"
        yield from _every_token(_parser().parseInline(_title(token)) if is_fold else token.children or ())


def _sanitise(html: str) -> str:
    return nh3.clean(
        html,
        tags=nh3.ALLOWED_TAGS | formulas.TAGS,
        attributes={**nh3.ALLOWED_ATTRIBUTES, **dict.fromkeys(formulas.TAGS, formulas.ATTRIBUTES)},
        allowed_classes={
            "div": {"math"},
            "span": {"displayed"},
            **{tag: set(formulas.CLASSES.values()) for tag in formulas.TAGS},
        },
    )


def _formula(latex: str, options: dict[str, Any]) -> str:
    try:
        return formulas.typeset(latex, display=options["display_mode"])
    except formulas.BrokenFormula:
        return f"<code>{escape(latex)}</code>"


def _display_within_a_line(renderer: object, tokens: Sequence[Token], index: int, options: object, env: object) -> str:
    """The plugin's own div would end the paragraph around it."""
    return f'<span class="displayed">{_formula(tokens[index].content.strip(), {"display_mode": True})}</span>'


def _ends_a_paragraph(state: StateBlock, line: int, last_line: int, is_asking: bool) -> bool:
    """Without this, a formula directly under a sentence is more of that sentence."""
    start = state.bMarks[line] + state.tShift[line]
    # A formula that was opened within the paragraph may end on this line.
    is_open = state.src.count("$$", state.bMarks[state.line], start) % 2
    return is_asking and not is_open and state.src.startswith("$$", start)


def _title(fold: Token) -> str:
    return fold.info.strip().removeprefix("fold").strip()


def _fold(renderer: object, tokens: Sequence[Token], index: int, options: object, env: object) -> str:
    if tokens[index].nesting < 0:
        return "</details>\n"
    return f"<details><summary>{_parser().renderInline(_title(tokens[index]))}</summary>\n"


@cache
def _parser() -> MarkdownIt:
    parser = (
        MarkdownIt("commonmark", {"html": False})
        .enable("table")
        .use(cjk_friendly)
        .use(dollarmath_plugin, renderer=_formula, allow_labels=False, allow_digits=False, double_inline=True)
        .use(container_plugin, "fold", render=_fold)
    )
    parser.add_render_rule("math_inline_double", _display_within_a_line)
    parser.block.ruler.before("math_block", "before_math", _ends_a_paragraph, {"alt": ["paragraph"]})
    return parser
