"""Lets a child process bound its own memory, before it runs code that can't be trusted with bad input."""

import struct
import sys
from contextlib import suppress

_EXTENDED_LIMITS = 9  # JobObjectExtendedLimitInformation
_LIMIT_PROCESS_MEMORY = 0x100
_NO_CRASH_DIALOG = 0x2


def limit_memory(most: int) -> None:
    """An allocation past `most` bytes fails. A crash then leaves no core file and shows no dialog.

    macOS enforces no such limit, so there the parent's time limit is the only one.
    """
    if sys.platform == "win32":
        import ctypes

        kernel = ctypes.windll.kernel32
        kernel.SetErrorMode(_NO_CRASH_DIALOG)
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        # Two times, the flags, five limits that stay unset, six counters, the limit, and three more sizes.
        limits = struct.pack("2qI2NIN2I6Q4N", 0, 0, _LIMIT_PROCESS_MEMORY, *[0] * 12, most, 0, 0, 0)
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, len(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1))  # -1 is this process
    else:
        import resource

        for kind, limit in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, most)):
            with suppress(ValueError, OSError):  # a lower limit is in force, or the system has none
                resource.setrlimit(kind, (limit, limit))
