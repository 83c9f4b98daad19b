import csv
import io
import re
from datetime import datetime
from unittest.mock import patch

import pytest
from python_calamine import CalamineWorkbook

from lessons.classes.assigning import set_override
from lessons.classes.models import Assignment, Classroom, Member
from tests.cast import Student, enrol, import_rows, make_user

TWO = "two-groups"


def download(staff, path):
    data = staff.get(f"/api/v1/{path}").getvalue()
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def scores(staff, classroom):
    return {row[0]: row[3:6] for row in download(staff, f"classes/{classroom.pk}/grades.csv")[1:]}


def set_terms(staff, assignment, **form):
    return staff.post(f"/assignments/{assignment.pk}/terms/", form)


def arriving_at(time):
    return patch("lessons.attempts.recording.timezone", now=lambda: datetime.fromisoformat(time))


@pytest.fixture
def late_student(student, staff, classroom, assignment):
    """One goal in the last second, and one in the next, on the day that New York's clocks go forward."""
    Classroom.objects.update(time_zone="America/New_York")
    set_terms(staff, assignment, action="save", due_at="2026-03-08T23:59")
    with arriving_at("2026-03-08T23:59:59.9-04:00"):
        student.move(TWO, [5, 5])
    with arriving_at("2026-03-09T00:00:00-04:00"):
        student.move(TWO, source="centroid", made_at="2026-03-01T00:00:00Z")
    return student


def test_due_includes_its_last_minute_in_the_classs_zone_by_the_servers_clock(late_student, staff, classroom):
    assert scores(staff, classroom) == {"owner": ["22.22", "11.11", "2026-03-08 23:59"]}
    assignment = late_student.assignment
    assert [row[-5] for row in download(staff, f"assignments/{assignment.pk}/positions.csv")] == ["late", "0", "1"]
    assert ">Late<" in staff.get(f"/assignments/{assignment.pk}/").text
    for page in (late_student.client.get("/"), staff.get(f"/classes/{classroom.pk}/")):
        assert "March 8, 2026 23:59 EDT" in page.text


@pytest.mark.parametrize("whom", ["members", "sections"])
def test_an_extension_applies_to_work_already_done_and_to_nobody_else(late_student, classmate, staff, classroom, whom):
    Member.objects.filter(user=late_student.user).update(section="B")
    chosen = {f"extension-{whom}": "B" if whom == "sections" else late_student.attempt.member_id}
    set_terms(staff, late_student.assignment, action="extend", **chosen, **{"extension-due_at": "2026-03-09T00:00"})
    assert scores(staff, classroom) == {
        "classmate": ["", "", "2026-03-08 23:59"],
        "owner": ["22.22", "22.22", "2026-03-09 00:00"],
    }
    assert len(download(staff, f"classes/{classroom.pk}/grades.csv?section=B")) == 2


def test_a_time_that_a_clock_change_skips_is_refused(staff, assignment):
    Classroom.objects.update(time_zone="America/New_York")
    assert "ambiguous" in set_terms(staff, assignment, action="save", due_at="2026-03-08T02:30").text


def test_students_cannot_start_before_the_opening_but_staff_can_try(staff, assignment, owner, client):
    set_terms(staff, assignment, action="save", opens_at="2199-01-01T09:00")
    client.force_login(owner)
    assert client.post(f"/assignments/{assignment.pk}/start/").status_code == 404
    assert "enter no report" in staff.post(f"/assignments/{assignment.pk}/start/", follow=True).text


def test_a_lesson_with_work_cannot_be_taken_back(student, staff, assignment):
    set_terms(staff, assignment, action="unassign")
    assert Assignment.objects.exists()


def test_work_after_archiving_is_kept_and_marked(student, staff, classroom):
    staff.post(f"/classes/{classroom.pk}/archive/")
    student.press(TWO)
    assert scores(staff, classroom)["owner"][:2] == ["11.11", "0.0"]


def test_an_override_needs_a_reason_and_can_be_withdrawn(student, staff, classroom, assignment):
    url = f"/assignments/{assignment.pk}/scores/{student.attempt.member_id}/"
    staff.post(url, {"score": 80})
    assert scores(staff, classroom)["owner"][0] == "0.0"
    staff.post(url, {"score": 80, "reason": "Worked on paper"})
    assert download(staff, f"classes/{classroom.pk}/grades.csv")[1][3:] == ["80.0", "80.0", "", "Worked on paper"]
    assert "80%" in student.client.get("/").text
    staff.post(url, {"withdraw": 1})
    assert scores(staff, classroom)["owner"][0] == "0.0"


@pytest.mark.parametrize("press", [{"score": 60, "reason": "Late"}, {"withdraw": 1}])
def test_an_override_that_the_page_did_not_show_is_replaced_only_by_a_second_press(
    student, staff, classroom, assignment, press
):
    url = f"/assignments/{assignment.pk}/scores/{student.attempt.member_id}/"
    opened = {"shown": staff.get(url).context["form"]["shown"].value()}
    staff.post(url, opened | {"score": 80, "reason": "Worked on paper"})
    warned = staff.post(url, opened | press)
    assert ("changed elsewhere" in warned.text, "Worked on paper" in warned.text) == (True, True)
    assert scores(staff, classroom)["owner"][0] == "80.0"
    staff.post(url, {"shown": warned.context["form"]["shown"].value()} | press)
    assert float(scores(staff, classroom)["owner"][0]) == press.get("score", 0)


def test_names_stay_text_in_every_file_and_page(staff, classroom, assignment):
    import_rows(classroom, "ID,Name 00123,=1+1 200,<script>")
    assert download(staff, f"classes/{classroom.pk}/grades.csv")[1][:2] == ["00123", "'=1+1"]
    workbook = CalamineWorkbook.from_filelike(
        io.BytesIO(staff.get(f"/api/v1/classes/{classroom.pk}/grades.xlsx").content)
    )
    assert workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()[1][:2] == ["00123", "=1+1"]
    pages = [f"/classes/{classroom.pk}/{page}/" for page in ("students", "grades", "slips")]
    for url in [*pages, f"/assignments/{assignment.pk}/"]:
        assert "&lt;script&gt;" in staff.get(url).text
        assert "<script>" not in staff.get(url).text


def test_an_lms_gets_one_assignment_on_its_own_scale_without_blanks_or_unknown_ids(late_student, staff, classroom):
    assignment = late_student.assignment
    import_rows(classroom, "Student,ID,SIS_User_ID,SIS_Login_ID,Section Tom,9001,S1001,tb,Z Absent,9002,S1002,ab,Z")
    set_override(assignment=assignment, member=Member.objects.get(name="Tom"), score=0.85, reason="Oral", by=None)
    Student(enrol(classroom, make_user("opener")).user, assignment)
    Student(enrol(classroom, make_user("lms-acefhjkmnp", name="Nameless")).user, assignment).press(TWO)
    url = f"classes/{classroom.pk}/grades.csv?assignment={assignment.pk}"
    assert download(staff, f"{url}&shape=moodle&on_time=true") == [
        ["ID number", "Name", "k-means: centroid"],
        ["owner", "Owner", "11.11"],
        ["S1001", "Tom", "85.0"],
    ]
    assert download(staff, f"{url}&shape=canvas&out_of=10&title=Week 1") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 1"],
        ["Points Possible", "", "", "", "", "10"],
        ["Owner", "", "owner", "", "", "2.22"],
        ["Tom", "9001", "S1001", "", "Z", "8.5"],
    ]
    file = staff.get(f"/assignments/{assignment.pk}/lms-file/").context["file"]
    assert [[m.name for m in left] for left in (file.without_id, file.without_score)] == [
        ["Nameless"],
        ["Opener", "Absent"],
    ]


@pytest.mark.parametrize("query", ["", "&assignment=1&out_of=0", "&assignment=1&out_of=nan"])
def test_an_lms_file_needs_its_assignment_and_a_real_scale(staff, classroom, query):
    assert staff.get(f"/api/v1/classes/{classroom.pk}/grades.csv?shape=moodle{query}").status_code == 400


def test_one_figure_is_shown_everywhere(student, staff, classroom, assignment):
    staff.post(f"/assignments/{assignment.pk}/scores/{student.attempt.member_id}/", {"score": 59.5, "reason": "Oral"})
    assert scores(staff, classroom)["owner"][0] == "59.5"
    for page in (
        staff.get(f"/classes/{classroom.pk}/grades/"),
        staff.get(f"/assignments/{assignment.pk}/"),
        student.client.get("/"),
    ):
        assert "59.5%" in page.text
    assert staff.get(f"/api/v1/assignments/{assignment.pk}/progress/").json()["students"][0]["override"] == 0.595


def test_archiving_keeps_an_extension_and_shows_the_others_when_their_term_ended(student, classmate, staff, classroom):
    assignment, other = student.assignment, Student(classmate, student.assignment)
    set_terms(staff, assignment, action="save", due_at="2100-01-01T09:00")
    granted = {"extension-members": student.attempt.member_id, "extension-due_at": "2100-02-01T09:00"}
    set_terms(staff, assignment, action="extend", **granted)
    staff.post(f"/classes/{classroom.pk}/archive/")
    for each in (student, other):
        each.press(TWO)
    assert [row[:2] for row in scores(staff, classroom).values()] == [["11.11", "0.0"], ["11.11", "11.11"]]
    assert ["2100" in each.client.get("/").text for each in (student, other)] == [True, False]


def test_every_list_is_in_natural_order(staff, classroom, assignment):
    ids = ["1-A-2", "1-A-10", "2", "10", "X9", "x10"]
    import_rows(
        classroom, "ID,Name,Section " + " ".join(f"{id},Name[{id}],{10 if id[0] in 'xX' else 9}" for id in ids[::-1])
    )
    set_terms(staff, assignment, action="save", due_at="2100-01-01T09:00")
    pages = [f"/classes/{classroom.pk}/{page}/" for page in ("students", "students/delete", "grades", "slips")]
    pages += [f"/assignments/{assignment.pk}/{page}" for page in ("", "live/", "terms/", "lms-file/")]
    pages += [f"/api/v1/classes/{classroom.pk}/grades.csv", f"/api/v1/assignments/{assignment.pk}/progress/"]
    for url in pages:
        assert re.findall(r"Name\[(.*?)\]", staff.get(url).getvalue().decode()) == ids, url
    assert classroom.sections() == ["9", "10"]


def test_positions_are_tidy_and_name_nobody_unless_asked(student, staff, teacher, assignment):
    student.move("two-points", [1, 2], [3, 4])
    Student(teacher, assignment).press(TWO)
    header, *rows = download(staff, f"assignments/{assignment.pk}/positions.csv")
    assert [row[header.index("center") :][:3] for row in rows] == [["0", "1.0", "2.0"], ["1", "3.0", "4.0"]]
    assert "owner" not in str(rows).lower()
    assert download(staff, f"assignments/{assignment.pk}/positions.csv?names=true")[1][:2] == ["owner", "Owner"]


def test_an_id_is_shown_and_exported_as_the_roster_wrote_it(student, staff, classroom, assignment):
    student.move(TWO, [5, 5])
    import_rows(classroom, "ID,Name OWNER,Owner")
    assert list(scores(staff, classroom)) == ["OWNER"]
    assert download(staff, f"assignments/{assignment.pk}/positions.csv?names=1")[1][0] == "OWNER"
    assert staff.get(f"/api/v1/assignments/{assignment.pk}/progress/").json()["students"][0]["student_id"] == "OWNER"
    for page in (
        f"/assignments/{assignment.pk}/",
        f"/attempts/{student.id}/replay/",
        f"/classes/{classroom.pk}/students/",
    ):
        assert ">OWNER" in staff.get(page).text
