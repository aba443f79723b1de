import ast
import gettext
import io
import re
import shutil

import pytest

from tools.catalogue import (
    LOCALE,
    SOURCES,
    TEMPLATE,
    compile_translations,
    extract,
    template_text,
    translations_in,
    unfinished,
)
from tools.translations import faults, in_step, read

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


def test_every_translation_is_complete():
    assert translations_in(LOCALE)
    if report := unfinished(LOCALE, read(TEMPLATE.read_text(encoding="utf-8"))):
        pytest.fail(report, pytrace=False)


def compiled(path):
    """Without the header, which names Babel's version."""
    words = gettext.GNUTranslations(io.BytesIO(path.with_suffix(".mo").read_bytes()))._catalog
    return words | {"": ""}, (path.parents[1] / "page.json").read_text(encoding="utf-8")


def test_the_compiled_translations_are_up_to_date(tmp_path):
    copy = shutil.copytree(LOCALE, tmp_path / "locale")
    compile_translations(copy)
    is_fresh = [*map(compiled, translations_in(LOCALE))] == [*map(compiled, translations_in(copy))]
    assert is_fresh, "Run `python -m tools.catalogue`."


HEADER = '# Kept.\nmsgid ""\nmsgstr "Language: zh_CN\\nPlural-Forms: nplurals=1; plural=0;\\n"\n\n'
JOINED = 'msgid "{name} joined"\nmsgstr "%s"\n\n'
MINES = 'msgid "{count} mine"\nmsgid_plural "{count} mines"\nmsgstr[0] "%s"\n\n'
GONE = 'msgid "Gone"\nmsgstr "没了"\n\n'


@pytest.mark.parametrize(
    ("entries", "advice"),
    [
        ("", "has no entry"),
        (JOINED % "", "is not translated"),
        ("#, fuzzy\n" + JOINED % "{name} 加入了", "is fuzzy"),
        (JOINED % "{name} 加入了" + GONE, "'Gone' is stale"),
        *((JOINED % text, "msgstr: {name}") for text in ("加入了", "{名字}", "{name:,}", "{name} {")),
    ],
)
def test_each_fault_of_a_translation_is_named(entries, advice):
    (fault,) = faults(HEADER + entries, read(JOINED % ""))
    assert advice in fault


def test_a_translation_gains_new_texts_loses_old_ones_and_keeps_the_rest():
    template = read(JOINED % "" + MINES % "")
    text = in_step(HEADER + GONE + JOINED % "{name} 加入了", template)
    assert text.startswith(HEADER)
    assert text == in_step(text, template)
    (fault,) = faults(text, template)
    assert text.splitlines()[int(fault.partition(":")[0]) - 1] == 'msgid "{count} mine"'
    assert not list(faults(text.replace('msgstr[0] ""', 'msgstr[0] "{count} 雷"'), template))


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
