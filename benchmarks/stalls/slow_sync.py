"""Makes each sync of a process really wait, in the C library's place."""

import shutil
import subprocess
import sys
from pathlib import Path

SYNC_MS = 250
_SOURCE = f"""
#include <fcntl.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static int slowly(long call, int file) {{
    int tally = open(getenv("SYNC_TALLY"), O_WRONLY | O_APPEND);
    write(tally, ".", 1);
    close(tally);
    usleep({SYNC_MS} * 1000);
    return syscall(call, file);
}}

int fsync(int file) {{ return slowly(SYS_fsync, file); }}
int fdatasync(int file) {{ return slowly(SYS_fdatasync, file); }}
"""


class SlowSync:
    """`environment` is empty without Linux and a C compiler, and then no sync is slowed."""

    def __init__(self, folder: Path) -> None:
        self._tally = folder / "syncs"
        self._tally.touch()
        self.environment: dict[str, str] = {}
        if sys.platform.startswith("linux") and (compiler := shutil.which("cc")):
            library = str(folder / "slow_sync.so")
            command = [compiler, "-shared", "-fPIC", "-w", "-x", "c", "-o", library, "-"]
            subprocess.run(command, input=_SOURCE, text=True, check=True)
            self.environment = {"LD_PRELOAD": library, "SYNC_TALLY": str(self._tally)}

    def count(self) -> int:
        return self._tally.stat().st_size
