"""A real browser tab, played with real touch and mouse events."""

import io
import time

from PIL import Image
from playwright.sync_api import expect

from minemates_shared.engine.cells import COVERED, FLAG, can_reveal
from minemates_shared.engine.grid import Grid
from minemates_shared.solver.analysis import analyse

PHONE = {
    "viewport": {"width": 390, "height": 700},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}
DESKTOP = {"viewport": {"width": 1280, "height": 760}}


# The page keeps nothing global, so the test listens in on its modules.
_EXPOSE = """async () => {
    const base = document.querySelector("script[defer]").src.replace("start.js", "");
    const { Stay } = await import(base + "stay.js");
    const tick = Stay.prototype.tick;
    Stay.prototype.tick = function () { window.stay = this; tick.call(this); };
}"""
_PLACES = """(cells) => {
    const { camera, canvas } = stay.page.view;
    const box = canvas.getBoundingClientRect();
    return cells.map((cell) => camera.pixelOf(...camera.middleOf(cell)))
        .map(([x, y]) => [box.left + x / camera.ratio, box.top + y / camera.ratio]);
}"""


class Guest:
    def __init__(self, page):
        self.page, self.errors = page, []
        self._input = page.context.new_cdp_session(page)
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.on("console", self._note_error)

    def _note_error(self, message):
        if message.type == "error" and "net::" not in message.text and "WebSocket" not in message.text:
            self.errors.append(message.text)

    def visit(self, url):
        self.page.goto(url)
        self.page.evaluate(_EXPOSE)
        self.has_touch = self.ask("navigator.maxTouchPoints > 0")
        return self

    def reload(self):
        self.page.reload()
        self.page.evaluate(_EXPOSE)
        self.until("window.stay?.arrived")

    def join(self, name):
        self.page.locator("input[type=text]").first.fill(name)
        self.page.keyboard.press("Enter")
        self.until("window.stay?.arrived")
        return self

    def ask(self, expression):
        return self.page.evaluate(expression)

    def until(self, expression, seconds=30):
        deadline = time.monotonic() + seconds
        while not (value := self.ask(expression)):
            assert time.monotonic() < deadline, (
                f"Never true: {expression}\nIt shows: {self.text}{self.errors}"
            )
            time.sleep(0.02)
        return value

    @property
    def text(self):
        return self.page.inner_text("body")

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible(timeout=30_000)

    def press(self, *names):
        for name in names:
            place = (
                self.page.locator("dialog[open]")
                if self.ask("!!document.querySelector('dialog[open]')")
                else self.page
            )
            button = place.get_by_role("button", name=name, exact=True).first
            button.tap() if self.has_touch else button.click()

    def may_move(self):
        self.until("window.stay?.session.mayMove() && stay.page.view.camera.width > 1")
        self.until("!document.querySelector('.cover')")

    @property
    def cells(self):
        return bytes(self.ask("[...stay.session.mirror.cells]"))

    def places(self, cells):
        return self.page.evaluate(_PLACES, list(cells))

    def touch(self, kind, *points):
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        self._input.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})

    def swipe(self, starts, ends, steps=4):
        self.touch("Start", *starts)
        for step in range(1, steps + 1):
            pairs = zip(starts, ends, strict=True)
            self.touch(
                "Move",
                *((a + (c - a) * step / steps, b + (d - b) * step / steps) for (a, b), (c, d) in pairs),
            )
        self.touch("End")

    def tap(self, *cells):
        for place in self.places(cells):
            if self.has_touch:
                self.page.touchscreen.tap(*place)
            else:
                self.page.mouse.click(*place)

    def hold(self, cell):
        before = self.ask(f"stay.session.shown({cell})")
        self.touch("Start", *self.places([cell]))
        self.until(f"stay.session.shown({cell}) !== {before}")
        self.touch("End")

    def settle(self):
        self.until("!stay.session.inFlight.length")

    def analysis(self):
        """The covered cells that the numbers prove safe, and those that they prove to be mines."""
        board, cells = self.ask("stay.session.mirror.board"), self.cells
        unflagged = bytes(COVERED if code >= FLAG else code for code in cells)
        found = analyse(Grid(board["width"], board["height"]), unflagged, board["mines"])
        return [
            sorted(cell for cell in some if can_reveal(cells[cell])) for some in (found.safe, found.mines)
        ]

    def play_a_little(self, most=1000):
        if not self.ask("stay.session.mayMove()"):
            return False
        safe = self.analysis()[0][:most]
        for cell in safe:
            if self.ask(f"stay.session.mayMove() && stay.session.shown({cell}) === {COVERED}"):
                self.tap(cell)
        self.settle()
        return bool(safe)

    def clear_board(self):
        self.may_move()
        while self.play_a_little():
            pass

    def screenshot(self):
        return Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")
