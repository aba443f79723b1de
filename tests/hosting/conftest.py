import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.needs import need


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
