import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from minemates_client import language
from minemates_client.platform.current import PLATFORM


def install(home, code, words):
    catalogue = Catalog(fuzzy=False)
    for english, translated in words.items():
        catalogue.add(english, translated, context="this language" if english == "English" else None)
    path = home / "locale" / code / "LC_MESSAGES" / "minemates.mo"
    path.parent.mkdir(parents=True)
    with path.open("wb") as file:
        write_mo(file, catalogue)


@pytest.fixture(autouse=True)
def catalogues(home, tmp_path, monkeypatch):
    monkeypatch.setattr(language, "_BUNDLED", tmp_path / "none")
    for name in language._VARIABLES:
        monkeypatch.delenv(name, raising=False)
    install(home, "zh_CN", {"English": "简体中文"})
    install(home, "pt_BR", {})
    install(home, "pt_PT", {})


@pytest.mark.parametrize(
    ("system", "code"),
    [
        (["zh-CN", "en-US"], "zh_cn"),
        (["zh-Hans-HK"], "zh_cn"),
        (["zh_SG.UTF-8"], "zh_cn"),
        (["zh-Hant-CN"], "en"),
        (["zh-TW", "pt-PT"], "pt_pt"),
        (["en-GB", "zh-CN"], "en"),
        (["fr-FR", "pt"], "pt_br"),
        (["C.UTF-8"], "en"),
        ([], "en"),
    ],
)
def test_it_follows_the_first_of_the_systems_languages_that_it_has(monkeypatch, system, code):
    monkeypatch.setattr(PLATFORM, "languages", lambda: system)
    assert language.choose_language("").code == code


def test_a_variable_overrides_the_system_and_the_setting_overrides_both(monkeypatch):
    monkeypatch.setattr(PLATFORM, "languages", lambda: ["pt-BR"])
    monkeypatch.setenv("LANG", "pt_PT.UTF-8")
    monkeypatch.setenv("LANGUAGE", "fr:zh_CN")
    assert [language.choose_language(chosen).code for chosen in ("", "en", "gone")] == [
        "zh_cn",
        "en",
        "zh_cn",
    ]


def test_a_language_goes_by_its_own_name_or_else_its_code():
    assert [each.name for each in language.languages().values()] == ["English", "pt_br", "pt_pt", "简体中文"]
