"""A language is added by translation files alone."""

import os
import shutil

import polib
import pytest
from django.conf import settings

from tests import server
from tests.server import Browser, Server, make_demo, succeed


@pytest.mark.skipif(bool(os.environ.get("DATABASE_URL")), reason="Once is enough.")
@pytest.mark.thorough
def test_french(tmp_path, new_folder, monkeypatch):
    folder, product = new_folder(), tmp_path / "product"
    demo = make_demo(folder, 1)
    for name in ("kmeans_site", "templates", "static", "seeds"):
        shutil.copytree(settings.ASSETS_DIR / name, product / name)
    monkeypatch.setattr(server, "MANAGE", shutil.copy(server.MANAGE, product))

    catalogue, messages = polib.POFile(), product / "kmeans_site/locale/fr/LC_MESSAGES"
    catalogue.metadata["Content-Type"] = "text/plain; charset=UTF-8"
    catalogue.append(polib.POEntry(msgid="Squared error", msgstr="Erreur quadratique"))
    messages.mkdir(parents=True)
    catalogue.save(messages / "django.po")
    catalogue.save_as_mofile(messages / "django.mo")
    (product / "seeds/centroid/fr.md").write_text("<!-- title -->\nUn point pour la foule\n", "utf-8")

    succeed(folder, "makemigrations", "--check", "--dry-run")
    with Server(folder, "--workers", "1") as running:
        student = Browser(running.port).sign_in(demo["simulated"][0], demo["password"]).start_lesson()
        assert "français" in student.get("/").body.decode()
        student.submit("/language/", language="fr")
        page = student.get(f"/attempts/{student.attempt['id']}/steps/one-group/").body.decode()
        assert all(
            text in page for text in ('<html lang="fr">', "Erreur quadratique", "Un point pour", "representative point")
        )
        admin = Browser(running.port).sign_in(demo["admin"], demo["password"])
        admin.submit("/language/", language="fr")
        assert 'name="fr:title"' in admin.get("/admin/content/lesson/1/change/").body.decode()
