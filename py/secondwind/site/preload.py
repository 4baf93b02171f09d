"""Runs in Pyodide just before the memory snapshot is taken: whatever it loads costs nothing at start."""

import gc
import importlib
import linecache
import marshal
from pathlib import Path

from secondwind.warm_up import warm_up

# PyScript's package and `secondwind.browser` hold JavaScript objects, so only what they import can be loaded.
ALSO_LOADED = ("asyncio", "base64", "html", "inspect", "json", "pyodide.ffi.wrappers", "random", "traceback")


if __name__ == "__main__":
    warm_up()
    for name in ALSO_LOADED:
        importlib.import_module(name)
    generated = importlib.import_module("sitecustomize")
    Path("/", generated.FILE).write_bytes(marshal.dumps(generated.compiled))
    generated.compiled.clear()
    # cattrs leaves the source of each reader and writer there, for tracebacks.
    linecache.clearcache()
    gc.collect()
    # Nothing loaded so far is ever freed. If the collector counted it, it would leave 9 MB more garbage.
    gc.freeze()
