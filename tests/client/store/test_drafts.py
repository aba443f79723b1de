import pytest

from minemates_client.store.drafts import DraftFile, kept_drafts
from minemates_shared.settings.board import MapBoard
from tests.boards import layout_of

FIRST, SECOND, ALL_MINES = (
    MapBoard.of(layout_of(rows), None, "迷宫") for rows in ("*..\n", ".*.\n", "***\n")
)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("MINEMATES_HOME", str(tmp_path))


def boards():
    return {draft.board for draft in kept_drafts()}


def test_a_late_save_never_replaces_a_newer_one():
    file = DraftFile()
    file.save(ALL_MINES, 2)
    file.save(FIRST, 1)
    assert boards() == {ALL_MINES}


def test_two_windows_that_go_on_with_one_drawing_each_keep_their_own():
    (first := DraftFile()).save(FIRST, 1)
    one, other = DraftFile(first.path), DraftFile(first.path)
    one.save(SECOND, 1)
    other.save(ALL_MINES, 1)
    assert boards() == {SECOND, ALL_MINES}


def test_version_1(tmp_path):
    (tmp_path / "drafts").mkdir()
    (tmp_path / "drafts" / "a.json").write_text('{"version":1,"width":3,"height":1,"mines":"gA==","start":2}')
    assert boards() == {MapBoard(3, 1, b"\x80", 2)}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('{"version": 2}', "newer"),
        ('{"version":1,"width":3,"height":1,"mines":"gA==","start":0}', "damaged"),
        ('{"version":1,"width":30,"height":1,"mines":"gA=="}', "damaged"),
        ("", "damaged"),
    ],
)
def test_one_that_cannot_be_read_is_listed_and_left_alone(tmp_path, text, fault):
    (tmp_path / "drafts").mkdir()
    (tmp_path / "drafts" / "a.json").write_text(text)
    [draft] = kept_drafts()
    assert draft.board is None and fault in str(draft.fault)
    assert draft.path.read_text() == text
