import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest

from soak.isolation import run_isolated, why_not
from tests.needs import need, unavailable

_why_not = cache(why_not)


@dataclass(frozen=True)
class Certificate:
    cert: Path
    key: Path


@pytest.fixture
def certificate(tmp_path):
    """For 127.0.0.1, and trusted by nobody until SSL_CERT_FILE names it."""
    made = Certificate(tmp_path / "cert.pem", tmp_path / "key.pem")
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=test"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", made.cert, "-keyout", made.key]
    subprocess.run([need("openssl"), *request.split(), *files], check=True, capture_output=True)
    return made


@pytest.fixture
def isolated(tmp_path):
    """Runs a coroutine function in namespaces of its own. Its traceback is in the captured output."""
    if reason := _why_not():
        unavailable(reason)

    def run(check):
        assert run_isolated(check, tmp_path, seconds=100) == 0

    return run
