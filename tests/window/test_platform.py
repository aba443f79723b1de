"""The window on X11: displays, the clipboard, keyboards, languages, fonts and the size of text."""

import subprocess

from tests.client.test_language import install
from tests.needs import need
from tests.window.desktop import home_of

FONTS = "__import__('sys').modules['minemates_client.ui.kit.drawing.fonts']"
CHINESE = {"English": "简体中文", "Settings": "设置", "Playing as {name}": "你是 {name}"}
# Notes each text that is cut short from now on.
NOTE_CUTS = """(cut := set(), fit := ui.paint.fonts.fit, setattr(ui.paint.fonts, 'fit',
    lambda text, *rest: (shown := fit(text, *rest), shown == text or cut.add(text))[0])) and 0"""


def test_a_fractional_dpi_is_taken_and_the_window_is_centred_in_the_work_area(open_game):
    ada = open_game(dpi=115.2, screen=(1920, 1080))
    assert ada.ask("window.dpi, window.size") == [115, [1342, 839]]
    above_a_panel = ["-format", "_NET_WORKAREA", "32c", "-set", "_NET_WORKAREA", "100,0,1820,800"]
    subprocess.run([need("xprop", "x11-utils"), "-root", *above_a_panel], env=ada.env, check=True)
    ada.ask("window._fit_to_display()")
    ada.until("(window.get_location(), window.size) == ((339, 40), (1342, 760))")


def test_text_in_any_script_is_copied_whole_pasted_and_drawn(open_game):
    ada = open_game()
    ada.press("invite")
    ada.paste("扫雷 José 🙂")
    ada.key("ctrl+a", "ctrl+c")
    assert ada.clipboard() == "扫雷 José 🙂"
    assert ada.ask(f"[{FONTS}.drawable(t) for t in ('\\ufe0fAda', '\\u200b\\u0301\\u3164', 'e\\u0301')]") == [
        "Ada",
        "",
        "e\u0301",
    ], "nothing without a width comes first"


def test_settings_change_the_language_at_once_and_it_is_kept(open_game, tmp_path):
    install(home_of("Ada", tmp_path / "Ada"), "zh_CN", CHINESE)
    ada = open_game(LANGUAGE="zh_SG")
    ada.sees("你是 Ada")
    ada.press("settings", "language", "language:en")
    ada.sees("Playing as Ada")
    ada.press("language", "language:zh_cn")
    ada.sees("设置")
    ada.press("done")
    open_game(LANGUAGE="en").sees("你是 Ada")


def test_without_a_font_for_the_language_it_speaks_english_and_says_why(open_game, tmp_path):
    install(home_of("Ada", tmp_path / "Ada"), "zh_CN", CHINESE)
    only_dejavu = tmp_path / "fonts.conf"
    only_dejavu.write_text(
        f"<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir><cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    ada = open_game(LANGUAGE="zh_CN", FONTCONFIG_FILE=str(only_dejavu))
    ada.sees("fonts-noto-cjk")
    ada.press("ok")
    ada.sees("Playing as Ada")


def test_the_largest_text_is_larger_and_fits_the_smallest_window(open_game):
    ada = open_game(screen=(800, 680))
    ada.ask(NOTE_CUTS)
    outside = (
        "[id for id, c in ui.router.controls.items() if ui.area.inset(-1).overlap(c.rect).h < c.rect.h - 1]"
    )

    def tour(size):
        ada.ask("cut.clear()")
        steps = (
            "settings",
            f"text-size:{size}",
            "done",
            "rules",
            "done",
            "board:solo",
            "cancel",
            "play:race",
        )
        for step in (*steps, "leave"):
            ada.press(step)
            assert ada.ask(outside) == [], step
        ada.control("settings")
        return set(ada.ask("cut")), ada.ask("ui.paint.text_width('Minemates', 14) * ui.scale")

    (usually_cut, usual), (cut, largest) = tour(100), tour(130)
    assert ada.ask("window.size") == [800, 600]
    assert largest > 1.25 * usual
    assert cut <= usually_cut
