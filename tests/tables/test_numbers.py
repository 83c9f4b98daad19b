import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessons.tables.data import Choices, Doubt, read_data


def read(*columns, **options):
    """The first column's numbers, with None where one is missing. Or its doubt, or None if it is text."""
    rows = [["row", *cells] for cells in zip(*columns, strict=True)]
    column = read_data([["name"] * len(rows[0]), *rows], Choices([1], is_data={2: True}, **options)).columns[1]
    if column.values is None:
        return column.doubt
    return [None if math.isnan(value) else value for value in column.values]


@pytest.mark.parametrize(
    "cells",
    [
        ("1234.5", "-20"),
        ("1234,5", "-20"),
        ("1,234.5", "−20"),
        ("1.234,50", "-20,00"),
        ("1 234,5", "- 20"),
        ("1\u202f234.5", "–20"),
        ("1'234.5", "-20."),
        ("1’234.5", "△ 20"),
        ("１，２３４．５", "－２０"),
        ("\u3000+1234.5\xa0", "▲20\n"),
        ("1.2345e3", "-2E+01"),
        ("1,2345E+03", "-2e1"),
        ("1234.5%", "-20 ％"),
        ("$1,234.50", "-$20.00"),
        ("￥1234.5", "¥-20"),
        ("1.234,50 €", "-20,00 €"),
        ("1,234.5円", "▲20円"),
        ("1,234.5", "(20)"),
        ("$1,234.50", "($20.00)"),
        ("1234.5cm", "-20 ㎝"),
        ("1234,5 years", "-20 years"),
        ("１２３４．５万円", "△２０万円"),
    ],
)
def test_every_spelling_gives_the_same_numbers(cells):
    assert read(cells) == [1234.5, -20]


@pytest.mark.parametrize(
    "cell",
    [
        *["", " ", "NA", "n/a", "N.A.", "NaN", "null", "None", "#N/A", "#DIV/0!", "?", "."],
        *["-", "—", "－", "…", "...", "***", "x", "Ｘ", "欠損", "不明", "データなし"],
        *["inf", "-Infinity", "1e101", "-1e999"],
    ],
)
def test_missing_and_unusable_values_are_nan(cell):
    assert read(["1.5", cell, "2"]) == [1.5, None, 2]


@pytest.mark.parametrize(
    "cell",
    ["12 kg", "<5", "1-2", "--5", "-$-5", "1,23,4", "1 2", "10²", "①", "1_000", "0x1F", "5%", "#REF!", "1\n2"],
)
def test_a_stray_cell_is_named_and_not_guessed_at(cell):
    assert read(["1", cell, "3"]) == Doubt("not_a_number", 3, cell.replace("\n", " "))


@pytest.mark.parametrize(
    "cells",
    [
        ("2024-01-02", "2024-01-03"),
        ("1/2/2024", "1/3/2024"),
        ("01.02.2024", "02.02.2024"),
        ("12:30", "13:00"),
        ("R01100", "R02201"),
        ("26E001", "26E002"),
        ("NA", "-"),
        ("red", "blue", "7"),
    ],
)
def test_dates_ids_and_words_are_text(cells):
    assert read(cells) is None


def test_currencies_are_not_mixed():
    assert read(["$5", "€6", "$7"]) == Doubt("mixed_units", 3, "€6")


@pytest.mark.parametrize(
    ("cells", "code", "numbers"),
    [
        (["1", "24.4 e", "27.4[a]", "3[12]", "n.s."], "not_a_number", [1, 24.4, 27.4, 3, None]),
        (["1.5 )", "2.5 ]", "3.5*"], "not_a_number", [1.5, 2.5, 3.5]),
        (["1", "2", "3", "4", "1.2万", "5k", "<5", "1-2"], "not_a_number", [1, 2, 3, 4, None, None, None, None]),
        (["165", "1.7m", "160"], "not_a_number", [165, None, 160]),
        (["165cm", "170", "160cm"], "not_a_number", [165, 170, 160]),
        (["165cm", "1.7m", "160cm"], "mixed_units", [165, None, 160]),
        (["(1.5)", "(2.5)"], "brackets", [1.5, 2.5]),
        (["-1.5", "(2.5)"], "brackets", [-1.5, 2.5]),
    ],
)
def test_odd_cells_are_named_and_give_their_numbers_once_the_user_says_so(cells, code, numbers):
    assert read(cells).code == code
    assert read(cells, is_numeric={1: True}) == numbers


def test_the_rarer_decimal_mark_is_the_one_reported():
    assert read(["1,5", "2.5", "3.5"]) == Doubt("mixed_separators", 2, "1,5")


@pytest.mark.parametrize(
    ("other", "number"),
    [("2.5", 1234), ("1,234,567", 1234), ("12,34,567", 1234), ("987", 1234), ("2,5", 1.234), ("0,125", 1.234)],
)
def test_a_column_settles_its_own_commas(other, number):
    assert read(["1,234", other])[0] == number


@pytest.mark.parametrize(
    ("cell", "beside", "number"),
    [
        ("1,234", "2.5", 1234),
        ("1,234", "2,5", 1.234),
        ("1,234", "札幌市", 1234),
        ("1.234", "2.5", 1.234),
        ("1.234", "2,5", 1234),
        ("1.234", "Berlin", 1.234),
    ],
)
def test_the_rest_of_the_table_settles_a_separator(cell, beside, number):
    assert read([cell], [beside]) == [number]


def test_commas_in_dollars_group_thousands():
    assert read(["$1,234", "$5,678"]) == [1234, 5678]


@pytest.mark.parametrize(
    "columns",
    [[["1,234", "5,678"]], [["1.234", "987"]], [["1.234", "5.678"], ["1,5", "2"], ["1.5", "2"]]],
)
def test_a_separator_that_nothing_settles_is_a_doubt(columns):
    assert read(*columns) == Doubt("ambiguous_separator", 2, columns[0][0])


def test_the_caller_can_settle_a_separator():
    assert read(["1,234"], decimal_mark=".") == [1234]
    assert read(["1,234"], decimal_mark=",") == [1.234]


@given(st.lists(st.floats(-1e100, 1e100), min_size=1))
def test_floats_are_read_exactly(numbers):
    assert read([repr(number) for number in numbers]) == numbers


@given(st.lists(st.text("0159.,' -+▲eE%$()ms\n\x1c\u2003", max_size=7), min_size=1, max_size=3))
def test_no_jumble_of_digits_and_signs_is_an_error(cells):
    for reading in (read(cells), read(cells, is_numeric={1: True})):
        assert not isinstance(reading, list) or len(reading) == len(cells)
