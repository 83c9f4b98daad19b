"""LaTeX to MathML. What would come out wrong is refused, with the name of its cause."""

import re
from functools import lru_cache

from math_core import LatexError, LatexToMathML

CONVERTER = LatexToMathML(
    fancy_error=False,
    macros={"substack": r"\begin{subarray}{c}#1\end{subarray}", "widetilde": r"\tilde{#1}"},
)
TAGS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mfrac", "msqrt", "mroot", "mphantom", "mpadded"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
}
ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "linethickness", "accent", "accentunder"),
    *("stretchy", "symmetric", "minsize", "maxsize", "movablelimits", "largeop", "form", "lspace", "rspace"),
    *("width", "height", "depth", "voffset"),
}
# The security policy allows no inline style, so each one that matters has a class in classroom.css.
CLASSES = {
    "text-align:left": "left",
    "text-align:right": "right",
    "padding-left:0": "flush-left",
    "padding-right:0": "flush-right",
    "padding-left:1em": "indented",
    "width:100%": "whole",
    "width:50%": "half",
    **{f"border-{side}:0.05emsolidcurrentcolor": f"ruled-{side}" for side in ("top", "bottom", "left", "right")},
    "border:boxed": "boxed",
}
HARMLESS = ("justify-items:", "padding-top:", "padding-bottom:", "width:", "margin-left:")
# These convert without complaint, and then lose a colour or a stroke, or the rest of the line.
MISLEADING = re.compile(r"\\(?:(?:text)?color|[bx]?cancel|sout)(?![a-zA-Z])|(?<!\\)%")


class BrokenFormula(ValueError):
    """Its argument is the command or sign at fault, or empty if the formula's shape is."""


@lru_cache(maxsize=2048)
def typeset(latex: str, *, display: bool) -> str:
    if found := MISLEADING.search(latex):
        raise BrokenFormula(found[0])
    if r"\\" in latex and not re.search(r"\\(begin|substack)", latex):
        raise BrokenFormula(r"\\")
    try:
        mathml = CONVERTER.convert_with_local_state(latex.replace("{split}", "{aligned}"), displaystyle=display)
    except LatexError as error:
        named = re.search(r'(?:Unknown \w+|Found) "(.+?)"', str(error))
        raise BrokenFormula(named[1].partition("[")[0] if named else "") from error
    # Only Firefox knows this element.
    mathml = mathml.replace('<menclose notation="box">', '<mrow style="border:boxed">').replace("/menclose", "/mrow")
    if not set(re.findall(r"<(\w+)", mathml)) <= TAGS:
        raise BrokenFormula("")
    return re.sub(r'(<\w+[^<>]*) style="([^"]*)"', lambda match: f'{match[1]} class="{_classes(match[2])}"', mathml)


def _classes(style: str) -> str:
    rules = [rule for rule in style.replace(" ", "").split(";") if rule in CLASSES or not rule.startswith(HARMLESS)]
    if any(rule and rule not in CLASSES for rule in rules):
        raise BrokenFormula("")
    return " ".join(CLASSES[rule] for rule in rules if rule)
