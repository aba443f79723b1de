"""Starts the child, and turns whatever goes wrong in it into a refusal that names the format."""

import subprocess
from importlib.util import find_spec
from tempfile import TemporaryDirectory

import msgspec

from minemates_client.store.folders import cause_of
from minemates_shared.errors import FormatError
from minemates_shared.formats.games.videos import MAX_VIDEO_BYTES, Video, VideoFormat, unreadable
from minemates_shared.process.children import child_command, creation_flags
from minemates_shared.words import phrase

MOST_SECONDS = 20.0


def parse_video(data: bytes, format: VideoFormat) -> Video:
    if find_spec("ms_toollib") is None:
        raise FormatError(
            phrase(
                "This is a {format} replay. Reading one needs ms-toollib, which is not available on this "
                "computer. Convert it to .mines on another one.",
                format=format.program,
            )
        )
    if len(data) > MAX_VIDEO_BYTES:
        most = MAX_VIDEO_BYTES // 2**20
        raise FormatError(
            phrase(
                "This {format} replay is too large: the limit is {most} MB.", format=format.program, most=most
            )
        )
    try:
        return msgspec.msgpack.decode(_run_worker(f"{format}\n".encode() + data), type=Video)
    except (subprocess.SubprocessError, msgspec.MsgspecError):
        raise FormatError(unreadable(format)) from None
    except OSError as error:
        raise FormatError(
            phrase(
                "Can't start the reader of {format} replays: {cause}.",
                format=format.program,
                cause=cause_of(error),
            )
        ) from None


def _run_worker(request: bytes) -> bytes:
    # When the library aborts, it leaves a crash.log in its working folder.
    with TemporaryDirectory(prefix="minemates-", ignore_cleanup_errors=True) as folder:
        return subprocess.run(
            child_command("minemates_client.store.videos.worker"),
            input=request,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            timeout=MOST_SECONDS,
            check=True,
            creationflags=creation_flags(),
        ).stdout
