"""Runs in Pyodide just before the memory snapshot is taken: whatever it loads costs nothing at start."""

import gc
import importlib
import json
import linecache
import marshal
import sys
from pathlib import Path

from secondwind.ui.lookup import jinja
from secondwind.warm_up import warm_up

# PyScript's package and `secondwind.browser` hold JavaScript objects, so only what they import can be loaded.
ALSO_LOADED = ("asyncio", "base64", "html", "inspect", "json", "pyodide.ffi.wrappers", "random", "traceback")


if __name__ == "__main__":
    warm_up()
    for name in ALSO_LOADED:
        importlib.import_module(name)
    files = [getattr(each, "__file__", None) for each in sys.modules.values()]
    files += [each.root_render_func.__globals__["__file__"] for each in (jinja.cache or {}).values()]
    Path("/loaded.json").write_text(json.dumps(files))
    generated = importlib.import_module("sitecustomize")
    Path("/", generated.FILE).write_bytes(marshal.dumps(generated.compiled))
    generated.compiled.clear()
    # cattrs leaves the source of each reader and writer there, for tracebacks.
    linecache.clearcache()
    gc.collect()
    # Nothing loaded so far is ever freed. If the collector counted it, it would leave 9 MB more garbage.
    gc.freeze()
