"""Stores a sample of this release's data: `uv run python -m tests.site.make_sample`. Never remake a released one."""

import json
import tempfile
from importlib.metadata import version
from pathlib import Path

from tests.server import call, succeed
from tests.site.school import found_school

stem = Path(__file__).with_name("samples") / version("kmeans-classroom")
with tempfile.TemporaryDirectory() as scratch:
    school = found_school(Path(scratch, "data"), {})
    pages = call(school.folder, "tests.site.sample_records.furnish_further")
    succeed(school.folder, "backup", f"{stem}.zip")
    facts = {"demo": school.demo, "pages": pages, "rows": school.call("count_rows")}
    with school.server() as server:
        facts["records"] = school.records(server)
Path(f"{stem}.json").write_text(json.dumps(facts, indent=2) + "\n")
