"""The operating system's window: its events in, and a frame out whenever one is needed."""

import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from math import floor, inf
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyglet
from pyglet import gl
from pyglet.window import key, mouse

from minemates_client.play.entry import RoomEntry
from minemates_client.presentation.rect import Rect
from minemates_client.ui.app import App
from minemates_client.ui.kit.canvas import Canvas
from minemates_client.ui.kit.controls import ARROWS, Key, Mouse
from minemates_client.ui.kit.drawing import art
from minemates_client.ui.kit.drawing.theme import PALETTES
from minemates_shared.gestures import Button
from minemates_shared.match.record import Record

if TYPE_CHECKING:
    _Window = Any
else:
    _Window = pyglet.window.Window

SMALLEST = (800, 600)
_USUAL = (1120, 700)
_ROOMY = (1280, 760)  # past this, everything grows with the window
_FRAME_S = 1 / 60
# A move's answer takes less than this on a LAN, and then shares a frame with the release.
_ANSWER_S = 0.004
_REPEAT_AFTER_S, _REPEAT_S = 0.35, 0.045
_REPEATING = (*ARROWS, key.BACKSPACE, key.DELETE)
# The last two come when the terminal or the console that started the game is closed.
_QUIT_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]
_BUTTONS = {mouse.LEFT: Button.LEFT, mouse.RIGHT: Button.RIGHT, mouse.MIDDLE: Button.MIDDLE}
# pyglet numbers the top row of pixels `height` on Windows, and `height - 1` elsewhere.
_TOP_ROW = 0 if sys.platform == "win32" else 1
# On X11, Shift+Tab and the letters of a non-Latin layout arrive as their key's position.
_POSITIONS = {23: "TAB", 24: "Q", 25: "W", 27: "R", 32: "O", 33: "P", 38: "A", 39: "S", 40: "D", 41: "F"}
_POSITIONS |= {43: "H", 53: "X", 54: "C", 55: "V"}
_X11_KEYS = {
    key.user_key(code): getattr(key, name) for code, name in _POSITIONS.items() if sys.platform == "linux"
}


def layout_scale(width: int, height: int, display_scale: float) -> float:
    wanted = max(display_scale, min(width / _ROOMY[0], height / _ROOMY[1]))
    return max(floor(8 * min(wanted, width / SMALLEST[0], height / SMALLEST[1])), 4) / 8


def _make_quit_close_the_window() -> None:
    """pyglet's Cmd+Q ends the process on the spot, without asking the host or telling the guests."""
    cocoa: Any = import_module("pyglet.libs.darwin.cocoapy")
    menu = cocoa.ObjCClass("NSApplication").sharedApplication().mainMenu().itemAtIndex_(0).submenu()
    menu.itemAtIndex_(menu.numberOfItems() - 1).setAction_(cocoa.get_selector("performClose:"))


class GameWindow(_Window):  # type: ignore[misc]
    def __init__(self) -> None:
        config = gl.Config(double_buffer=True, major_version=3, minor_version=3)  # type: ignore[abstract]
        super().__init__(
            *_USUAL, caption="Minemates", resizable=True, file_drops=True, config=config, visible=False
        )
        self.frames = 0
        self.ui = Canvas(next(iter(PALETTES.values())), self)
        self._router, self._keys_down = self.ui.router, self.ui.keys_down
        self._posted: deque[Callable[[], object]] = deque()
        self._waking = False
        self._due, self._drawn_at = inf, 0.0
        self._stale = True  # the controls may no longer be those of the last frame
        self._swallow_text = False

    def run(self, first: RoomEntry | Record | None, name: str, levels_file: Path | None) -> None:
        self.app = App(self, self.ui, name, levels_file)
        try:
            self._fit_to_display()
            with self._last_resort():
                self.app.start(first)
            self.set_visible()
            self.request_frame()
            for number in _QUIT_SIGNALS:
                signal.signal(number, lambda *arguments: self.post(self.app.quit))
            if sys.platform == "darwin":
                _make_quit_close_the_window()
            # On some Macs pyglet's loop polls, as fast as the interval says.
            pyglet.app.run(_FRAME_S / 2 if sys.platform == "darwin" else None)
        finally:
            self.app.close()
            self.close()

    def stop(self) -> None:
        pyglet.app.exit()

    def dispatch_event(self, *arguments: Any) -> Any:
        with self._last_resort():
            return super().dispatch_event(*arguments)

    def post(self, function: Callable[[], object]) -> None:
        """Runs a function on the window's thread. Any thread may call this."""
        self._posted.append(function)
        if not self._waking:
            self._waking = True
            pyglet.app.platform_event_loop.post_event(self, "on_posted")

    def request_frame(self, delay: float | None = None) -> None:
        """By default, as soon as 60 frames a second allow."""
        now = time.perf_counter()
        due = max(now, self._drawn_at + _FRAME_S) if delay is None else now + delay
        self._stale = True
        if due < self._due:
            self._schedule(due)

    def draw(self, dt: float) -> None:
        if time.perf_counter() < self._due:
            self._schedule(self._due)
            return
        self._due, self._drawn_at = inf, time.perf_counter()
        with self._last_resort():
            self.render()
            self.flip()
        self.frames += 1
        if self.frames == 1:
            self.post(self._finish_starting)
        self._schedule(min(self._due, max(self.ui.next_frame, self._drawn_at + _FRAME_S)))

    def render(self) -> None:
        self._describe()
        palette, paint = self.ui.palette, self.ui.paint
        gl.glClearColor(*(part / 255 for part in palette.background))
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        paint.quads.draw(*self.get_size())

    def on_posted(self) -> None:
        self._waking = False
        for _ in range(len(self._posted)):
            with self._last_resort():
                self._posted.popleft()()
        self.request_frame()
        if sys.platform != "linux":
            pyglet.app.platform_event_loop.notify()  # or the loop would sleep through the new frame's time

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in _BUTTONS:
            self._catch_up()
            self._router.press(self._mouse(x, y, modifiers), _BUTTONS[button])
            self.request_frame(_ANSWER_S)

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in _BUTTONS:
            self._router.release(self._mouse(x, y, modifiers), _BUTTONS[button])
            self.request_frame(_ANSWER_S)

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        was_pressed = bool(self._router.pressed)
        if self._router.move(self._mouse(x, y), dragging=False) or was_pressed:
            self.request_frame()

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        self._router.move(self._mouse(x, y, modifiers), dragging=True)
        self.request_frame()

    def on_mouse_leave(self, x: float, y: float) -> None:
        if not self._router.pressed:
            self.on_mouse_motion(-10, -10, 0, 0)

    def on_mouse_scroll(self, x: float, y: float, across: float, down: float) -> None:
        self._router.scroll(self._mouse(x, y), down)
        self.request_frame()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        symbol = _X11_KEYS.get(symbol, symbol)
        self._keys_down.add(symbol)
        pyglet.clock.unschedule(self._repeat)
        handled = self._press(Key(symbol, modifiers))
        # macOS may send a key's text before its press, and sends no release for a key pressed with Cmd.
        self._swallow_text = handled and sys.platform != "darwin"
        if symbol in _REPEATING and not modifiers & key.MOD_COMMAND:
            pyglet.clock.schedule_once(self._repeat, _REPEAT_AFTER_S, Key(symbol, modifiers))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._keys_down.discard(_X11_KEYS.get(symbol, symbol))
        self._swallow_text = False
        if symbol in (key.LSHIFT, key.RSHIFT):
            self._unstick_keys()

    def on_text(self, text: str) -> None:
        self._catch_up()
        if not self._swallow_text and text not in "\r\n\t" and (focused := self._router.focused):
            focused.text(text)
            self.request_frame()

    def on_deactivate(self) -> None:
        self._keys_down.clear()
        self._unstick_keys()
        self._router.lose_focus()
        self.app.lose_focus()
        self.request_frame()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths:
            self.app.open_path(Path(paths[0]))
            self.request_frame()

    def on_resize(self, width: int, height: int) -> None:
        self.request_frame()

    def on_scale(self, scale: float, dpi: int) -> None:
        self.request_frame()

    def on_expose(self) -> None:
        self.request_frame()

    def on_close(self) -> None:
        self.app.when_free(self.app.quit)
        self.request_frame()

    @contextmanager
    def _last_resort(self) -> Iterator[None]:
        """Around everything that the loop calls. On macOS an exception would not even get out of the loop."""
        try:
            yield
        except Exception as error:
            self.app.recover_from(error)
            self.request_frame()

    def _press(self, pressed: Key) -> bool:
        if pressed.symbol == key.F11:
            self.post(self._toggle_full_screen)  # later, since X11 replaces the window whose event this is
            return True
        self._catch_up()
        handled = self._router.key(pressed) or self.app.key(pressed)
        self.request_frame(_ANSWER_S)
        return handled

    def _toggle_full_screen(self) -> None:
        self.set_fullscreen(not self.fullscreen)
        self.on_deactivate()  # the releases of keys and buttons may be lost with the old window

    def _unstick_keys(self) -> None:
        """On X11 pyglet ignores a key until it has seen its release, which Shift or a lost focus can hide."""
        getattr(self, "pressed_keys", set()).clear()

    def _repeat(self, dt: float, pressed: Key) -> None:
        if pressed.symbol in self._keys_down:
            with self._last_resort():
                self._press(pressed)
            pyglet.clock.schedule_once(self._repeat, _REPEAT_S, pressed)

    def _mouse(self, x: float, y: float, modifiers: int = 0) -> Mouse:
        px, py, scale = x + 0.5, self.height - _TOP_ROW - y + 0.5, self.ui.scale
        return Mouse(px / scale, py / scale, (px, py), modifiers)

    def _catch_up(self) -> None:
        """Input that comes before the next frame must meet the controls that the last input left."""
        if self._stale:
            self._describe()

    def _describe(self) -> None:
        ui, preferences, (width, height) = self.ui, self.app.preferences, self.get_size()
        scale = layout_scale(width, height, self.scale)
        self.switch_to()
        ui.paint.begin(scale)
        ui.palette, ui.reduced_motion = PALETTES[preferences.theme], preferences.reduced_motion
        ui.area, ui.now, ui.next_frame = Rect(0, 0, width / scale, height / scale), time.perf_counter(), inf
        self._stale = False
        self.app.draw(ui)
        if ui.router.end_frame():
            ui.redraw_in()

    def _schedule(self, due: float) -> None:
        self._due = due
        pyglet.clock.unschedule(self.draw)
        if due < inf:
            pyglet.clock.schedule_once(self.draw, max(0, due - time.perf_counter()))

    def _fit_to_display(self) -> None:
        """macOS sizes windows in points; the others in pixels."""
        scale, screen = 1 if sys.platform == "darwin" else self.scale, self.screen
        most = screen.width, screen.height - 80
        self.set_minimum_size(
            *(min(round(side * scale), limit) for side, limit in zip(SMALLEST, most, strict=True))
        )
        size = tuple(min(round(side * scale), limit) for side, limit in zip(_USUAL, most, strict=True))
        if size != _USUAL:
            self.set_size(*size)

    def _finish_starting(self) -> None:
        self.app.activate()
        icon = art.scaled(64, art.logo)
        self.set_icon(pyglet.image.ImageData(64, 64, "RGBA", icon.tobytes(), pitch=-4 * 64))


GameWindow.register_event_type("on_posted")
