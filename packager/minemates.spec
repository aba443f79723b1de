# PyInstaller's recipe. It runs this file with Analysis, EXE and the rest already defined.

import json
import sys
from pathlib import Path

from minemates_shared import __version__
from packager import contents
from packager.icon import write_icon

work = Path(workpath)
icon = write_icon(work)
found = Analysis(
    [str(Path(SPECPATH, "start.py"))],
    pathex=[str(package.parent) for package in contents.PACKAGES],
    hiddenimports=contents.modules(),
    datas=contents.data_files(),
    excludes=contents.LEFT_OUT,
)
binaries = [entry for entry in found.binaries if not contents.belongs_to_the_system(entry[0])]
files = [source for _, source, _ in (*found.pure, *binaries) if source]
(work / "contents.json").write_text(json.dumps(files))

program = EXE(
    PYZ(found.pure),
    found.scripts,
    exclude_binaries=True,
    name="Minemates",
    icon=None if sys.platform == "linux" else str(icon),
    console=False,
    upx=False,
    argv_emulation=sys.platform == "darwin",  # Finder sends the file to open as an event
)
# A folder, and not one file, which would unpack itself at each start.
folder = COLLECT(program, binaries, found.datas, name="Minemates", upx=False)
if sys.platform == "darwin":
    game_file = {"CFBundleTypeName": "Minemates game", "CFBundleTypeExtensions": ["mines"]}
    BUNDLE(
        folder,
        name="Minemates.app",
        icon=str(icon),
        bundle_identifier="minemates.game",
        version=__version__,
        info_plist={
            "NSHighResolutionCapable": True,
            "NSLocalNetworkUsageDescription": "Minemates finds and joins games on your network.",
            "CFBundleDocumentTypes": [game_file | {"CFBundleTypeRole": "Viewer"}],
        },
    )
