"""The bundled Chinese, beside English in one room."""

from tests.browser.test_together import link_of

MESSAGES = "__import__('sys').modules['minemates_shared.protocol.to_server']"


def test_each_reader_gets_a_notice_in_their_own_language_from_a_chinese_host(open_game, visit, tmp_path):
    ming = open_game(
        "host", "--port", 0, "--mode", "coop", "--level", "beginner", LANGUAGE="zh_CN", HOME=str(tmp_path)
    )
    kit = visit(link_of(ming), locale="en-GB").join("Kit")
    hua = visit(link_of(ming), locale="zh-CN")
    hua.sees("Ada 邀请你合作扫雷")
    hua.join("小华")
    ming.press("start")
    ming.until("session.may_move()")
    ming.press("menu", "export", "ok")
    hua.sees("Ada 把这局保存成了文件")
    kit.sees("Ada saved this game to a file")
    ming.ask(f"session.send({MESSAGES}.Kick(session.member_id))")
    ming.sees("你不能移出自己")


def test_the_page_switches_from_the_browsers_language_and_keeps_the_choice(visit, address):
    hua = visit(address, locale="zh-SG")
    hua.sees("创建房间")
    hua.page.get_by_label("语言").select_option("en")
    hua.sees("Open a room")
    hua.visit(address).sees("Open a room")
    hua.page.get_by_label("Language").select_option(label="简体中文")
    hua.sees("创建房间")
    visit(address, locale="zh-TW").sees("Open a room")
