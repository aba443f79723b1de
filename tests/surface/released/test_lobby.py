"""What the lobby and the bots add must not trouble the first release."""

from minemates_client.net.invite import Invite
from minemates_client.store.preferences import Preferences, load_preferences, save_preferences
from tests.client.commands.test_bots import run


async def test_it_reads_settings_with_servers_and_writes_them_back(release):
    preferences = Preferences("Ada")
    preferences.remember_server(Invite.parse("mines.example"))
    save_preferences(preferences)
    async with release.client() as old:
        module = "__import__('minemates_client.preferences').preferences"
        read, trouble = await old.run(f"{module}.load_preferences()")
        assert read["name"] == "Ada" and not trouble
        await old.run(f"{module}.save_preferences({module}.Preferences('Lin'))")
    again, trouble = load_preferences()
    assert (again.name, again.servers, trouble) == ("Lin", preferences.servers, None)


async def test_bots_do_not_wait_for_a_champion_that_its_server_never_names(release, tmp_path):
    async with release.server(tmp_path / "server") as address:
        status, out, err = await run(address, "--first-to", 2, "--json")
    assert (status, out) == (1, "") and "too old for a series" in err
