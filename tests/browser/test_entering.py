"""Getting in, staying in, and being told why not."""

import json

from tests.browser.guest import DESKTOP, PHONE, Guest

MARKUP = "<img src=x onerror=a()>"


def host_of_a_room(visit, address, name="Fox"):
    host = visit(address, DESKTOP)
    host.page.get_by_label("Your name").fill(name)
    host.press("Open a room")
    host.until("window.stay?.arrived")
    return host


def test_a_seat_belongs_to_its_tab(visit, address):
    fox = host_of_a_room(visit, address)
    link = fox.page.url
    owl = visit(link, beside=fox).join("Owl")
    owl.page.get_by_label("Say something").fill("hello")
    owl.press("Send")
    fox.sees("hello")
    fox.reload()
    fox.sees("Fox (you)")
    fox.sees("hello")

    # A tab that a page opens starts with a copy of its storage, as a duplicated one does.
    with fox.page.expect_popup() as opened:
        fox.ask("void open(location.href)")
    copy = Guest(opened.value)
    copy.sees("Fox invites you to a race")
    assert "Rejoin" not in copy.text

    fox.page.close()
    again = visit(link, beside=owl)
    again.sees("Rejoin as Fox")
    again.page.keyboard.press("Enter")
    again.sees("Fox (you)")
    assert owl.ask("[stay.session.online, stay.session.me.name, stay.room.members.length]") == [
        True,
        "Owl",
        2,
    ]


def test_passwords_markup_and_the_hosts_powers(visit, dedicated):
    fox = visit(f"http://{dedicated.start('--password=sésame')}/", DESKTOP)
    fox.page.get_by_label("Server password").fill("sésame")
    fox.press("Join")
    fox.sees("No public rooms yet")
    fox.join("Fox").press("Who can join")
    fox.page.get_by_label("Room password").fill("door")
    fox.press("Set a password")
    fox.until("stay.room.password")

    guest = visit(fox.page.url)
    guest.page.get_by_label("Server password").fill("sésame")
    guest.press("Join")
    guest.page.get_by_label("Your name").fill(MARKUP)
    guest.page.get_by_label("Room password").fill("window")
    guest.press("Join")
    guest.sees("That is not this room's password.")
    guest.page.get_by_label("Room password").fill("door")
    guest.press("Join")
    guest.page.get_by_label("Say something").fill(f"say {MARKUP}")
    guest.press("Send")
    fox.sees(f"say {MARKUP}")
    assert fox.page.locator("img:not(.qr)").count() == 0

    fox.press(f"Options for {MARKUP}", "Make them the host")
    guest.press("Options for Fox", "Remove from the room")
    fox.sees("The host removed you from the room.")


def test_an_unknown_room_an_old_browser_and_a_lost_host_are_explained(visit, dedicated):
    address = f"http://{dedicated.start()}/"
    guest = visit(address + "AAAAAA")
    guest.sees("There is no such room")

    old = visit(address, beside=guest)
    old.page.add_init_script("delete window.DecompressionStream")
    old.page.reload()
    old.sees("This browser is too old")

    guest.visit(address).sees("No public rooms yet")
    dedicated.kill()
    guest.press("Open a room")
    guest.sees("The host can’t be reached")


def test_the_language_follows_the_browser_and_can_be_switched(chromium, address):
    words = {"Rooms": "Räume", "There is no such room": "Kein Raum"}
    context = chromium.new_context(**PHONE, locale="de-AT")
    context.route("**/words/languages.json", lambda route: route.fulfill(json=["en", "de"]))
    context.route(
        "**/words/de.json", lambda route: route.fulfill(body=json.dumps({"plural": [], "words": words}))
    )
    guest = Guest(context.new_page()).visit(address)
    guest.sees("Räume")
    told = guest.ask("""async () => {
        const start = document.querySelector("script[defer]").src;
        const { textOf } = await import(start.replace("start.js", "kit/words.js"));
        return [textOf(["Rooms", "Rooms", []]), textOf(["As sent", "constructor", []])];
    }""")
    assert told == ["Räume", "As sent"]
    guest.page.get_by_label("Language").select_option("en")
    guest.sees("Rooms")
    context.close()
