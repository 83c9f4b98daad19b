import tempfile
import time
from pathlib import Path

from tests.server import succeed


def commands(stage):
    figures, spare = {}, stage.new_database()
    with tempfile.TemporaryDirectory() as scratch:
        served, restored, backup, lesson = stage.server.folder, *(Path(scratch, name) for name in "abc")
        for folder, *words in (
            (served, "backup", backup),
            (restored, "restore", backup),
            (restored, "load_lessons"),
            (restored, "export_lesson", "centroid", lesson),
            (restored, "import_lesson", lesson),
        ):
            began = time.perf_counter()
            succeed(folder, *words, **(stage.server.extra if folder == served else spare))
            figures[words[0]] = {"seconds": round(time.perf_counter() - began, 1)}
    return figures
