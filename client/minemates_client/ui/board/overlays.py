"""What is drawn over the cells: cursors, hints and odds."""

from minemates_client.presentation import wording
from minemates_client.presentation.rect import Rect
from minemates_client.ui.board.renderer import BoardRenderer
from minemates_client.ui.kit.canvas import BODY, LARGE, SMALL, Canvas
from minemates_client.ui.kit.drawing import art
from minemates_client.ui.kit.drawing.painter import Align
from minemates_client.ui.kit.drawing.theme import BLACK, WHITE, Colour, faded, mixed, rgb
from minemates_shared.engine.cells import can_reveal
from minemates_shared.solver.analysis import Analysis
from minemates_shared.solver.hints import Hint

_SAFE, _DEADLY = rgb("1f9d55"), rgb("c62828")
_SMALLEST_FIGURE = 9
_MOST_ODDS = 2500


def outline(ui: Canvas, renderer: BoardRenderer, cell: int, colour: Colour, width: float = 2) -> None:
    rect = renderer.rect_of(cell)
    rect = rect.centred(max(rect.w, 8), max(rect.h, 8))
    ui.paint.box(rect, colour, 0 if ui.palette.bevelled else rect.w * 0.15, width)


def draw_hint(ui: Canvas, renderer: BoardRenderer, hint: Hint) -> None:
    for cell in hint.proof:
        ui.paint.box(renderer.rect_of(cell), faded(ui.palette.accent, 0.14), 4)
        outline(ui, renderer, cell, ui.palette.accent)
    rect = renderer.rect_of(hint.cell)
    rect = rect.centred(max(rect.w, 12), max(rect.h, 12))
    ui.paint.box(rect, _SAFE if hint.risk == 0 else rgb("b86e00"), rect.w * 0.15)
    ui.paint.picture(rect, *((art.tick, WHITE) if hint.risk == 0 else (art.glyph, "?", WHITE, 2.2)))


def figure_size(renderer: BoardRenderer) -> int:
    """0 where the cells are too small for a figure."""
    side = renderer.rect_of(0).w
    return next((size for size in (LARGE, BODY, SMALL, _SMALLEST_FIGURE) if side >= 2.1 * size), 0)


def draw_odds(ui: Canvas, renderer: BoardRenderer, analysis: Analysis) -> None:
    """A figure on each covered cell beside a number, where the cells are large enough for one."""
    grid, cells, (columns, rows) = renderer.mirror.grid, renderer.mirror.cells, renderer.camera.visible()
    chances = analysis.probabilities
    if len(columns) * len(rows) < len(chances):
        shown = [cell for y in rows for x in columns if (cell := grid.cell(x, y)) in chances]
    else:
        shown = [cell for cell in chances if cell % grid.width in columns and cell // grid.width in rows]
    side, size = renderer.rect_of(0).w, figure_size(renderer)
    for cell in [cell for cell in shown if can_reveal(cells[cell])][:_MOST_ODDS]:
        rect, chance = renderer.rect_of(cell), chances[cell]
        tint = mixed(mixed(_SAFE, _DEADLY, chance**0.5), BLACK, 0 if chance in (0, 1) else 0.3)
        ui.paint.box(rect.inset(side * 0.05), tint, side * 0.12)
        if size:
            ui.label(rect, str(wording.whole_percent(chance)), WHITE, size, align=Align.CENTRE)
        elif chance == 0:
            ui.paint.picture(rect, art.tick, WHITE)


def draw_pointer(ui: Canvas, at: tuple[float, float], name: str, player: int) -> None:
    """Without a name, the tag has only the player's shape."""
    colour, (x, y) = ui.palette.player(player), at
    ink = BLACK if sum(colour[:3]) > 420 else WHITE
    ui.paint.picture(Rect(x - 1, y - 1, 20, 20), art.pointer, colour)
    tag = Rect(x + 13, y + 17, min(ui.paint.text_width(name, SMALL, True), 80) + 28 if name else 22, 20)
    ui.paint.box(tag, faded(colour, 0.92), 6)
    ui.paint.picture(Rect(tag.x + 6, tag.y + 5, 10, 10), art.shape, player, ink)
    if name:
        ui.label(Rect(tag.x + 20, tag.y, tag.w - 26, tag.h), name, ink, SMALL, bold=True)
