from zipfile import ZipFile

import pytest
from django.core.management import CommandError

from kmeans_site.storage.backups.archive import back_up


def test_a_backup_never_replaces_another_kind_of_zip_file(db, tmp_path):
    with ZipFile(workbook := tmp_path / "grades.xlsx", "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    with pytest.raises(CommandError, match="is not a backup"):
        back_up(workbook)
