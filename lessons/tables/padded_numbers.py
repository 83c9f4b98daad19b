"""Excel stores the id 00012 as the number 12 with the format 00000. Calamine gives no formats, and openpyxl does."""

import io
import re
import zipfile
from html import unescape

STYLES = "xl/styles.xml"
FORMAT_CODE = re.compile(r'formatCode="([^"]*)"')
# As in 00000, 000-0000 and "S"0000. Some programs add a space, or a second part for negative numbers.
PADDED = re.compile(r'(?:"(?P<prefix>[A-Za-z0-9-]*)"|\\(?P<letter>[A-Za-z]))?(?P<digits>0(?:\\?-?0)+)(?:_.)?(?:;.*)?')


def pad_as_shown(data: bytes, sheet_name: str, rows: list[list[str]]) -> None:
    """Changes the rows in place. Most workbooks have no such format, and are not read a second time."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        styles = archive.read(STYLES).decode(errors="replace") if STYLES in archive.namelist() else ""
    if not any(PADDED.fullmatch(unescape(code)) for code in FORMAT_CODE.findall(styles)):
        return
    from openpyxl import load_workbook

    sheet = load_workbook(io.BytesIO(data), read_only=True, data_only=True)[sheet_name]
    for row, cells in zip(rows, sheet.iter_rows(1, len(rows), 1, len(rows[0])), strict=False):
        for column, cell in enumerate(cells):
            is_whole_number = cell.data_type == "n" and row[column].isdecimal()
            if is_whole_number and (padded := PADDED.fullmatch(cell.number_format)):
                row[column] = (padded["prefix"] or padded["letter"] or "") + _fill(padded["digits"], row[column])


def _fill(pattern: str, number: str) -> str:
    """From the right. The first group takes any digits that are left over."""
    _first, *others = pattern.replace("\\", "").split("-")
    digits, ending = number.zfill(pattern.count("0")), ""
    for group in reversed(others):
        digits, ending = digits[: -len(group)], f"-{digits[-len(group) :]}{ending}"
    return digits + ending
