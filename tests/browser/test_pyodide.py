"""The shipped bundle inside Pyodide, and everything that rests on Pyodide's private parts."""

import gzip
import json
import shutil

import pytest

from tests.browser.harness import ROOT, marks, run_python
from tests.browser.tracker_steps import open_example
from tests.rules import case_runner


def test_the_worked_cases_pass_in_the_shipped_bundle(device):
    cases = ROOT / "tests/cases"
    files = {path.name: path.read_text("utf-8") for path in cases.glob("*.json")}
    runner = (ROOT / "tests/rules/case_runner.py").read_text("utf-8")
    ran = run_python(
        device("saved"),
        f"""
import pathlib, sys
folder = pathlib.Path("/cases")
folder.mkdir()
for name, text in {files!r}.items():
    (folder / name).write_text(text, "utf-8")
runner = {{"__name__": "case_runner"}}
exec({runner!r}, runner)
assert sys.platform == "emscripten" and ".zip/" in sys.modules["secondwind.core"].__file__
runner["run_folder"](folder)
""",
    )
    assert ran == len(case_runner.load(cases)) > 0


def test_two_starts_from_the_snapshot_share_no_ids_dice_or_random_numbers(device):
    def start():
        page = device()
        assert "snapshot-restored" in marks(page)
        open_example(page)
        results = []
        # Eight rolls of four Fudge dice all agree by chance less than once in a million runs.
        for _ in range(8):
            page.get_by_role("button", name="Rank").click()
            page.get_by_role("dialog").get_by_role("button", name="Roll", exact=True).click()
            results.append(page.get_by_role("contentinfo").inner_text())
        return page.url, results, run_python(page, "import random; random.random()")

    for first, second in zip(start(), start(), strict=True):
        assert first != second


def test_the_snapshot_keeps_this_browsers_call_trampoline_and_time_zone(device):
    page = device(timezone_id="Asia/Kolkata")
    trampoline = """
from pyodide_js import _module as m
m.HEAP32[(getattr(m, "__PyRuntime") + m.HEAP32[getattr(m, "__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET") // 4]) // 4]
"""
    assert run_python(page, trampoline) > 0
    local = "import datetime; datetime.datetime.fromtimestamp(1_800_000_000).strftime('%H:%M')"
    assert run_python(page, local) == "13:30"


def from_another_pyodide(snapshot):
    build_id = snapshot.index(b"\0snp") + 16
    return snapshot[:build_id] + bytes(32) + snapshot[build_id + 32 :]


@pytest.mark.parametrize(
    "spoil", [from_another_pyodide, lambda snapshot: snapshot[:-5000]], ids=["foreign", "short"]
)
def test_a_bad_snapshot_gives_an_ordinary_start(device, host, tmp_path, spoil):
    host.folder = shutil.copytree(host.folder, tmp_path / "site")
    [snapshot] = host.folder.glob("static/snapshot.*")
    snapshot.write_bytes(spoil(gzip.decompress(snapshot.read_bytes())))
    page = device(host)
    assert "app-ready" in marks(page)
    assert "snapshot-restored" not in marks(page)


def test_the_trimmed_library_has_what_is_imported_on_use(device):
    found = run_python(
        device(),
        """
import datetime, importlib, json, pkgutil, traceback, zipimport, segno, secondwind
modules = [name for name in zipimport._zip_directory_cache[secondwind.__loader__.archive]
           if name.startswith("secondwind/") and name.endswith(".pyc") and "/compiled/" not in name]
for path in modules:
    importlib.import_module(path.removesuffix(".pyc").removesuffix("/__init__").replace("/", "."))
try:
    json.lods
except AttributeError:
    trace = traceback.format_exc()
json.dumps({
    "site": [path for path in modules if "/site/" in path],
    "qr": segno.make("Ælfric ⚔").svg_inline()[:4],
    "text": ["é".encode(name).decode(name) for name in ("utf-8-sig", "utf-16", "utf-32-be", "cp1252")],
    "date": datetime.date.fromisoformat("2020-02-29").day,
    "trace": "Did you mean" in trace,
})
""",
    )
    assert json.loads(found) == {"site": [], "qr": "<svg", "text": ["é"] * 4, "date": 29, "trace": True}
