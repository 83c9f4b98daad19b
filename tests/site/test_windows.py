"""What Windows does differently, imitated so that every system tests it."""

import hashlib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from django.contrib.staticfiles import storage as django_storage
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.utils import get_files, matches_patterns
from django.core.files.storage import FileSystemStorage

from kmeans_site.serving.static_files import UNUSED, Storage
from tests.server import Server, call, environment, is_listening, succeed

IMPORT = re.compile(r'^(?:import|export) (?:[^";]* from )?"([^"]+)"', re.MULTILINE)
# As on Windows, this notes the signal and does not wake a thread that is waiting.
SERVE_UNTIL_ENTER = """import _thread, os, threading
from kmeans_site.cli import main
threading.Thread(target=lambda: (os.read(0, 1), _thread.interrupt_main()), daemon=True).start()
main()"""


def missing_imports(folder):
    imports = [
        script.parent / name
        for script in folder.glob("js/**/*.js")
        for name in IMPORT.findall(script.read_text("utf-8"))
    ]
    assert imports
    return [path.name for path in imports if not path.exists()]


@pytest.mark.parametrize("separator", "/\\")
def test_every_import_names_a_collected_file(separator, settings, tmp_path, monkeypatch):
    def matches(path, patterns):
        return matches_patterns(path.replace(os.sep, separator), patterns)

    monkeypatch.setattr(django_storage, "matches_patterns", matches)
    source, collected = FileSystemStorage(settings.ASSETS_DIR / "static"), Storage(tmp_path)
    scripts = {name: (source, name) for name in get_files(source, UNUSED, "js")}
    for name in scripts:
        with source.open(name) as file:
            collected.save(name, file)
    list(collected.post_process(scripts))
    assert missing_imports(tmp_path) == []


def test_scripts_that_the_first_release_collected_wrongly_are_collected_again(new_folder):
    folder = new_folder()
    [script] = folder.glob("static/js/site.*.js")
    script.write_text('import "./dom.js";')
    sources = {name: storage.path(name) for finder in get_finders() for name, storage in finder.list(UNUSED)}
    stamped = b"".join(name.encode() + Path(path).read_bytes() for name, path in sorted(sources.items()))
    (folder / "static.sha256").write_text(hashlib.sha256(stamped).hexdigest())
    assert missing_imports(folder / "static") == ["dom.js"]
    left_over = folder / "static/left-over.css"
    left_over.touch()

    call(folder, "kmeans_site.serving.static_files.collect_if_changed")
    assert missing_imports(folder / "static") == []
    assert not left_over.exists(), "On Windows, collecting works only in an empty folder."


def test_a_command_can_print_a_path_that_the_code_page_lacks(tmp_path):
    printed = succeed(tmp_path / "data", "export_lesson", "centroid", tmp_path / "重心", PYTHONIOENCODING="cp1252")
    assert printed.endswith("\\u91cd\\u5fc3.\n")


class ServerOnATerminal(Server):
    def launch(self):
        command = [sys.executable, "-c", SERVE_UNTIL_ENTER, "serve", "--port", str(self.port), *self.options]
        with self.log.open("a") as log:
            streams = {"stdin": subprocess.PIPE, "stdout": log, "stderr": log}
            variables = environment(self.folder, **self.extra)
            self.process = subprocess.Popen(command, env=variables, start_new_session=True, **streams)


def test_ctrl_c_stops_the_server_though_it_wakes_no_thread(new_folder):
    with ServerOnATerminal(new_folder(), "--workers", "1") as server:
        server.process.communicate(b"\n", timeout=20)
        assert (server.process.returncode, is_listening(server.port)) == (0, False)


@pytest.mark.skipif(sys.platform == "win32", reason="There, Ctrl+C would reach the tests too.")
@pytest.mark.thorough
def test_ctrl_c_reaches_the_labs_process_too_and_prints_no_traceback(school):
    with ServerOnATerminal(school.folder, "--workers", "1", **school.database) as server:
        student = school.sign_in(server, school.demo["student"])
        assert student.upload("/lab/", "long.csv", b"x,y\n" + b"1.5,2.5\n" * 5000).status == 302
        os.killpg(server.process.pid, signal.SIGINT)
        server.process.communicate(timeout=20)
    assert not re.search("Traceback|leaked", server.log.read_text())
