"""The program's icon, from the same drawing as the window's."""

import sys
from pathlib import Path

from minemates_client.ui.kit.drawing import art


def write_icon(folder: Path) -> Path:
    """Pillow puts every size that the format takes in the one file."""
    path = folder / ("icon.icns" if sys.platform == "darwin" else "icon.ico")
    art.scaled(256, art.logo).save(path)
    return path
