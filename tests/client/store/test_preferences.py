import json

import pytest

from minemates_client.net.invite import Invite
from minemates_client.store.folders import write_atomically
from minemates_client.store.preferences import Preferences, Theme, load_preferences, save_preferences
from minemates_shared.engine.spec import Protection
from minemates_shared.gestures import Habits
from minemates_shared.settings.board import RandomBoard


def test_the_first_run_has_the_defaults_and_nothing_to_say():
    assert load_preferences() == (Preferences(), None)


def test_settings_persist_as_readable_json(home):
    preferences = Preferences("小明", Theme.CLASSIC, 0, question_marks=True, click_chords=False)
    preferences.coop_board = RandomBoard(50, 40, 300, False, Protection.SAFE)
    save_preferences(preferences)
    assert load_preferences() == (preferences, None)
    assert preferences.habits == Habits(question_marks=True, click_chords=False)
    fields = json.loads((home / "settings.json").read_bytes())
    assert (fields["version"], fields["theme"], fields["coop_board"]["width"]) == (1, "classic", 50)


def test_a_file_from_an_editor_with_keys_missing_or_unknown(home):
    write_atomically(home / "settings.json", '{"name": "Jos\\u00e9\\u001b", "later": 1}'.encode("utf-16"))
    assert load_preferences() == (Preferences("José"), None)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b'{"name": "Jo',
        b"[]",
        b"[" * 50_000,
        b'{"version": "two"}',
        b'{"volume": 101}',
        b'{"theme": "pink"}',
        b'{"theme": "\\ud800"}',
        b'{"solo_board": {"width": 5, "height": 5, "mines": 99}}',
    ],
    ids=lambda data: data[:14].decode(),
)
def test_a_damaged_file_is_kept_aside_and_reported(home, data):
    for kept in ("settings.damaged-1.json", "settings.damaged-2.json"):
        write_atomically(home / "settings.json", data)
        preferences, notice = load_preferences()
        assert (preferences, (home / kept).read_bytes()) == (Preferences(), data)
        assert kept in str(notice)
    assert load_preferences() == (Preferences(), None)


def test_a_newer_file_is_never_overwritten(home):
    write_atomically(home / "settings.json", b'{"version": 2, "volume": "loud"}')
    assert "newer" in str(load_preferences()[1])
    save_preferences(Preferences("José"))
    assert (home / "settings.json").read_bytes() == b'{"version": 2, "volume": "loud"}'


def test_a_wrong_value_is_named_and_costs_no_other_setting(home):
    write_atomically(
        home / "settings.json", b'{"version": "1", "Name": "Ada", "theme": "Light", "volume": 101}'
    )
    preferences, notice = load_preferences()
    assert "defaults: volume." in str(notice)
    assert (preferences, None) == load_preferences() == (Preferences("Ada", Theme.LIGHT), None)


def test_two_copies_keep_each_others_changes():
    save_preferences(Preferences(theme=Theme.LIGHT), since=Preferences())
    save_preferences(Preferences(volume=5), since=Preferences())
    assert load_preferences() == (Preferences(theme=Theme.LIGHT, volume=5), None)


def test_deep_nesting_under_an_unknown_key_does_not_block_saving(home):
    for depth in (20, 900, 970, 990):
        write_atomically(home / "settings.json", b'{"later": %s%s}' % (b"[" * depth, b"]" * depth))
        save_preferences(Preferences("Ada"))
        assert load_preferences() == (Preferences("Ada"), None)
        assert (home / "settings.json").stat().st_size < 2000


def test_a_boards_text_can_be_sent(home):
    write_atomically(
        home / "settings.json", rb'{"solo_board": {"width": 9, "height": 9, "mines": 9, "seed": "a\ud800"}}'
    )
    assert load_preferences()[0].solo_board.seed == "a"


def test_the_last_five_servers_are_kept_once_each_and_without_a_room():
    preferences = Preferences()
    links = ["a", "b:1", "c", "[::1]:2", "wss://e.example", "https://f.example/mines/AK7M2X", "B:1/AK7M2X"]
    for link in links:
        preferences.remember_server(Invite.parse(link))
    preferences.forget_server(Invite.parse("c"))
    save_preferences(preferences)
    assert load_preferences() == (preferences, None)
    assert preferences.servers == ("b:1", "https://f.example/mines/", "wss://e.example", "[::1]:2")


@pytest.mark.parametrize("servers", ["a", [1], ["not an address"], None])
def test_servers_that_cannot_be_read_cost_no_other_setting(home, servers):
    write_atomically(home / "settings.json", json.dumps({"name": "Ada", "servers": servers}).encode())
    preferences, trouble = load_preferences()
    assert preferences == Preferences("Ada") and "servers" in str(trouble)
