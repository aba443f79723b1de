"""A team's long board in the browser: the last life, and finding what is left."""

from minemates_shared.engine.grid import Grid
from minemates_shared.engine.layout import Layout
from tests.browser.guest import DESKTOP

GRID = Grid(100, 100)
# The opening clears all but two corners, where two mines each shut a safe cell off from its flood.
MINES = (1, 100, 9899, 9998)
LAST_CELLS = (0, 9999)
MIDDLE = "(({ camera }) => camera.cellAt(camera.width / 2, camera.height / 2))(stay.page.view)"


def test_a_team_carries_on_and_finds_its_last_two_cells(visit, address):
    kit = visit(address, DESKTOP)
    kit.press("Co-op")
    kit.page.get_by_label("Your name").fill("Kit")
    kit.press("Open a room")
    kit.until("window.stay?.arrived")
    lin = visit(kit.page.url).join("Lin")
    mines = Layout.from_mask(GRID, bytes(cell in MINES for cell in range(GRID.size))).pack()
    kit.ask(f"stay.session.send([10, null, [2, 100, 100, Uint8Array.from({list(mines)}), 5050]])")
    kit.press("Start")
    lin.may_move()
    lin.sees("99% cleared · 2 safe cells left")
    for mine in MINES[:3]:
        lin.ask(f"stay.session.move(0, {mine})")
    lin.sees("The host is choosing whether to carry on.")
    assert not lin.ask("stay.session.mayMove()")
    kit.press("Carry on with 3 lives")
    lin.may_move()
    for _ in LAST_CELLS:
        lin.press("Next unfinished place")
        last = min(LAST_CELLS, key=lambda cell: abs(cell - lin.ask(MIDDLE)))
        assert lin.cells[last] > 8
        lin.tap(last)
        lin.settle()
    kit.sees("after carrying on")
    kit.sees("carried on 1 time")
