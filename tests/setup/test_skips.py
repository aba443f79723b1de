import os
import subprocess
import sys
from pathlib import Path

import pytest

NEED = 'need("no-such-program", package="some-package")'


@pytest.mark.parametrize("body", [NEED, f"def test_it():\n    {NEED}"], ids=["module", "test"])
@pytest.mark.parametrize("ci", ["", "true"])
def test_a_missing_program_skips_with_its_fix_and_fails_in_ci(tmp_path, body, ci):
    (tmp_path / "test_it.py").write_text(f"from tests.needs import need\n{body}\n")
    (tmp_path / "test_other.py").write_text("def test_other(): ...\n")
    environment = os.environ | {"CI": ci, "PYTHONPATH": str(Path(__file__).parents[2])}
    command = [sys.executable, "-m", "pytest", "-p", "tests.conftest", "-rs"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (done.returncode != 0) == bool(ci)
    assert "sudo apt-get install some-package" in done.stdout
