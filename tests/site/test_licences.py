"""Every section of the licences has its text."""

import json
import shutil

import pytest

from secondwind.site.licences import licences
from tests.browser.harness import ROOT


def checkout_with(root, licence):
    """Its one npm package names a licence, and has no file for it."""
    shutil.copytree(ROOT / "assets/licences", root / "assets/licences")
    shutil.copy(ROOT / "LICENSE", root)
    (root / "node_modules/bare").mkdir(parents=True)
    (root / "node_modules/bare/package.json").write_text('{"author": "Ann Author"}')
    packages = {"": {}, "node_modules/bare": {"version": "1.0.0", "license": licence}}
    (root / "package-lock.json").write_text(json.dumps({"packages": packages}))
    return root


def test_our_own_licence_comes_first_and_credits_the_games():
    ours = licences(ROOT).partition("\nPyodide\n=")[0]
    for words in ["MIT License", "White Crow", "Steffan O'Sullivan", "Katherine Kurtz", "Jason Murray"]:
        assert words in ours


def test_a_package_with_no_licence_file_gets_the_standard_text(tmp_path):
    section = licences(checkout_with(tmp_path, "ISC")).partition("bare 1.0.0 (ISC)")[2]
    assert section.lstrip("=\n").startswith("Copyright (c) Ann Author\n\nPermission to use, copy, modify")


def test_a_licence_with_no_text_stops_the_build(tmp_path):
    with pytest.raises(ValueError, match=r"No licence text for bare 1\.0\.0 \(BSD-3-Clause\)"):
        licences(checkout_with(tmp_path, "BSD-3-Clause"))


@pytest.mark.parametrize(
    ("symbol", "title"),
    [
        (b"ZSTD_compress", "Zstandard"),
        (b"BZ2_bzCompress", "bzip2"),
        (b"expat_2", "Expat"),
        (b"ffi_type_void", "libffi"),
        (b"mimalloc", "mimalloc"),
        (b"PyInit__decimal", "mpdecimal"),
        (b"PyInit__sha2", "HACL"),
        (b"deflate_copyright", "zlib"),
    ],
)
def test_what_is_compiled_into_pyodide_has_its_notice(symbol, title):
    assert symbol in (ROOT / "node_modules/pyodide/pyodide.asm.wasm").read_bytes()
    section = licences(ROOT).partition(f"\n{title}\n=")[2].partition("\n=")[0]
    assert "copyright" in section.lower()


def test_pyodides_notice_lists_exactly_the_changes_that_the_build_makes():
    made = json.loads((ROOT / "py/secondwind/site/node/pyodide-changes.json").read_bytes())
    note = licences(ROOT).partition("\nPyodide\n=")[2].partition("Mozilla Public License Version")[0]
    declared = [line.removeprefix("- ") for line in note.splitlines() if line.startswith("- ")]
    assert declared == [each["change"] for each in made]
    for each in made:
        assert each["find"] in (ROOT / "node_modules/pyodide" / each["file"]).read_text("utf-8")
