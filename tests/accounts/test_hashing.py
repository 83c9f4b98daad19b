import pytest
from django.contrib.auth.hashers import check_password, make_password

PASSWORD = "梅-kettle-42"
# Made by Django's own Argon2 hasher, which is another implementation.
THEIRS = (
    "argon2$argon2id$v=19$m=19456,t=2,p=1$YTk4WXd3cE82QXhLb291VWp1U00zdw$5bre51pJkT0Z5eHYm6FIJafX4uLYqyZaQW13eUthxNI"
)


@pytest.fixture(autouse=True)
def _real_hasher(settings):
    settings.PASSWORD_HASHERS = ["lessons.accounts.hashers.Argon2Hasher"]


def test_a_hash_is_salted_argon2id_at_owasps_minimum():
    first, second = make_password(PASSWORD), make_password(PASSWORD)
    assert first.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")
    assert first != second
    assert [check_password(typed, first) for typed in (PASSWORD, PASSWORD + " ", "")] == [True, False, False]


def test_djangos_own_hashes_are_read_and_kept():
    rehashed = []
    assert check_password(PASSWORD, THEIRS, setter=rehashed.append)
    assert not rehashed
