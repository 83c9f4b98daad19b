"""One visit to the real server that uses each library. `.ci/lowest` repeats it on their lowest versions."""

import io
import re
from pathlib import Path
from random import Random
from zipfile import ZipFile

from tests.server import succeed

WORKBOOK = Path(__file__).parent.parent / "tables/samples/ja-numeric-ids.xlsx"
LONG_TABLE = "身長,体重\n" + "".join(f"{n % 2 * 50 + n % 7}.5,{n % 11}.25\n" for n in range(4000))
RICH_TEXT = "**「重心」**は $x^2$ です。"


def test_a_lesson_a_roster_and_the_lab_work(school):
    with school.server() as server:
        student, teacher = school.student(server), school.sign_in(server, school.demo["teacher"])
        position = student.position(Random(0))
        assert student.save(position).status == 200
        assert student.stored_ids() == [position["id"]]
        assert b"<kmeans-plot" in student.get(f"/attempts/{student.attempt['id']}/steps/one-group/").body

        classroom = f"/classes/{school.demo['class']}"
        assert "德永 健" in teacher.upload(f"{classroom}/roster/", WORKBOOK.name, WORKBOOK.read_bytes()).body.decode()
        assert b"<svg" in teacher.get(f"{classroom}/project/").body
        assert b"/api/v1/classes/" in teacher.get("/api/v1/schema/").body

        table = student.upload("/lab/", "long.csv", LONG_TABLE.encode()).headers["Location"]
        made = student.submit(table, title="Long", columns=[0, 1], k=2, start="plus-plus", seed=0)
        analysis = re.search(r"\d+", made.headers["Location"])[0]
        rows = student.get(f"/api/v1/analyses/{analysis}/clusters.csv").body.decode().splitlines()[1:]
        assert [row[-1] for row in rows] in (["1", "2"] * 2000, ["2", "1"] * 2000)
        workbook = ZipFile(io.BytesIO(student.get(f"/api/v1/analyses/{analysis}/clusters.xlsx").body))
        assert "身長" in workbook.read("xl/sharedStrings.xml").decode()


def test_an_exported_lesson_comes_back_with_japanese_emphasis_and_formulas(school, tmp_path):
    succeed(school.folder, "export_lesson", "centroid", tmp_path, **school.database)
    prose = tmp_path / "ja.md"
    prose.write_text(f"{prose.read_text('utf-8')}\n{RICH_TEXT}\n", "utf-8")
    succeed(school.folder, "import_lesson", tmp_path, **school.database)
    assert '<strong>「重心」</strong>は <span class=""><math' in school.call("japanese_wording")
