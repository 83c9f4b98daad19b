import json
from pathlib import Path

import pytest

from lessons.tables.errors import TableError
from lessons.tables.reading import read_table
from lessons.tables.roster import ROSTER_LIMITS, Columns, RowProblem, Student, find_columns, read_roster

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())


def sample(name):
    data = (SAMPLES / name).read_bytes()
    rows = read_table(data, language=EXPECTED[name]["language"], limits=ROSTER_LIMITS)
    return read_roster(rows, find_columns(rows))


def roster(*lines, header="Student ID|Name|Section"):
    rows = [line.split("|") for line in (header, *lines)]
    return read_roster(rows, find_columns(rows))


@pytest.mark.parametrize("name", EXPECTED)
def test_files_from_school_systems_give_the_right_students(name):
    result = sample(name)
    assert [[student.id, student.name] for student in result.students] == EXPECTED[name]["students"]
    assert result.problems == []


def test_a_canvas_gradebook_gives_row_numbers_sections_and_canvas_ids():
    assert sample("en-canvas-gradebook.csv").students == [
        Student(4, "s1001", "Baker, Tom", "Stats 101", "9001"),
        Student(5, "s1002", "Noël, Élodie", "Stats 101", "9002"),
    ]


def test_a_canvas_student_without_a_school_id_is_reported_and_the_test_student_is_not():
    result = roster(
        "Tom|9001|s1|tom",
        "Ann|9002||ann",
        f"テスト受講者|9003||{'4f' * 20}",
        header="Student|ID|SIS User ID|SIS Login ID",
    )
    assert result.problems == [RowProblem(3, "missing_id")]


@pytest.mark.parametrize(
    ("cells", "section"),
    [("2|3", "2-3"), ("2.0|3.0", "2-3"), ("2年|A組", "2-A"), ("2|2年3組", "2年3組"), ("|3", "3"), ("2|", "")],
)
def test_a_homeroom_is_told_apart_by_its_year(cells, section):
    assert roster(f"1|森|{cells}", header="学籍番号|氏名|学年|組").students[0].section == section


def test_names_are_trimmed_but_never_normalised():
    name = "\ufa19田\u3000葛\U000e0100 Ｊｒ"
    assert roster(f"1|\u3000{name} ").students[0].name == name


@pytest.mark.parametrize(
    ("cell", "student_id"),
    [('="00123"', "00123"), ("123.0", "123"), ("26E001", "26e001"), ("\u200bA1", "a1")],
)
def test_an_id_loses_only_what_a_program_put_around_it(cell, student_id):
    assert roster(f"{cell}|Tom").students == [Student(2, student_id, "Tom")]


def test_chosen_columns_work_without_a_header():
    result = read_roster([["Baker", "Tom", "A1", "x"]], Columns(header_row=None, id=2, name=(1, 0), section=3))
    assert result.students == [Student(1, "a1", "Tom Baker", "x")]


def test_spare_rows_repeated_headers_and_totals_are_not_students():
    result = roster("1|1|Tom", "2||", "No.|ID|Name", "1|2|Ann", "Total|2|", header="No.|ID|Name")
    assert result.students == [Student(2, "1", "Tom"), Student(5, "2", "Ann")]
    assert result.problems == []


def test_a_student_listed_twice_counts_once():
    result = roster("a1|森 結衣", "Ａ１|森\u3000結衣")
    assert (result.students, result.problems) == ([Student(2, "a1", "森 結衣")], [])


@pytest.mark.parametrize(
    ("line", "code", "details"),
    [
        ("|Ann", "missing_id", {}),
        ("NaN|Ann", "missing_id", {}),
        ("2| ", "missing_name", {}),
        ("Ａ１|Ann", "duplicate_id", {"id": "a1", "first_row": 2}),
        ("2.03E+11|Ann", "mangled_id", {"id": "2.03E+11"}),
        ("2,03E+11|Ann", "mangled_id", {"id": "2,03E+11"}),
        ("20,270,001|Ann", "mangled_id", {"id": "20,270,001"}),
        ("1234567890123450.0|Ann", "mangled_id", {"id": "1234567890123450.0"}),
        (f"{'2' * 151}|Ann", "too_long", {"field": "id", "limit": 150}),
        (f"2|{'n' * 151}", "too_long", {"field": "name", "limit": 150}),
        (f"2|Ann|{'s' * 51}", "too_long", {"field": "section", "limit": 50}),
        ("2\u200b2|Ann", "control_characters", {"field": "id"}),
        ("2|Ann\nLee", "control_characters", {"field": "name"}),
        ("2|Ann\u202eeeL", "control_characters", {"field": "name"}),
        ("2|#N/A", "formula_error", {"field": "name", "value": "#N/A"}),
    ],
)
def test_a_problem_names_its_row_and_gives_no_student(line, code, details):
    result = roster("a1|Tom", line)
    assert result.problems == [RowProblem(3, code, details)]
    assert result.students == [Student(2, "a1", "Tom")]


def test_a_header_alone_is_refused():
    with pytest.raises(TableError, match="no_students"):
        roster()


def test_five_thousand_students_fit_with_empty_rows_between_and_one_more_does_not():
    data = b"ID,Name\n" + b"".join(b"%d,Tom\n\n" % number for number in range(5_000))
    rows = read_table(data, language="en", limits=ROSTER_LIMITS)
    columns = find_columns(rows)
    assert len(read_roster(rows, columns).students) == 5_000
    with pytest.raises(TableError) as refusal:
        read_roster([*rows, ["extra", "Ann"]], columns)
    assert (refusal.value.code, refusal.value.details) == ("too_many_students", {"limit": 5_000})
