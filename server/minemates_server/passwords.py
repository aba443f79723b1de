"""Tokens and passwords are kept only as hashes."""

import hashlib
import hmac
import secrets

_ROUNDS = 100_000
_SALT_BYTES = 16


def hash_token(token: bytes) -> bytes:
    """A token is random and long, so a fast hash is enough."""
    return hashlib.sha256(token).digest()


def hash_password(password: str, salt: bytes | None = None) -> bytes:
    """Slow on purpose: keep it off the event loop. No password hashes to no bytes."""
    if not password:
        return b""
    salt = salt or secrets.token_bytes(_SALT_BYTES)
    return salt + hashlib.pbkdf2_hmac("sha256", password.encode(), salt, _ROUNDS)


def password_matches(password: str, stored: bytes) -> bool:
    return hmac.compare_digest(hash_password(password, stored[:_SALT_BYTES]), stored)
