"""Builds the game with PyInstaller, and puts it in one archive with its licences."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import click
import PyInstaller.__main__

from minemates_shared import __version__
from packager.licences import write_licences

HERE = Path(__file__).parent
BUILD, DIST = HERE.parent / ".package_cache", HERE.parent / "dist"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


@click.command()
def main() -> None:
    """Build a game for this platform that needs no Python, in dist/."""
    if SYSTEM == "linux" and not shutil.which("objdump"):
        raise SystemExit("PyInstaller needs objdump. On Debian or Ubuntu: sudo apt-get install binutils")
    click.echo("Building the game. This takes a minute or two.", err=True)
    folder, built = DIST / "Minemates", BUILD / "built"
    for old in (BUILD, folder):
        if old.exists():
            shutil.rmtree(old)
    # A Python from conda keeps its DLLs here, where PyInstaller doesn't look from a venv.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.base_prefix, "Library", "bin")), os.environ["PATH"]])
    places = [f"--workpath={BUILD}", f"--distpath={built}"]
    PyInstaller.__main__.run([str(HERE / "minemates.spec"), "--noconfirm", "--log-level=ERROR", *places])
    _check_that_it_starts(built / "Minemates" / "Minemates")
    DIST.mkdir(exist_ok=True)
    if SYSTEM == "macos":
        folder.mkdir()
        shutil.move(built / "Minemates.app", folder)
    else:
        shutil.move(built / "Minemates", folder)
    write_licences(BUILD / "minemates" / "contents.json", folder / "Licences.txt")
    shutil.copy(HERE / "Read me.txt", folder)
    click.echo(Path(_archive(folder)).relative_to(HERE.parent))  # a pipe may not take every folder name


def _check_that_it_starts(program: Path) -> None:
    """PyInstaller leaves out a system library that it can't find, and carries on."""
    alone = {name: value for name, value in os.environ.items() if name != "PATH"}
    try:
        subprocess.run(
            [program, "server", "--version"], env=alone, capture_output=True, timeout=120, check=True
        )
    except subprocess.SubprocessError as error:
        details = (getattr(error, "stderr", None) or b"").decode(errors="replace")
        raise SystemExit(f"The game was built, but it does not start.\n{details}") from None


def _archive(folder: Path) -> str:
    name = str(DIST / f"Minemates-{__version__}-{SYSTEM}-{platform.machine().lower()}")
    if SYSTEM == "macos":  # Python's zip would lose the links inside the app, and so its signature
        subprocess.run(["ditto", "-c", "-k", "--keepParent", folder, f"{name}.zip"], check=True)
        return f"{name}.zip"
    return shutil.make_archive(name, "zip" if SYSTEM == "windows" else "gztar", DIST, folder.name)


if __name__ == "__main__":
    main(prog_name="run.py package")
