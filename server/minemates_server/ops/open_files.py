"""The system's limit on open files, of which each connection takes one."""

import sys
from contextlib import suppress


def allow_open_files(needed: int) -> int:
    """Raises this process's limit as far as it may. Returns how many of those files it can open."""
    if sys.platform == "win32":
        return needed
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= needed:
        return needed
    with suppress(ValueError, OSError):
        wanted = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
