import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the player's own files and from the network."""
    for name in [name for name in os.environ if name.startswith("MINEMATES_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("MINEMATES_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("MINEMATES_DISCOVERY", "off")
    return tmp_path / "home"
