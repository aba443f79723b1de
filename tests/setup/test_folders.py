from collections import Counter

from tools.catalogue import SOURCES


def crowded(folders):
    modules = (path for folder in folders for path in folder.rglob("*.py") if not path.name.startswith("__"))
    return {folder: count for folder, count in Counter(path.parent for path in modules).items() if count > 8}


def test_no_folder_of_the_source_has_more_than_eight_loose_modules():
    assert all(folder.is_dir() for folder in SOURCES)
    assert crowded(SOURCES) == {}


def test_a_ninth_module_is_noticed(tmp_path):
    for name in ("__init__", "__main__", *"abcdefgh"):
        (tmp_path / f"{name}.py").touch()
    assert crowded([tmp_path]) == {}
    (tmp_path / "i.py").touch()
    assert crowded([tmp_path]) == {tmp_path: 9}
