"""What the game says when the player can't move: a countdown, a freeze, a pause, or watching."""

from minemates_client.presentation import wording
from minemates_client.presentation.rect import Rect, Space
from minemates_client.ui.board.standings import race_order
from minemates_client.ui.kit.canvas import LARGE, ROW, TITLE, Canvas
from minemates_client.ui.kit.drawing import art
from minemates_client.ui.kit.drawing.painter import Align
from minemates_client.ui.kit.drawing.theme import faded, rgb
from minemates_client.ui.kit.widgets.buttons import Callback, button
from minemates_shared.match.modes.race import FREEZE_STEP_MS
from minemates_shared.match.state import Fate, Phase
from minemates_shared.protocol.updates.mirror import Mirror
from minemates_shared.words import _

_ICE = rgb("7cc4ff")


def countdown(ui: Canvas, area: Rect, mirror: Mirror, now: int) -> None:
    left_ms = max(-mirror.clock_ms(now), 1)
    ui.paint.box(area, faded(ui.palette.background, 0.6))
    ui.paint.circle(area.centre, 74, ui.palette.panel)
    ui.paint.circle(area.centre, 74, ui.palette.accent, 4)
    ui.paint.picture(area.centred(170, 170), art.glyph, str(-(-left_ms // 1000)), ui.palette.text, 2.2)
    if not ui.reduced_motion:
        beat = 1 - left_ms % 1000 / 1000
        ui.paint.circle(area.centre, 74 + 70 * beat, faded(ui.palette.accent, (1 - beat) ** 2), 4)
        ui.redraw_in()


def frozen(ui: Canvas, area: Rect, left_ms: int, hits: int) -> None:
    ui.paint.box(area, faded(_ICE, 0.22), 6)
    card = area.centred(380, 108)
    ui.paint.box(card.inset(-2), _ICE, 0 if ui.palette.bevelled else 14)
    space = Space(ui.panel(card))
    ui.label(
        space.top(28, 2),
        _("Frozen for {time}", time=wording.seconds_left(left_ms)),
        size=LARGE,
        bold=True,
        align=Align.CENTRE,
    )
    why = _("You hit a mine. The next one costs {seconds} s.", seconds=(hits + 1) * FREEZE_STEP_MS // 1000)
    ui.note(space.top(22, 12), why, align=Align.CENTRE)
    ui.bar(space.top(8), left_ms / max(hits * FREEZE_STEP_MS, 1), _ICE)


def paused(ui: Canvas, area: Rect, resume: Callback | None, *, host_is_away: bool) -> None:
    space = Space(ui.panel(area).centred(520, 140))
    ui.label(space.top(44, 6), _("Paused"), size=TITLE, bold=True, align=Align.CENTRE)
    text = (
        _("The clock is stopped and the board is hidden.") if resume else _("Waiting for the host to resume.")
    )
    if host_is_away:
        text = _("The host is offline. After a minute, someone here takes over.")
    ui.note(space.top(24, 20), text, align=Align.CENTRE)
    if resume:
        button(ui, space.top(ROW + 4).centred(170, ROW + 4), "resume", _("Resume (P)"), resume, True)


def spectating(ui: Canvas, area: Rect, mirror: Mirror, now: int) -> None:
    """The race as large bars, for someone who may see no board."""
    racers = sorted(mirror.standings, key=race_order)
    inner = ui.panel(area, 28)
    step = min(56, (inner.h - 80) / max(len(racers), 1))
    space = Space(inner.centred(min(inner.w, 640), 80 + step * len(racers)))
    ui.label(space.top(30), _("A race is under way"), size=LARGE, bold=True)
    ui.note(space.top(24, 26), _("Boards are hidden from spectators until it ends."))
    for racer in racers:
        row = Space(space.top(step))
        ui.badge(row.left(16, 10), racer.colour)
        ui.label(row.left(130, 10), racer.name)
        ui.label(row.right(52, 6), f"{racer.percent}%", bold=True, align=Align.RIGHT)
        ui.bar(
            row.rest.centred(row.rest.w, min(16, step / 2)),
            racer.percent / 100,
            ui.palette.player(racer.colour),
        )


def situation(mirror: Mirror, now: int, whole_board_in_sight: bool) -> str:
    """The line under the board."""
    status, mine = mirror.status, None if mirror.you is None else mirror.standings[mirror.you]
    if mirror.over or status.paused:
        return ""
    if status.phase is Phase.COUNTDOWN:
        return f"{wording.rules_summary(mirror.rules)}."
    parts = []
    if mine is None or (mine.fate is Fate.LEFT and not mirror.traits.ranked):
        parts.append(_("You are watching this game."))
    elif mine.fate is Fate.CLEARED:
        parts.append(
            _("You finished in {time}. Waiting for the others.", time=wording.clock(mine.time_ms, 2))
        )
    elif mine.fate is not Fate.PLAYING:
        parts.append(_("You are out of this race. Waiting for the others."))
    elif not whole_board_in_sight:
        parts.append(_("Wheel to zoom, Shift+drag or W A S D to pan, 0 to fit."))
    elif status.phase is Phase.READY:
        parts.append(_("Click a cell to begin. Right-click flags. F1 lists the controls."))
    if mirror.owner is not None and mirror.owner != mirror.you:
        owner = mirror.standings[mirror.owner]
        parts.append(_("This is {name}’s board; click a name to switch.", name=owner.name))
    if status.deadline_ms is not None:
        left = wording.seconds_left(max(status.deadline_ms - mirror.clock_ms(now), 0))
        parts.append(_("The race ends in {time}.", time=left))
    return " ".join(parts)
