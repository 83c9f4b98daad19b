import io
import itertools
import re
import zipfile

import numpy as np
import pytest
from python_calamine import load_workbook

from lessons.tables.writing import csv_lines, xlsx_bytes


def csv_text(rows):
    return b"".join(csv_lines(rows)).decode("utf-8-sig")


def test_csv_is_utf8_with_one_bom():
    assert b"".join(csv_lines([["氏名"], ["髙橋, 一花"]])) == '\ufeff氏名\r\n"髙橋, 一花"\r\n'.encode()


def test_csv_keeps_numbers_and_leaves_missing_values_blank():
    row = [-1.5, "-1.5", 0, np.float64(0.25), None, float("nan"), "00123"]
    assert csv_text([row]) == "-1.5,-1.5,0,0.25,,,00123\r\n"


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-1+1", "@SUM(A1)", " =1+1", "\tx", "＝1+1"])
def test_csv_text_that_looks_like_a_formula_stays_text(text):
    assert csv_text([[text]]) == f"'{text}\r\n"


def test_csv_starts_streaming_before_the_rows_end():
    _bom, first = itertools.islice(csv_lines(itertools.repeat(["a", 1])), 2)
    assert first.startswith(b"a,1\r\na,1\r\n")


def test_a_long_csv_has_every_row_once():
    assert csv_text([number] for number in range(20_000)).split() == [str(number) for number in range(20_000)]


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers():
    row = ["00123", "=1+1", "https://example.org", "<r>&</r>", None, float("inf"), -1.5, 0]
    workbook = load_workbook(io.BytesIO(xlsx_bytes([row], title="成績")))
    cells = workbook.get_sheet_by_name("成績", load_merged_cells=False).to_python()
    assert cells == [["00123", "=1+1", "https://example.org", "<r>&</r>", "", "", -1.5, 0]]


def test_xlsx_has_a_bold_frozen_header_and_columns_that_fit():
    data = xlsx_bytes([["id", "name", "note"], ["1", "あ" * 10, "x" * 500]], title="Grades")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sheet = archive.read("xl/worksheets/sheet1.xml").decode()
        assert b"<b/>" in archive.read("xl/styles.xml")
    assert re.search(r'<pane ySplit="1" [^>]*state="frozen"', sheet)
    assert re.findall(r'<col [^>]*width="(\d+)', sheet) == ["10", "22", "50"]


@pytest.mark.parametrize(
    ("title", "name"),
    [("2026/27 [A]", "2026 27  A"), ("x" * 40, "x" * 31), ("𠮷" * 20, "𠮷" * 15), ("''", "Sheet1")],
)
def test_any_title_gives_a_sheet_name_that_excel_accepts(title, name):
    assert load_workbook(io.BytesIO(xlsx_bytes([["a"]], title=title))).sheet_names == [name]
