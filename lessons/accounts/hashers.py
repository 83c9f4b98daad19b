import threading

from django.contrib.auth.hashers import BasePasswordHasher
from nacl.exceptions import InvalidkeyError
from nacl.pwhash import argon2id

# OWASP's minimum, so that a whole class can sign in as the bell rings.
MEMORY_KIB, PASSES = 19 * 1024, 2
# That class must not take the memory for all of its hashes at once.
_one_at_a_time = threading.Lock()


class Argon2Hasher(BasePasswordHasher):
    """Django's Argon2id format, by libsodium, which is faster than argon2-cffi and gives its memory back."""

    algorithm = "argon2"

    def encode(self, password: str, salt: str) -> str:
        """libsodium draws a salt of its own."""
        with _one_at_a_time:
            return self.algorithm + argon2id.str(password.encode(), PASSES, MEMORY_KIB * 1024).decode()

    def verify(self, password: str, encoded: str) -> bool:
        try:
            with _one_at_a_time:
                return argon2id.verify(encoded.removeprefix(self.algorithm).encode(), password.encode())
        except InvalidkeyError:
            return False

    def must_update(self, encoded: str) -> bool:
        return f"$m={MEMORY_KIB},t={PASSES},p=1$" not in encoded

    def harden_runtime(self, password: str, encoded: str) -> None:
        """As in Django's own hasher: Argon2's cost cannot be topped up."""
