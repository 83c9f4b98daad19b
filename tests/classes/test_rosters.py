import io
import json
from pathlib import Path

import pytest
import xlsxwriter
from django.core import signing
from django.core.files.uploadedfile import SimpleUploadedFile
from django.forms.models import model_to_dict

from lessons.classes.models import Member
from tests.cast import import_rows
from tests.forms import FormValues

SAMPLES = Path(__file__).parent.parent / "tables/samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))


def preview(staff, classroom, text="", **fields):
    return staff.post(f"/classes/{classroom.pk}/roster/", {"pasted": text, **fields})


def confirm(staff, classroom, reply):
    return staff.post(f"/classes/{classroom.pk}/roster/import/", {"students": reply.context["signed"]}, follow=True)


def api_preview(staff, classroom, data, **headers):
    url = f"/api/v1/classes/{classroom.pk}/roster/preview/"
    return staff.post(url, {"file": SimpleUploadedFile("roster", data)}, headers=headers)


@pytest.mark.parametrize("name", EXPECTED)
def test_the_api_previews_each_sample_and_changes_nothing(staff, classroom, name):
    reply = api_preview(staff, classroom, (SAMPLES / name).read_bytes(), accept_language=EXPECTED[name]["language"])
    assert [[s["username"], s["name"]] for s in reply.json()["students"]] == EXPECTED[name]["students"]
    assert (reply.json()["problems"], Member.objects.students().count()) == ([], 0)


def test_importing_twice_adds_nobody_and_keeps_the_slips(staff, classroom):
    reply = preview(staff, classroom, "Student ID\tName\tBirth date\n00123\tAoi\t2009-04-02")
    assert not Member.objects.students().exists()
    assert "Students added: 1." in confirm(staff, classroom, reply).text
    stored = model_to_dict(Member.objects.students().get())
    assert "Students added: 0." in confirm(staff, classroom, reply).text
    assert model_to_dict(Member.objects.students().get()) == stored
    assert stored["school_id"] == "00123"
    carried = signing.loads(reply.context["signed"], salt=f"roster {classroom.pk}")
    assert "2009-04-02" not in f"{stored} {carried}"


def test_the_preview_tells_new_from_changed_and_unchanged(classroom):
    import_rows(classroom, "ID,Name,Section 1,Aoi,A 2,Ren,A")
    changes = import_rows(classroom, "ID,Name 1,Aoi 2,Renn 3,Yui")
    assert [change.outcome for change in changes] == ["unchanged", "changed", "new"]
    assert Member.objects.values_list("name", "section").get(school_id="2") == ("Renn", "A")


def test_a_problem_names_its_row_and_blocks_the_whole_import(staff, classroom):
    reply = preview(staff, classroom, "ID,Name\n1,Aoi\n\n,Ren\n1,Yui")
    assert reply.context["problems"] == [
        "Row 4: The ID is missing.",
        "Row 5: The ID 1 is also in row 2, under another name.",
    ]
    assert "Import these students" not in reply.text


def test_unknown_headers_lead_to_the_chooser(staff, classroom):
    text = "Foo,Bar\nAoi,7\nRen,8"
    assert "Choose the columns" in preview(staff, classroom, text).text
    confirm(staff, classroom, preview(staff, classroom, text, own_columns=1, header_row=0, id_column=1, name_column=0))
    assert list(Member.objects.students().values_list("school_id", "name")) == [("7", "Aoi"), ("8", "Ren")]


def test_a_forged_preview_imports_nothing(staff, classroom):
    reply = staff.post(f"/classes/{classroom.pk}/roster/import/", {"students": "x:y"}, follow=True)
    assert "nothing was imported" in reply.text


@pytest.mark.parametrize(
    ("data", "status", "cause"),
    [
        (b"x" * (5 * 2**20 + 1), 400, "larger than 5 MB"),
        (b"x" * (12 * 2**20), 413, "too large"),
        (b"ID,Name\n" + b"".join(b"%d,A\n" % n for n in range(5001)), 400, "more than 5000 students"),
        (b"%PDF-1.7\n\0\0", 400, "not a table"),
    ],
    ids=["large", "huge", "long", "pdf"],
)
def test_what_is_not_a_roster_is_refused_with_its_cause(staff, classroom, data, status, cause):
    reply = api_preview(staff, classroom, data)
    assert reply.status_code == status
    assert cause in reply.json()["detail"]


def test_with_no_header_the_first_student_is_not_taken_for_one(staff, classroom):
    text = "7\tAoi\n8\tRen\n9\tYui"
    chosen = FormValues(preview(staff, classroom, text).text).values | {
        "pasted": text,
        "id_column": 0,
        "name_column": 1,
    }
    confirm(staff, classroom, staff.post(f"/classes/{classroom.pk}/roster/", chosen))
    assert Member.objects.students().count() == 3


def test_a_file_and_a_paste_together_are_not_silently_one_of_them(staff, classroom):
    reply = preview(staff, classroom, "ID,Name\n1,Aoi", file=SimpleUploadedFile("a.csv", b"ID,Name\n2,Ren"))
    assert "both a file and pasted text" in reply.text


@pytest.mark.parametrize(
    ("number", "style", "shown"),
    [
        (12, "00000", "00012"),
        (123456, "00000", "123456"),
        (12, "000\\-0000", "000-0012"),
        (12, '"S"0000', "S0012"),
        (12, "0", "12"),
    ],
)
def test_an_id_in_a_workbook_is_read_as_excel_shows_it(staff, classroom, number, style, shown):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row(2, 1, ["Student ID", "Name"])
        sheet.write(3, 1, number, book.add_format({"num_format": style}))
        sheet.write_row(3, 2, ["Aoi"])
        sheet.write_row(4, 1, [7, "Ren"])
    students = api_preview(staff, classroom, file.getvalue()).json()["students"]
    assert [student["student_id"] for student in students] == [shown, "7"]


@pytest.mark.parametrize("encoding", ["euc_jp", "cp932"])
def test_a_short_japanese_file_is_read_in_either_old_encoding(staff, classroom, encoding):
    data = "学籍番号,氏名\n001,青木 葵\n002,佐藤 蓮\n".encode(encoding)
    students = api_preview(staff, classroom, data, accept_language="ja").json()["students"]
    assert [student["name"] for student in students] == ["青木 葵", "佐藤 蓮"]


def test_an_id_that_lost_its_zeros_is_the_same_student_only_with_the_same_name(classroom):
    import_rows(classroom, "ID,Name 00101,Aoi 00102,Ren")
    changes = import_rows(classroom, "ID,Name 101,Aoi 102,Mio")
    assert [(change.student.id, change.outcome) for change in changes] == [("00101", "unchanged"), ("102", "new")]
