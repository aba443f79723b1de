"""Thumbs, the mouse and the keyboard on a real page."""

import pytest
from PIL import ImageChops

from minemates_shared.engine.cells import COVERED, FLAG, is_open
from minemates_shared.engine.grid import Grid
from minemates_shared.look.palettes import DARK, LIGHT
from tests.browser.guest import DESKTOP, PHONE

CAMERA = "stay.page.view.camera"


@pytest.fixture
def playing(visit, address):
    """Alone in co-op, on a board that is always the same and starts with an opening."""

    def playing(device=PHONE, size=(30, 16, 99), no_guess="true", **options):
        guest = visit(address, device, **options)
        guest.press("Co-op", "Open a room")
        guest.until("window.stay?.arrived")
        guest.ask(f"stay.session.send([10, null, [0, ...{list(size)}, {no_guess}, 0, 'thumbs']])")
        guest.press("Start")
        guest.may_move()
        return guest

    return playing


def chordable(guest):
    """Yields numbers with a safe cell to open, each with its mines that lack a flag, and that cell."""
    grid = Grid(30, 16)
    while True:
        cells, (safe, mines) = guest.cells, guest.analysis()
        for cell, code in enumerate(cells):
            around = grid.neighbours(cell)
            known = [near for near in around if near in mines or cells[near] >= FLAG]
            if 1 <= code <= 8 and len(known) == code and (opens := set(around) & set(safe)):
                yield cell, [near for near in known if near in mines], min(opens)
                break
        else:
            assert guest.play_a_little(1)


def colour_of(guest, cell):
    ((x, y),), ratio = guest.places([cell]), guest.ask("devicePixelRatio")
    return guest.screenshot().getpixel((x * ratio, y * ratio))


def test_thumbs_open_flag_and_chord_on_an_upright_expert_board(playing):
    guest = playing(color_scheme="dark")
    assert guest.ask(f"[{CAMERA}.columns, {CAMERA}.rows, {CAMERA}.allInSight]") == [16, 30, True]
    covered = guest.cells.index(COVERED)
    assert colour_of(guest, covered) == DARK.covered[:3]
    guest.page.emulate_media(color_scheme="light")
    guest.ask("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert colour_of(guest, covered) == LIGHT.covered[:3]

    number, mines, opens = next(chordable(guest))
    for mine in mines:
        guest.hold(mine)
    guest.tap(*mines, number)
    guest.settle()
    assert {guest.cells[mine] for mine in mines} == {FLAG}
    assert is_open(guest.cells[opens])

    guest.press("Flag")
    safe = guest.analysis()[0][0]
    guest.tap(safe)
    assert guest.cells[safe] == FLAG
    guest.tap(safe)
    assert guest.cells[safe] == COVERED
    guest.hold(safe)
    assert is_open(guest.cells[safe])

    guest.page.set_viewport_size({"width": 760, "height": 350})
    guest.until(f"{CAMERA}.columns === 30 && {CAMERA}.allInSight")


def test_a_pinch_and_a_drag_move_the_view_and_open_nothing(playing):
    guest = playing()
    before, size = guest.cells, guest.ask(f"{CAMERA}.size")
    guest.swipe([(200, 300)], [(200, 420)])
    guest.swipe([(170, 330), (230, 370)], [(110, 290), (290, 410)])
    assert guest.ask(f"{CAMERA}.size") == pytest.approx(3 * size, abs=2)
    top = guest.ask(f"{CAMERA}.top")
    guest.swipe([(200, 300)], [(200, 400)])
    assert guest.ask(f"{CAMERA}.top") == top + 200
    guest.touch("Start", (150, 300), (250, 300))
    guest.touch("End")
    assert guest.cells == before
    assert guest.ask("[stay.session.taken, stay.session.inFlight, visualViewport.scale, scrollY]") == [
        0,
        [],
        1,
        0,
    ]
    guest.press("Fit the board")
    assert guest.ask(f"{CAMERA}.size") == size


def test_a_deduced_move_shows_while_the_link_is_stalled_and_survives_a_locked_screen(playing):
    guest = playing()
    safe = guest.analysis()[0][0]
    guest.ask("void (stay.link.socket.send = () => {})")
    guest.tap(safe)
    assert is_open(guest.cells[safe])
    assert guest.ask("stay.session.inFlight.length") == 1
    # As when a phone is unlocked after a minute, with a socket that only looks open.
    guest.ask("(stay.link.hiddenAt -= 60_000, document.dispatchEvent(new Event('visibilitychange')))")
    guest.settle()
    guest.reload()
    assert is_open(guest.cells[safe])


def test_a_million_cells_pan_by_drawing_only_what_comes_into_sight(playing):
    guest = playing(size=(1000, 1000, 150_000), no_guess="false")
    guest.until(f"{CAMERA}.playable")
    frame = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
    guest.ask("""() => {
        const { store } = stay.page.view.painter, draw = store.drawImage;
        window.drawn = 0;
        store.drawImage = (...given) => { drawn++; draw.apply(store, given); };
    }""")
    guest.swipe([(100, 200)], [(190, 290)])
    guest.ask(frame)
    assert 0 < guest.ask("drawn") < 150
    panned = guest.screenshot().crop((0, 200, 780, 1000))
    guest.ask("(stay.page.view.painter.madeFor = '', stay.page.view.redraw())")
    guest.ask(frame)
    assert ImageChops.difference(panned, guest.screenshot().crop((0, 200, 780, 1000))).getbbox() is None

    guest.press("Fit the board")
    guest.page.touchscreen.tap(200, 300)
    assert guest.ask(f"[{CAMERA}.playable, stay.session.taken, stay.session.inFlight]") == [True, 0, []]


def test_the_mouse_and_the_keyboard_work_as_in_the_window(playing):
    guest = playing(DESKTOP)
    mouse, keys, numbers = guest.page.mouse, guest.page.keyboard, chordable(guest)

    def both_buttons(place):
        mouse.move(*place)
        mouse.down(button="right")
        mouse.down()
        mouse.up()
        mouse.up(button="right")

    for chord in (both_buttons, lambda at: mouse.click(*at, button="middle"), lambda at: mouse.click(*at)):
        number, mines, opens = next(numbers)
        for place in guest.places(mines):
            mouse.click(*place, button="right")
        chord(*guest.places([number]))
        assert is_open(guest.cells[opens])

    covered, before = guest.cells.index(COVERED), guest.cells
    mouse.move(*guest.places([covered])[0])
    mouse.down()
    mouse.move(2, 2)
    mouse.up()
    assert guest.cells == before
    keys.down("Control")
    guest.tap(covered)
    keys.up("Control")
    assert guest.cells[covered] == FLAG
    keys.press("f")
    assert guest.cells[covered] == COVERED
    keys.press("ArrowDown")
    keys.press("ArrowDown")
    assert guest.ask("stay.page.view.overlays.keyboardCell") == covered + 30

    mouse.move(500, 400)
    mouse.wheel(0, -300)
    guest.until(f"!{CAMERA}.allInSight")
    left = guest.ask(f"{CAMERA}.left")
    keys.down("Shift")
    mouse.down()
    mouse.move(540, 400)
    mouse.up()
    keys.up("Shift")
    assert (guest.ask(f"{CAMERA}.left"), guest.cells) == (left + 40, before)
    keys.press("0")
    assert guest.ask(f"{CAMERA}.fitted")
    keys.press("p")
    guest.sees("The clock is stopped")
    keys.press("Escape")
    guest.sees("Players and invite")
