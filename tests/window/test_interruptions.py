"""Leaving, and screens that change under the player's hands."""

from tests.window.desktop import LEFT
from tests.window.test_together import TRACK, host_and_guest

TALL = " ".join(["*.*.*.*.*", ".........", "*.*.*.*.*"])


def test_the_second_half_of_a_double_click_opens_no_cell_under_a_menu(open_game, map_file):
    ada = open_game("solo", "--map", map_file(TALL))
    ada.until("session and session.may_move()")
    ada.key("Escape")
    x, y = ada.control("Back to the game")
    assert ada.ask(f"game.renderer.camera.cell_at({x}, {y})") is not None
    # However slow the machine, the two clicks count as a double one.
    ada.ask("setattr(__import__('minemates_client').ui.kit.controls, 'DOUBLE_CLICK_MS', 60_000)")
    ada.settled("mousemove", x, y, "click", "--repeat", 2, "--delay", 1, LEFT)
    assert ada.ask("app.dialogs, session.in_flight, session._taken") == [[], [], 0]
    ada.click(9)
    assert ada.ask("mirror.opened") == 1


def test_a_sentence_goes_on_into_the_chat_when_the_screen_changes(open_game, map_file):
    ada, lin = host_and_guest(open_game, "--mode", "coop", "--map", map_file("s.*. ..*."))
    lin.press("Chat")
    lin.type("wait")
    ada.press("Start")
    lin.control("Board")
    lin.type(" how do")
    ada.click(3, 7)
    lin.sees("Cleared together")
    lin.type(" I restart")
    lin.key("Return")
    ada.sees("Lin: wait how do I restart")
    assert ada.ask("mirror.status.assisted, session.room.members[1].ready") == [False, False]


def test_a_winner_keeps_the_result_when_the_host_closes_the_race(open_game, map_file):
    ada, lin = host_and_guest(open_game, "--map", map_file("s.*. ..*."))
    ada.press("Start")
    lin.until("session.may_move()")
    lin.click(3, 7)
    ada.sees("Lin finished")
    ada.request_close()
    ada.sees("End the race")
    ada.wait_closed("Close the game")
    lin.press("OK")
    assert lin.until("[game.won for game in app.history.recent(5)]") == [True]


def test_a_guest_is_asked_before_a_ghost_takes_them_out_of_the_room(open_game, map_file):
    ada, lin = host_and_guest(open_game, "--mode", "coop", "--map", map_file("s.*. ..*."))
    ada.press("Start")
    ada.click(3, 7)
    lin.press("Watch replay", "Race this ghost")
    lin.sees("Leave this room?")
    lin.press("Leave")
    ada.until("len(session.room.members) == 1")


def test_the_last_one_on_a_servers_board_is_told_that_leaving_deletes_it(open_game, dedicated):
    ada = open_game("join", dedicated.start())
    ada.press("Open a co-op board", "Start")
    ada.click(200)
    ada.key("Escape")
    ada.press("Leave")
    ada.sees("leaving deletes this board")


def test_a_game_that_cannot_be_saved_is_not_dropped_without_asking(open_game, map_file, tmp_path):
    (tmp_path / "Ada").mkdir()
    (tmp_path / "Ada" / "saves").write_text("a file where the folder should be")
    ada = open_game("solo", "--map", map_file(TRACK))
    ada.click(3)
    ada.request_close()
    ada.press("Save to a file…")
    ada.fill("File name", str(tmp_path / "no such folder" / "game"))
    ada.key("Return")
    ada.sees("There is no folder")
    ada.press("OK")
    ada.fill("File name", str(tmp_path / "game"))
    ada.key("Return")
    ada.until(f"__import__('os').path.exists({str(tmp_path / 'game.mines')!r})")
    assert ada.take_errors().startswith("Games are not being saved")


def test_someone_else_who_continues_a_teams_file_gets_a_seat_of_their_own(open_game, map_file, tmp_path):
    ada = open_game("host", "--port", 0, "--mode", "coop", "--map", map_file(TRACK))
    ada.press("Start")
    ada.click(3)
    ada.key("Escape")
    ada.press("Save to a file…")
    ada.fill("File name", str(path := tmp_path / "team.mines"))
    ada.key("Return")
    ada.until(f"__import__('os').path.exists({str(path)!r})")
    sam = open_game(player="Sam")
    sam.ask(f"window.dispatch_event('on_file_drop', 0, 0, [{str(path)!r}])")
    sam.press("Continue it")
    sam.sees("Sam (you)")
    assert sam.ask("[(each.name, each.colour) for each in mirror.standings]") == [["Ada", 0], ["Sam", 1]]


def test_a_hint_on_a_huge_board_zooms_to_its_cell(open_game):
    ada = open_game("solo", "--size", "1000x1000", "--mines", 150_000, "--seed", "far", "--guess")
    ada.until("session and session.may_move() and game._aimed")
    ada.key("0", "h")
    ada.until("game.assistant.hint")
    camera = "game.renderer.camera"
    assert ada.ask(
        f"{camera}.size, {camera}.cell_at(*{camera}.rect_of(game.assistant.hint.cell).centre)"
    ) == [
        26,
        ada.ask("game.assistant.hint.cell"),
    ]


def test_a_double_click_on_ready_does_not_undo_itself(open_game):
    ada, lin = host_and_guest(open_game)
    lin.ask("setattr(__import__('minemates_client').ui.kit.controls, 'DOUBLE_CLICK_MS', 60_000)")
    lin.press("Ready")
    lin.sees("Not ready")
    lin.settled("click", "--delay", 0, LEFT)
    lin.press("Chat")
    lin.type("go")
    lin.key("Return")
    ada.sees("Lin: go")
    assert ada.ask("session.room.members[1].ready")


def test_questions_about_a_game_are_withdrawn_when_it_ends(open_game, map_file):
    ada, lin = host_and_guest(open_game, "--mode", "coop", "--map", map_file("s.*. ..*."))
    ada.press("Start")
    for path in (["Leave"], [], ["Settings"]):
        lin.until("session.may_move()")
        lin.key("Escape")
        lin.press(*path)
        assert lin.ask("len(app.dialogs)") == 1
        ada.click(3, 7)
        lin.until("mirror.results is not None")
        assert lin.ask("len(app.dialogs)") == (path == ["Settings"])
        ada.press("New game (R)")


def test_a_room_that_refuses_leaves_the_list_of_rooms_open(open_game, dedicated):
    address = dedicated.start()
    ada, lin = open_game("join", address), open_game(player="Lin")
    ada.press("Open a co-op board", "Who can join", "Set a password")
    ada.type("door")
    ada.key("Return")
    ada.sees("New players need a password")
    lin.fill("Invite", address)
    lin.press("Rooms", join := f"Join {ada.ask('session.room.code')}")
    lin.fill("Answer", "window")
    lin.key("Return")
    lin.sees("not this room's password")
    lin.press("Cancel", join)
    lin.fill("Answer", "door")
    lin.key("Return")
    ada.sees("Lin joined")


def test_a_ghost_race_keeps_its_ghost_through_a_crash(open_game, map_file):
    ada = open_game("solo", "--map", map_file("s.*. ..*."))
    ada.until("session and session.may_move()")
    ada.click(3, 7)
    ada.press("Watch replay", "Race this ghost")
    ada.until("mirror and mirror.racing and session.may_move()")
    ghost = ada.ask("repr(screen.seat.ghost)")
    ada.click(3)
    ada.kill()
    ada = open_game()
    ada.press("Continue")
    ada.sees("Ada (ghost)")
    assert ada.ask("repr(screen.seat.ghost)") == ghost
