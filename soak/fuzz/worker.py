"""`python -m soak.fuzz.worker TARGET FILE` runs one input again. A folder for FILE starts a search."""

import logging
import os
import resource
import sys
import tempfile

import atheris

# libFuzzer looks at the memory once a second, which a single large allocation would outrun.
_HARD_CAP = 2 * 2**30


def main() -> None:
    with atheris.instrument_imports(include=["minemates_shared", "minemates_client", "minemates_server"]):
        from soak.fuzz.targets import TARGETS
    logging.disable()
    # The targets overwrite the files in this folder, so it is never the player's own.
    os.environ["MINEMATES_HOME"] = tempfile.mkdtemp(prefix="minemates-fuzz-")
    resource.setrlimit(resource.RLIMIT_DATA, (_HARD_CAP, _HARD_CAP))
    atheris.Setup([sys.argv[0], *sys.argv[2:]], TARGETS[sys.argv[1]].run)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
