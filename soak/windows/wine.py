"""A Windows of the check's own: Wine, Windows Python, and a copy of the project with its libraries."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.markers import default_environment
from packaging.requirements import Requirement

from soak.isolation import ROOT

CACHE = ROOT / ".windows_cache"
PREFIX, WHEELS = CACHE / "prefix", CACHE / "wheels"
PYTHON = PREFIX / "drive_c" / "python" / "python.exe"
# No one code page has all of these letters.
GAME = PREFIX / "drive_c" / "José 扫雷"
GAME_PYTHON = GAME / ".venv" / "Scripts" / "python.exe"
_VERSION = "3.11"
_AS_WINDOWS = {"sys_platform": "win32", "os_name": "nt", "platform_machine": "AMD64"}
# pip follows a library's own markers for the system that it runs on, and so misses these.
_ONLY_ON_WINDOWS = ("colorama", "pefile", "pywin32-ctypes", "tzdata")
_FOR_BUILDING = ("hatchling", "editables", "pyinstaller")


def wine(*command: object) -> list[str]:
    found = shutil.which("wine64", path="/usr/lib/wine") or shutil.which("wine")
    if found is None:
        raise SystemExit(
            "This check needs Wine. On Debian or Ubuntu: sudo apt-get install wine wine64 binutils"
        )
    return [found, *map(str, command)]


def variables() -> dict[str, str]:
    return {
        "WINEPREFIX": str(PREFIX),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",  # no downloads, and no desktop entries
        "LANG": "C.UTF-8",
        "PYTHONPATH": "",
        "PYTHONDONTWRITEBYTECODE": "",
        "CI": "",  # some tests need what only Linux has
        "MINEMATES_DISCOVERY": "off",
        "MINEMATES_HOST": "127.0.0.1",
        "MINEMATES_HOME": r"C:\home",
        "PIP_CONFIG_FILE": "nul",
        "PIP_NO_INDEX": "1",
        "PIP_NO_COMPILE": "0",  # pip reads this backwards
        "PIP_FIND_LINKS": "file:///" + windows_path(WHEELS).replace("\\", "/").replace(" ", "%20"),
    }


def windows_path(path: Path) -> str:
    drive = PREFIX / "drive_c"
    name = f"C:/{path.relative_to(drive)}" if path.is_relative_to(drive) else f"Z:{path}"
    return name.replace("/", "\\")


def run_in_wine(*command: object) -> int:
    """Python wants pipes for its streams. Wine's helpers keep them open, so nothing waits for their end."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    with subprocess.Popen(["grep", "--line-buffered", "-av", "^ALSA"], stdin=subprocess.PIPE) as printer:
        status = subprocess.call(
            wine(*command),
            cwd=GAME,
            env=kept | variables(),
            stdin=subprocess.DEVNULL,
            stdout=printer.stdin,
            stderr=printer.stdin,
        )
        try:
            printer.communicate(timeout=1)
        except subprocess.TimeoutExpired:
            printer.terminate()
    return status


def fetch() -> None:
    """All that needs the internet. Wine itself never gets a network."""
    wine()
    PYTHON.parents[1].mkdir(parents=True, exist_ok=True)
    if not PYTHON.exists():
        _fetch_python()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = map(Requirement, project["dependencies"] + project["optional-dependencies"]["dev"])
    windows = {**default_environment(), **_AS_WINDOWS}
    names = [
        f"{each.name}{each.specifier}" for each in wanted if not each.marker or each.marker.evaluate(windows)
    ]
    download = [sys.executable, "-m", "pip", "download", "-qq", "--only-binary=:all:", f"--dest={WHEELS}"]
    download += ["--platform=win_amd64", f"--python-version={_VERSION}", "--constraint=constraints.txt"]
    if subprocess.call([*download, *names, *_ONLY_ON_WINDOWS, *_FOR_BUILDING], cwd=ROOT):
        raise SystemExit("The libraries for Windows could not be downloaded.")


def copy_project() -> None:
    """As it is now, with what is not yet committed. The copy's .venv is kept."""
    GAME.mkdir(exist_ok=True)
    for old in set(GAME.iterdir()) - {GAME / ".venv"}:
        shutil.rmtree(old) if old.is_dir() else old.unlink()
    skipped = shutil.ignore_patterns(".git", ".venv*", ".*_cache", "__pycache__", "dist", "node_modules")
    shutil.copytree(ROOT, GAME, ignore=skipped, dirs_exist_ok=True)


def boot() -> None:
    """Keeps Wine's server up until the check's namespace ends."""
    server = shutil.which("wineserver", path=f"/usr/lib/wine:{os.environ['PATH']}")
    subprocess.run([server or "wineserver", "--persistent"], env=os.environ | variables(), check=True)
    quiet = {"env": os.environ | variables(), "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    for command in (["wineboot", "--init"], ["winecfg", "-v", "win10"]):
        subprocess.run(wine(*command), check=True, **quiet)
    _add_random_source()


def _add_random_source() -> None:
    """Libraries in Rust need one function that Wine 8 lacks. This DLL passes it on to its older name."""
    library, exports = PREFIX / "drive_c/windows/system32/bcryptprimitives.dll", CACHE / "exports.def"
    if not library.exists():
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        subprocess.run(["ld", "-m", "i386pep", "--shared", "--entry=0", "-o", library, exports], check=True)


def _fetch_python() -> None:
    if given := os.environ.get("WINDOWS_PYTHON"):
        shutil.copytree(given, PYTHON.parent)
    elif shutil.which("micromamba"):
        create = ["micromamba", "create", "--quiet", "--yes", "--platform=win-64", "--channel=conda-forge"]
        subprocess.run([*create, f"--prefix={PYTHON.parent}", f"python={_VERSION}"], check=True)
    else:
        raise SystemExit(
            f"This check needs Python {_VERSION} for 64-bit Windows. Install micromamba, which fetches it, "
            "or set WINDOWS_PYTHON to a folder that holds one."
        )
