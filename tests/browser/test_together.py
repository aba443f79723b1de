"""Browsers with a real window, and with each other."""

import subprocess

from minemates_shared.engine.cells import FLAG
from tests.browser.guest import DESKTOP
from tests.needs import need


def link_of(window):
    return window.until("session and session.room and connection.invites[0].web_url")


def test_a_phone_races_a_window_to_the_results(open_game, visit):
    ada = open_game("host", "--port", 0, "--level", "beginner")
    lin = visit(link_of(ada))
    lin.sees("Ada invites you to a race")
    lin.join("Lin").press("I’m ready")
    ada.sees("Everyone is ready")
    ada.press("start")
    lin.may_move()
    assert list(lin.cells) == ada.until("session.may_move() and list(mirror.cells)")
    lin.clear_board()
    lin.sees("Lin wins the race")
    lin.page.get_by_label("0 mines left", exact=True).wait_for()
    ada.clear_board()
    lin.sees("You won by")
    ada.sees("Lin won by")
    lin.page.get_by_label("Say something").fill("gg")
    lin.page.keyboard.press("Enter")
    ada.sees("gg")
    ada.kill()
    lin.sees("Your seat is kept")


def test_three_browsers_and_a_window_clear_a_board_across_a_restart(open_game, visit, dedicated):
    kit = visit(f"http://{dedicated.start()}/", DESKTOP)
    kit.press("Co-op", "Beginner")
    kit.page.get_by_label("Your name").fill("Kit")
    kit.press("Open a room")
    kit.until("window.stay?.arrived")
    # A board whose opening leaves plenty to do, whatever the first click.
    kit.ask("stay.session.send([10, null, [0, 11, 10, 20, true, 0, 'together']])")
    ada = open_game("join", kit.page.url)
    lin, sam = visit(kit.page.url).join("Lin"), visit(kit.page.url).join("Sam")
    kit.sees("4 players")
    kit.press("Start")
    browsers = [kit, lin, sam]
    for guest in browsers:
        guest.may_move()
    mine = lin.analysis()[1][0]
    lin.hold(mine)
    flag = FLAG + lin.ask("stay.session.mirror.you")
    ada.until(f"mirror and mirror.cells[{mine}] == {flag}")
    kit.until("stay.page.view.overlays.cursors.size === 1")
    lin.press("Point the team to a cell")
    lin.tap(mine)
    kit.until(f"stay.page.view.overlays.rings[0]?.cell === {mine}")
    assert all(guest.play_a_little(1) for guest in browsers)
    seats, before = [guest.ask("stay.session.memberId") for guest in browsers], sam.cells

    dedicated.kill()
    lin.sees("Reconnecting…")
    dedicated.start()
    ada.until("session.may_move()")
    for guest in browsers:
        guest.may_move()
    assert [guest.ask("stay.session.memberId") for guest in browsers] == seats
    assert lin.cells == before

    while ada.play_a_little(3) | sum(guest.play_a_little(6) for guest in browsers):
        pass
    for player in (*browsers, ada):
        player.sees("Cleared together in")


def test_a_team_series_with_a_late_start_on_the_big_screen(visit, address, tmp_path):
    fox = visit(address, DESKTOP)
    fox.press("Teams", "Beginner")
    fox.page.get_by_label("Your name").fill("Fox")
    fox.press("Open a room", "First to 2")
    fox.sees("Start race 1")
    screen = visit(fox.page.url, DESKTOP)
    screen.press("Big screen")
    screen.until("document.querySelector('.qr')?.naturalWidth")
    screen.page.screenshot(path=tmp_path / "screen.png")
    scanned = subprocess.check_output(
        [need("zbarimg", "zbar-tools"), "-q", "--raw", "--nodbus", tmp_path / "screen.png"]
    )
    assert scanned.decode().strip() == fox.page.url
    owl = visit(fox.page.url).join("Owl")
    fox.press("By hand")
    fox.until("stay.room.rules.handicaps === 2")
    fox.page.get_by_text("More rules").click()
    fox.page.get_by_role("switch", name="Spectators and finishers see boards").click()
    fox.press("Options for Owl", "Start later", "Close")
    owl.sees("starts 5 s late")

    fox.ask("stay.session.send([10, null, [0, 6, 6, 5]])")
    fox.press("Start race 1")
    owl.sees("You start 5 s late")
    screen.until("document.querySelectorAll('.card .board').length === 2")
    owl.press("Chat")
    for words in ("our secret", "good luck"):
        owl.page.locator("dialog[open]").get_by_label("Say something").fill(words)
        owl.press("Send", "Team" if words == "our secret" else "Close")
    owl.until("stay.chat.lines.some((line) => line.team && line.text === 'our secret')")
    fox.sees("good luck")
    fox.clear_board()
    screen.sees("Team Sun wins the race")
    owl.press("Menu", "Give up", "Give up")
    owl.sees("Team Sun won in")
    screen.sees("Match point for Team Sun")
    names = "[...document.querySelectorAll('.scores .name')]"
    assert screen.ask(f"{names}.map((name) => name.scrollWidth <= name.clientWidth)") == [True, True]
    assert "our secret" not in fox.text

    fox.press("Start race 2")
    fox.may_move()
    owl.press("Menu", "Give up", "Give up")
    fox.clear_board()
    for guest in (fox, owl, screen):
        guest.sees("Team Sun is the champion")
