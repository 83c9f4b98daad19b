import msgspec
import pytest

from lessons.authoring.checking import find_problems
from lessons.authoring.editing import first_edition
from lessons.content.edition import Edition
from lessons.content.markup import render

PRESSED = {"key": "checked", "kind": "pressed"}
CHOICE = {"key": "q", "kind": "choice", "options": ["a", "b"], "right": "a"}


def problems(step=None, data=None, text=None):
    edition = msgspec.to_builtins(first_edition({"en": "Mine", "ja": "自作"}))
    edition["exercises"]["steps"][0].update(step or {})
    edition["exercises"]["data"].update({"data-1": data} if data else {})
    edition["prose"] = {"en": edition["prose"]["en"] | (text or {})}
    return {problem.field: str(problem) for problem in reversed(find_problems(msgspec.convert(edition, Edition)))}


def test_a_new_lesson_has_none():
    assert problems() == {}


@pytest.mark.parametrize(
    ("step", "field", "words"),
    [
        ({"goals": [PRESSED | {"worth": 0}]}, "steps", "worth any points"),
        ({"goals": []}, "add-goals", "at least one goal"),
        ({"tools": []}, "goals.checked-key", "Goals › checked: This needs"),
        ({"goals": [PRESSED | {"after": "checked"}]}, "goals.checked-after", "No earlier goal"),
        ({"questions": [CHOICE | {"key": "checked"}]}, "questions.checked-key", "Short name"),
        ({"questions": [CHOICE | {"right": "c"}]}, "questions.q-right", "Right option"),
        ({"questions": [CHOICE | {"options": ["a", "a"]}]}, "questions.q-options", "twice"),
        ({"questions": [{"key": "q", "kind": "prediction", "center": 2}]}, "questions.q-center", "k = 1"),
        ({"diagnoses": [{"kind": "empty-cluster"}]}, "diagnoses.empty-cluster-chosen", "two or more"),
        ({"tools": ["update", "phases"]}, "tools_0", "not both"),
        ({"tools": ["update", "silhouette"]}, "tools_0", "elbow"),
        ({"tools": ["update", "standardise"]}, "tools_0", "unit"),
        ({"tools": ["update", "runs"]}, "tools_0", "a button that runs"),
        ({"gap": [6, 4]}, "gap_0", "smaller number first"),
    ],
)
def test_a_step_that_cannot_work_names_its_field(step, field, words):
    assert words in problems(step=step)[field]


@pytest.mark.parametrize(
    "data",
    [
        {"kind": "one-group", "middle": [1, 1], "spread": [0.1, 0.1], "within": [9, 9.5]},
        {"kind": "separate-groups", "middles": [[0, 0], [10, 10]]},
    ],
)
def test_data_must_be_drawn_and_lie_on_the_plot(data):
    assert problems(data=data)["data-kind"].startswith("Step 1 (step-1) › Data: ")


@pytest.mark.parametrize(
    "text",
    ["", "$x^$", "::: fold $x^$\ntext\n:::", "so $$x", r"$\frac{1}{2$", r"$$\nosuch x$$", "a\n<!-- title -->\nb"],
)
def test_bad_prose_names_its_passage_and_language(text):
    assert "Introduction › English" in problems(text={"step-1.setup": text})["en:step-1.setup"]


@pytest.mark.parametrize(("text", "cause"), [(r"so \(a^2\)", r"\("), ("| a |\n|---|\n| $|x|$ |", "|")])
def test_a_formula_that_markdown_would_take_apart_is_refused(text, cause):
    assert f": {cause} cannot be typeset" in problems(text={"step-1.setup": text})["en:step-1.setup"]


@pytest.mark.parametrize("text", ["$5 or $6", r"see \[1\]", "| a | b |\n|---|---|\n| $5 | $6 |"])
def test_prices_and_brackets_are_not_formulas(text):
    assert problems(text={"step-1.setup": text}) == {}
    assert "<math" not in render(text)


def test_good_formulas_pass():
    assert problems(text={"step-1.setup": r"$\{a \mid b\}$ and $$\sum_{i=1}^n \lVert x_i \rVert^2$$ cost \$5"}) == {}


@pytest.mark.parametrize(
    ("formula", "cause"),
    [(r"\nosuch x", r"\nosuch"), ("a & b", "&"), (r"a \\ b", r"\\"), ("5% + x", "%"), (r"\cancel{x}", r"\cancel")],
)
def test_a_formula_that_would_come_out_wrong_is_refused_by_name(formula, cause):
    assert f": {cause} cannot be typeset" in problems(text={"step-1.setup": f"${formula}$"})["en:step-1.setup"]


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        ("The error is\n$$\nJ = a\n- b\n$$\nand so on.", '</p>\n<div class="math">\n<math display="block"><mi>J</mi>'),
        ("So $$J = 1$$ here.", '<span class="displayed"><math display="block">'),
        ("So $J$ here.", 'So <span class=""><math><mi>J</mi></math></span> here.'),
        (r"$$\arg\min_k d$$", "<mi>min</mi>"),
        (r"$\binom{n}{k}$", '<mfrac linethickness="0">'),
        (r"$$\begin{aligned} a &= b \\ c &= d \end{aligned}$$", '<mtd class="right flush-right"><mi>a</mi></mtd>'),
        (r"$$\begin{split} a &= b \end{split} \begin{cases} 1 & x > 0 \end{cases}$$", "indented"),
        (r"$\boxed{\bar x} \sum_{\substack{i \\ j}} \mathrm{Var}(X) \text{誤差} 5\%$", '<mrow class="boxed">'),
    ],
)
def test_what_a_statistics_teacher_writes_is_typeset(text, markup):
    assert problems(text={"step-1.setup": text}) == {}
    assert markup in render(text)
    assert not any(sign in render(text) for sign in ("$", "&amp;", ' style="', "<code>"))


def test_a_heading_cannot_hold_a_formula():
    assert "cannot show a formula" in problems(text={"step-1.question": "Is $d^2$ small?"})["en:step-1.question"]
    assert problems(text={"step-1.question": "Is it $5 or $6?"}) == {}
