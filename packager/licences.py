"""Gathers the licence of everything that went into the package."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_STATED_IN_THE_README = {"ms_toollib": "MIT"}
_INTRODUCTION = """Minemates includes the programs below, unchanged, each under its own licence.
To use another version of one, build the game again from its source with `python3 run.py package`.
"""


def write_licences(contents: Path, target: Path) -> None:
    """`contents` lists the files that PyInstaller took."""
    files = {Path(name).resolve() for name in json.loads(contents.read_text())}
    texts = {f"Python {sys.version.split()[0]}": _pythons()}
    for library in sorted(metadata.distributions(), key=lambda library: library.name.lower()):
        own = {Path(str(file.locate())).resolve() for file in library.files or ()}
        if library.name.lower() == "pyinstaller" or own & files:  # its launcher starts the game
            texts[f"{library.name} {library.version}"] = _licence_of(library)
            files -= own
    texts |= dict(_debians(files))
    parts = (f"{'=' * 78}\n{name}\n{'=' * 78}\n\n{text.strip()}\n" for name, text in texts.items())
    target.write_text("\n".join([_INTRODUCTION, *parts]), encoding="utf-8")


def _licence_of(library: metadata.Distribution) -> str:
    paths = [
        file for file in library.files or () if ".dist-info" in file.parts[0] and _LICENCE.search(str(file))
    ]
    if paths:
        return "\n\n".join(_read(Path(str(path.locate()))) for path in paths)
    about = library.metadata
    named = [line for line in about.get_all("Classifier", []) if line.startswith("License")]
    stated = about.get("License-Expression") or about.get("License") or "\n".join(named)
    if not (stated := stated or _STATED_IN_THE_README.get(library.name)):
        raise SystemExit(f"{library.name} states no licence, so it can't be handed on.")
    origin = [
        f"Author: {about.get('Author') or about.get('Author-email')}",
        *about.get_all("Project-URL", []),
    ]
    return "\n".join([f"Its package has no licence file. It states: {stated}", *origin, *_parts_of(library)])


def _parts_of(library: metadata.Distribution) -> Iterator[str]:
    """What was compiled into it, from its bill of materials."""
    for file in library.files or ():
        if file.name.endswith(".cyclonedx.json"):
            for part in json.loads(file.read_text(encoding="utf-8")).get("components", []):
                licences = ", ".join(each.get("expression", "") for each in part.get("licenses", []))
                yield f"Includes {part['name']} {part['version']}: {licences or 'no licence stated'}"


def _pythons() -> str:
    """On Windows it also holds those of the libraries that come with Python."""
    for folder in (sys.base_prefix, sysconfig.get_path("stdlib")):
        for path in sorted(Path(folder).glob("LICENSE*.txt")):
            return _read(path)
    raise SystemExit(f"This Python has no LICENSE.txt in {sys.base_prefix}. Build with another one.")


def _debians(files: set[Path]) -> Iterator[tuple[str, str]]:
    """For the system's libraries that Python uses, such as OpenSSL, where dpkg can say whose they are."""
    patterns = [f"*/{path.name}" for path in files if ".so." in path.name]
    if not (patterns and shutil.which("dpkg-query")):
        return
    owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
    for package in sorted({line.partition(":")[0] for line in owners.splitlines()}):
        if (path := Path("/usr/share/doc", package, "copyright")).exists():
            yield package, _read(path)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
