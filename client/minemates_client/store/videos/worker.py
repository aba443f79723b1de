"""The child: a format's suffix and a file's bytes on standard input, and a Video on standard output."""

import sys
from typing import Any

import ms_toollib
import msgspec

from minemates_shared.formats.games.videos import Click, Video, VideoFormat
from minemates_shared.process.memory import limit_memory

MOST_MEMORY = 512 * 2**20
# The library's own annotations lack half of what it offers.
_PARSERS: dict[VideoFormat, Any] = {
    VideoFormat.AVF: ms_toollib.AvfVideo,
    VideoFormat.RMV: ms_toollib.RmvVideo,
    VideoFormat.MVF: ms_toollib.MvfVideo,
    VideoFormat.EVF: ms_toollib.EvfVideo,
}


def parse(data: bytes, format: VideoFormat) -> Video:
    video = _PARSERS[format](raw_data=data)
    video.parse()
    board = video.board
    mines = [y * video.column + x for y in range(video.row) for x, cell in enumerate(board[y]) if cell == -1]
    clicks = []
    for timed in video.events:
        if timed.event.is_mouse() and (mouse := timed.event.unwrap_mouse()).mouse != "mv":
            clicks.append(Click(round(1000 * timed.time), mouse.mouse, mouse.x, mouse.y))
    return Video(
        video.column,
        video.row,
        mines,
        video.pix_size,
        clicks,
        video.rtime_ms,
        video.is_completed,
        video.player_identifier,
        video.start_time // 10**6,
    )


def main() -> None:
    limit_memory(MOST_MEMORY)
    suffix, _, data = sys.stdin.buffer.read().partition(b"\n")
    sys.stdout.buffer.write(msgspec.msgpack.encode(parse(data, VideoFormat(suffix.decode()))))


if __name__ == "__main__":
    main()
