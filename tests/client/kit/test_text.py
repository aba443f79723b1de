import pytest

from minemates_client.ui.kit.drawing.line_breaks import line_end


@pytest.mark.parametrize(
    ("text", "fitting", "line"),
    [
        ("open every cell", 12, "open every"),
        ("open every cell", 10, "open every"),
        ("unbreakable", 4, "unbr"),
        ("don’t “quote” it", 9, "don’t"),
        ("按 F 键可以标雷", 7, "按 F 键可以"),
        ("打开格子，不要踩雷。", 4, "打开格"),
        ("打开格子。”然后", 5, "打开格"),
        ("选择（高级）", 3, "选择"),
        ("选择“高级”", 3, "选择"),
        ("欢迎来到Minemates", 8, "欢迎来到"),
        ("请稍候……", 4, "请稍"),
        ("。。。。", 2, "。。"),
    ],
)
def test_where_a_line_ends(text, fitting, line):
    assert text[: line_end(text, fitting)] == line
