"""Plays the sounds. Where there is no audio it stays silent, on the terminal too."""

import io
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from minemates_client.background import Background
from minemates_client.preferences import Preferences
from minemates_client.synthesis import Sound, wav_of

_SHORTEST_GAP_S = 0.04


class Sounds:
    def __init__(self, preferences: Preferences, background: Background) -> None:
        self._preferences = preferences
        self._sources: dict[Sound, Any] = {}
        self._played: dict[Sound, float] = {}
        background.compute(_prepare, self._load, lambda error: None)

    def play(self, sound: Sound) -> None:
        now = time.perf_counter()
        if (
            sound in self._sources
            and self._preferences.volume
            and now - self._played.get(sound, 0) > _SHORTEST_GAP_S
        ):
            self._played[sound] = now
            try:
                player = self._sources[sound].play()
                player.volume = (self._preferences.volume / 100) ** 2  # as the ear hears it
            except Exception:  # each driver has its own errors for a device that was unplugged
                self._sources.clear()

    def _load(self, waves: dict[Sound, bytes]) -> None:
        if not waves:
            return
        media: Any = import_module("pyglet.media")
        with _quiet_terminal():
            driver = media.get_audio_driver()
        if driver is not None and "Silent" not in type(driver).__name__:
            decoder = import_module("pyglet.media.codecs.wave").WaveDecoder()
            self._sources = {
                sound: media.load("sound.wav", io.BytesIO(data), streaming=False, decoder=decoder)
                for sound, data in waves.items()
            }


def _prepare() -> dict[Sound, bytes]:
    try:
        import_module("pyglet.media")  # slow, as it looks for every codec
    except Exception:
        return {}
    return {sound: wav_of(sound) for sound in Sound}


@contextmanager
def _quiet_terminal() -> Iterator[None]:
    """ALSA reports a missing device straight to the file descriptor."""
    try:
        kept = os.dup(2)
    except OSError:  # started without a console
        yield
        return
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
            yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
