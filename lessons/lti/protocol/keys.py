"""This site's own key."""

from functools import lru_cache
from typing import Any

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from pylti1p3.registration import Registration

from lessons.lti.models import Key, Platform


def public_pem() -> str:
    public: rsa.RSAPublicKey = _private_key().public_key()
    return public.public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo).decode()


def key_set() -> dict[str, Any]:
    return {"keys": [Registration.get_jwk(public_pem())]}


def _private_key() -> Any:
    return _parsed(Key.objects.get_or_create(pk=1, defaults={"private_pem": _new_pem})[0].private_pem)


def _new_pem() -> str:
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    return rsa.generate_private_key(65537, 2048).private_bytes(*form).decode()


@lru_cache(maxsize=1)
def _parsed(pem: str) -> Any:
    return serialization.load_pem_private_key(pem.encode(), None)


def registration(platform: Platform) -> Registration:
    tool = Registration().set_issuer(platform.issuer).set_client_id(platform.client_id)
    tool.set_auth_token_url(platform.token_url)
    return tool.set_tool_private_key(_private_key()).set_tool_public_key(public_pem())
