"""Whole columns as numbers. One cell cannot say what 1,234 means, but its column or its table often can."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Literal
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from .cells import one_line
from .numerals import DecimalMark, Numeral, fold, is_missing, number_in, parse

DoubtCode = Literal["ambiguous_separator", "mixed_separators", "mixed_units", "brackets", "not_a_number"]

LARGEST = 1e100  # Sums of squares stay finite.
LONGEST_QUOTE = 40

# A cell's shape is its text with every digit but 0 made a 9. A column has few shapes however long it is, so
# only they are parsed in Python, and the cells themselves go through `translate` and `float`.
SHAPE = str.maketrans("12345678", "9" * 8)
TO_FLOAT: dict[DecimalMark, dict[int, int | None]] = {
    ".": str.maketrans("▲(", "--", ", ')"),
    ",": str.maketrans("▲(,", "--.", ". ')"),
}
BELOW_A_THOUSAND = re.compile(r"[0-9]{2,3}")
DOT_CURRENCIES = set("$£¥₩₹円")


@dataclass(frozen=True)
class Doubt:
    """Why a column that looks numeric is not, and the first cell that shows it."""

    code: DoubtCode
    row: int  # as a spreadsheet numbers it
    value: str


Reading = NDArray[np.float64] | Doubt | None


def read_columns(
    columns: Sequence[Sequence[str]],
    row_numbers: Sequence[int],
    *,
    decimal_mark: DecimalMark | None = None,
    japanese: bool = False,
    said_to_be_numbers: Collection[int] = (),
) -> list[Reading]:
    """Each column's numbers, or a doubt, or None for text."""
    spellings = [_Spellings(cells, row_numbers) for cells in columns]
    for place in said_to_be_numbers:
        spellings[place] = spellings[place].without_flaws()
    numeric = [spelling for spelling in spellings if spelling.is_numeric and not spelling.flaw]
    marks = {decimal_mark} if decimal_mark else {mark for spelling in numeric for mark in spelling.marks}
    if not marks and (japanese or any(spelling.has_comma_thousands() for spelling in numeric)):
        marks = {"."}
    return [spelling.read(marks) for spelling in spellings]


class _Spellings:
    """The ways in which one column's cells are written."""

    def __init__(self, cells: Sequence[str], row_numbers: Sequence[int]) -> None:
        self.cells, self.row_numbers = cells, row_numbers
        self.text = fold(_one_per_line(cells))
        self.counts = Counter(self._shapes())
        parsed = {shape: parse(shape.strip(" ")) for shape in self.counts}
        self.numerals = {shape: numeral for shape, numeral in parsed.items() if numeral}
        self.words = {shape for shape, numeral in parsed.items() if not (numeral or is_missing(shape.strip(" ")))}
        self.marks = self._tally(lambda numeral: numeral.mark)
        numbers, words = (sum(self.counts[shape] for shape in shapes) for shapes in (self.numerals, self.words))
        # In a column with no plain number, 1組 and 2B are names, but 24.4 e is a number with a remark.
        remarked = (shape for shape in self.words if (numbers or "." in shape) and number_in(shape.strip(" ")))
        nearly = sum(self.counts[shape] for shape in remarked)
        self.is_numeric = numbers + nearly >= max(words - nearly, 1)
        self.odd = self._find_odd_shapes()
        self.flaw = self._doubt(*self.odd) if self.odd and self.is_numeric else None

    def without_flaws(self) -> _Spellings:
        """With the number taken out of each odd cell. A cell that has none, or has its own unit, is missing."""
        if not self.odd or self.odd[0] == "mixed_separators":
            return self
        code, odd = self.odd
        unit = next((numeral.unit for shape, numeral in self.numerals.items() if shape not in odd), "")

        def mended(text: str, shape: str) -> str:
            # 1.6m among plain numbers may be in another unit than they are.
            has_own_unit = code != "brackets" and shape in self.numerals and self.numerals[shape].unit
            number = "" if has_own_unit else number_in(text.strip(" "))
            return number and number + unit

        pairs = zip(self.text.split("\n"), self._shapes(), strict=True)
        cells = [mended(text, shape) if shape in odd else text for text, shape in pairs]
        return _Spellings(cells, self.row_numbers).without_flaws()

    def read(self, table_marks: set[DecimalMark]) -> Reading:
        if self.flaw or not self.is_numeric:
            return self.flaw
        ambiguous = {shape for shape, numeral in self.numerals.items() if numeral.is_ambiguous}
        marks = set(self.marks) or table_marks
        if len(marks) == 1:
            return self._values(*marks)
        # With nothing else to go by, 1.234 is what every program writes for a decimal.
        if not ambiguous or not (marks or self._has(",") or self._has_small_whole_numbers()):
            return self._values(".")
        return self._doubt("ambiguous_separator", ambiguous)

    def has_comma_thousands(self) -> bool:
        """Whether 1,234 stands beside 987, or is a sum of dollars or yen."""
        priced = any(numeral.unit in DOT_CURRENCIES for numeral in self.numerals.values())
        return self._has(",") and not self._has(".") and (priced or self._has_small_whole_numbers())

    def _has(self, separator: str) -> bool:
        return any(separator in numeral.digits for numeral in self.numerals.values())

    def _has_small_whole_numbers(self) -> bool:
        return any(BELOW_A_THOUSAND.fullmatch(numeral.digits) for numeral in self.numerals.values())

    def _find_odd_shapes(self) -> tuple[DoubtCode, set[str]] | None:
        if self.words:
            return "not_a_number", self.words
        if odd := self._minority(lambda numeral: normalize("NFKC", numeral.unit).lower() or None):
            return "mixed_units", odd
        if odd := self._minority(lambda numeral: "with" if numeral.unit else "without"):
            return "not_a_number", odd
        bracketed = {shape for shape, numeral in self.numerals.items() if numeral.is_bracketed}
        others = self.numerals.keys() - bracketed
        # Brackets mean minus only beside positive numbers, in a column that has no other way to write it.
        if bracketed and (not others or any(shape.lstrip(" ").startswith(("-", "▲")) for shape in others)):
            return "brackets", bracketed
        if odd := self._minority(lambda numeral: numeral.mark):
            return "mixed_separators", odd
        return None

    def _tally[Trait](self, trait: Callable[[Numeral], Trait | None]) -> Counter[Trait]:
        tally: Counter[Trait] = Counter()
        for shape, numeral in self.numerals.items():
            if (value := trait(numeral)) is not None:
                tally[value] += self.counts[shape]
        return tally

    def _minority(self, trait: Callable[[Numeral], str | None]) -> set[str]:
        """The shapes that have the trait, but not as most cells do."""
        tally = self._tally(trait)
        if len(tally) < 2:
            return set()
        [(usual, _)] = tally.most_common(1)
        return {shape for shape, numeral in self.numerals.items() if trait(numeral) not in (usual, None)}

    def _shapes(self) -> list[str]:
        # Made again when needed: kept for every column, they would double the table's memory.
        return self.text.translate(SHAPE).split("\n")

    def _doubt(self, code: DoubtCode, shapes: set[str]) -> Doubt:
        at = next(at for at, shape in enumerate(self._shapes()) if shape in shapes)
        return Doubt(code, self.row_numbers[at], one_line(self.cells[at])[:LONGEST_QUOTE])

    def _values(self, mark: DecimalMark) -> NDArray[np.float64]:
        text = self.text
        for unit in {numeral.unit for numeral in self.numerals.values()} - {""}:
            text = text.replace(unit, "")
        texts = text.translate(TO_FLOAT[mark]).split("\n")
        if len(self.numerals) < len(self.counts):
            texts = [
                text if shape in self.numerals else "nan" for text, shape in zip(texts, self._shapes(), strict=True)
            ]
        values = np.fromiter(map(float, texts), np.float64, len(texts))
        values[np.abs(values) > LARGEST] = np.nan
        return values


def _one_per_line(cells: Sequence[str]) -> str:
    text = "\n".join(cells)
    return text if text.count("\n") < max(1, len(cells)) else "\n".join(cell.replace("\n", " ") for cell in cells)
