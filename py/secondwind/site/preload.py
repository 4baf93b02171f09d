"""Runs in Pyodide just before the memory snapshot is taken: whatever it loads costs nothing at start."""

import gc
import importlib
import marshal
from pathlib import Path

from secondwind.ui.warm_up import warm_up

# PyScript's package and `secondwind.browser` hold JavaScript objects, so only what they import can be loaded.
FOR_THE_BROWSER = (
    "asyncio",
    "base64",
    "html",
    "inspect",
    "json",
    "pyodide.ffi.wrappers",
    "random",
    "traceback",
)


def preload() -> None:
    warm_up()
    for name in FOR_THE_BROWSER:
        importlib.import_module(name)
    generated = importlib.import_module("sitecustomize")
    Path("/", generated.FILE).write_bytes(marshal.dumps(generated.compiled))
    generated.compiled.clear()
    gc.collect()
    # What is loaded by now lives for good; the collector need not walk it again in the middle of a tap.
    gc.freeze()


if __name__ == "__main__":
    preload()
