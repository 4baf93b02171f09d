"""The rule that decides which modules reach the browser."""

import ast

import pytest

from secondwind.site.library import compile_reachable, slim

LIBRARY = {
    "used.py": b"import needed\ndef debug():\n    import pdb\n    import on_use",
    "needed.py": b"if __name__ == '__main__':\n    import unused",
    "on_use.py": b"",
    "unused.py": b"",
    "pdb.py": b"",
    "package/__init__.py": b"",
    "package/inner.py": b"from . import sibling",
    "package/sibling.py": b"",
    "package/stranger.py": b"",
}


def shipped(app, cache):
    return set(compile_reachable(LIBRARY | {"secondwind/__init__.py": app}, cache)) - {
        "secondwind/__init__.pyc"
    }


def test_imports_are_followed_into_functions_but_not_to_debuggers(tmp_path):
    assert shipped(b"import used", tmp_path) == {"used.pyc", "needed.pyc", "on_use.pyc"}


def test_a_submodule_brings_its_package_and_its_relative_imports(tmp_path):
    expected = {"package/__init__.pyc", "package/inner.pyc", "package/sibling.pyc"}
    assert shipped(b"from package import inner", tmp_path) == expected


def test_the_app_gets_even_an_unwanted_module_that_it_imports_on_use(tmp_path):
    assert shipped(b"def f():\n    import pdb", tmp_path) == {"pdb.pyc"}


def test_an_import_that_the_browser_lacks_stops_the_build(tmp_path):
    with pytest.raises(ModuleNotFoundError, match="secondwind imports numpy"):
        shipped(b"def f():\n    import numpy", tmp_path)


def test_only_the_annotations_that_read_a_form_or_make_a_field_reach_the_browser():
    tree = ast.parse(
        """
'Notes.'
class Wound:
    'Notes.'
    level: int
    def prepare(self, days: int) -> None: 'Notes.'
def helper(days: int, *more: str) -> int: return days
@move
def rest(table: object, minutes: int) -> object: ...
"""
    )
    slim(tree)
    exec(compile(tree, "", "exec"), found := {"move": lambda each: each})
    wound = found["Wound"]
    annotated = (wound, wound.prepare, found["helper"], found["rest"])
    assert [list(each.__annotations__) for each in annotated] == [
        ["level"],
        ["days"],
        [],
        ["table", "minutes"],
    ]
    assert (wound.__doc__, wound.prepare.__doc__, found["helper"](3)) == ("-", None, 3)
