"""Memory over a long session, and the objects that cross between Python and JavaScript."""

from playwright.sync_api import Page

from tests.browser.harness import run_python

WARM_UP = 500
ACTIONS = 2000

# Play, undo, a dialog, and another screen and back. Clicked from a script, as real clicks would take minutes.
ROUND = [
    "Spend 1 Stamina",
    "Spend 1 Power",
    "Undo",
    "Spend more…",
    "Close",
    "Sleep",
    "Sheet",
    "Play",
    "Spend 1 Power",
    "Sleep",
]
PLAY = """async ([names, rounds]) => {
  const nameOf = (control) => (control.getAttribute("aria-label") || control.textContent).trim();
  for (let round = 0; round < rounds; round++) {
    for (const name of names) {
      const controls = (document.querySelector("dialog[open]") || document).querySelectorAll("button, a");
      [...controls].find((control) => nameOf(control).startsWith(name)).click();
    }
    await new Promise((resolve) => setTimeout(resolve));
  }
}"""

TRACE_PROXIES = "import pyodide_js; pyodide_js._module.enable_pyproxy_allocation_tracing()"
WASM_SIZE = "pyodide_js._module.HEAPU8.length"
COUNTS = {
    "Python objects": "import gc; gc.collect(); len(gc.get_objects())",
    "JavaScript objects held by Python": "pyodide_js._module._hiwire_num_refs()",
    "Python objects newly held by JavaScript": "pyodide_js._module.pyproxy_alloc_map.size",
}


def _megabytes(page: Page, wasm: int) -> dict[str, float]:
    session = page.context.new_cdp_session(page)
    session.send("HeapProfiler.collectGarbage")
    heap = session.send("Runtime.getHeapUsage")
    session.detach()
    sizes = {
        "WebAssembly memory": wasm,
        "JavaScript heap": heap["usedSize"],
        "buffers and script text": heap["backingStorageSize"],
        "DOM": heap["embedderHeapUsedSize"],
    }
    return {f"{name}, MB": size / 1e6 for name, size in (sizes | {"total": sum(sizes.values())}).items()}


def of_stock(page: Page) -> dict[str, float]:
    """Stock PyScript runs any Python that is added to its page."""
    page.add_script_tag(type="py", content=f"import js, pyodide_js; js.wasmSize = {WASM_SIZE}")
    return _megabytes(page, page.wait_for_function("window.wasmSize").json_value())


def long_session(page: Page) -> dict[int, dict[str, float]]:
    """Readings by the number of actions since the warm-up, which fills the log and the undo history."""
    run_python(page, TRACE_PROXIES)
    readings = {}
    for done, actions in ((0, WARM_UP), (ACTIONS // 2, ACTIONS // 2), (ACTIONS, ACTIONS // 2)):
        page.evaluate(PLAY, [ROUND, actions // len(ROUND)])
        counts = {name: run_python(page, code) for name, code in COUNTS.items()}
        readings[done] = _megabytes(page, run_python(page, WASM_SIZE)) | counts
    return readings
