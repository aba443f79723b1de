import ast
import re

from tools.catalogue import SOURCES, TEMPLATE, extract, template_text

SAMPLE = """
_("Play")
phrase("Port {port} is in use.", port=1)
ngettext("{count} mine", "{count} mines", 2)
nphrase("{count} life", "{count} lives", 2)
pgettext("a player", "left")
"""


def template_of(source, folder):
    folder.mkdir()
    (folder / f"{folder.name}.py").write_text(source)
    return template_text(extract([folder]))


def test_the_template_is_up_to_date():
    is_fresh = TEMPLATE.read_text(encoding="utf-8") == template_text(extract())
    assert is_fresh, "Run `python -m tools.catalogue`."


def test_every_form_is_extracted_and_moving_code_changes_nothing(tmp_path):
    text = template_of(SAMPLE, tmp_path / "first")
    for line in (
        'msgid "Play"',
        'msgid "Port {port} is in use."',
        'msgid_plural "{count} mines"',
        'msgid_plural "{count} lives"',
        'msgctxt "a player"\nmsgid "left"',
    ):
        assert line in text
    assert template_of("\n\n".join(reversed(SAMPLE.splitlines())), tmp_path / "second") == text


def users_of_the_catalogue():
    for path in (path for folder in SOURCES for path in folder.rglob("*.py")):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        imports = (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
        if any(node.module == "minemates_shared.words" for node in imports):
            yield path, tree


def is_call_to(node, names):
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in names


def test_every_text_is_a_literal_that_reaches_the_template():
    known = {message.id[0] if message.pluralizable else message.id for message in extract()}
    missed = [
        f"{path}:{node.lineno}"
        for path, tree in users_of_the_catalogue()
        for node in ast.walk(tree)
        if is_call_to(node, ["_", "phrase", "ngettext", "nphrase", "pgettext"])
        and getattr(node.args[node.func.id == "pgettext"], "value", None) not in known
    ]
    assert missed == []


def test_every_text_of_the_page_is_a_literal_that_reaches_the_template():
    known = {message.id[0] if message.pluralizable else message.id for message in extract()}
    call = re.compile(r'(?<!function )\b(?:_\(|ngettext\(|pgettext\(\s*"[^"]*",)\s*(?:"([^"]*)")?')
    scripts = [path.read_text(encoding="utf-8") for folder in SOURCES for path in folder.rglob("*.js")]
    texts = {text for script in scripts for text in call.findall(script)}
    assert "Your name" in texts
    assert texts - known == set()


def test_no_function_that_translates_also_uses_the_underscore_as_a_variable():
    hidden = [
        f"{path}:{function.lineno}"
        for path, tree in users_of_the_catalogue()
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef)
        and any(is_call_to(node, ["_"]) for node in ast.walk(function))
        and any(
            isinstance(node, ast.Name) and node.id == "_" and isinstance(node.ctx, ast.Store)
            for node in ast.walk(function)
        )
    ]
    assert hidden == []
