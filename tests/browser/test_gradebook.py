from playwright.sync_api import expect

from lessons.classes.assigning import set_override
from tests.cast import import_rows


def test_any_column_sorts_and_names_stay_in_view(visit, teacher, classroom, assignment):
    import_rows(classroom, "ID,Name,Section 10,Aoi,B 2,Ren,A 1,Yui,C 3,Kai,C")
    for name, score in (("Aoi", 0.09), ("Ren", 1), ("Yui", 0.595)):
        set_override(
            assignment=assignment, member=classroom.members.get(name=name), score=score, reason="Oral", by=teacher
        )
    page = visit(teacher, f"/classes/{classroom.pk}/grades/", phone=True)
    names = page.locator("tbody th")
    for column, order in [
        ("Name", "Aoi Kai Ren Yui"),
        ("Score", "Aoi Yui Ren Kai"),
        ("Score", "Ren Yui Aoi Kai"),
    ]:
        page.get_by_role("button", name=column, exact=True).press("Enter")
        expect(names).to_have_text(order.split())
    before = names.first.bounding_box()["x"]
    assert page.locator(".gradebook").evaluate("table => { table.scrollLeft = 1000; return table.scrollLeft }") > 0
    assert names.first.bounding_box()["x"] == before


def test_a_paste_takes_the_place_of_a_chosen_file(visit, teacher, classroom):
    page = visit(teacher, f"/classes/{classroom.pk}/roster/", phone=True)
    page.set_input_files("#file", {"name": "a.csv", "mimeType": "text/csv", "buffer": b"ID,Name\n1,Aoi"})
    expect(page.locator("#preview tbody")).to_contain_text("Aoi")
    page.fill("#pasted", "ID,Name\n2,Ren")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#preview tbody")).to_contain_text("Ren")
    expect(page.get_by_text("Columns used")).to_be_in_viewport()
