"""The yardstick: a one-line PyScript page, on the same pinned PyScript and Pyodide, served by us."""

import shutil
from pathlib import Path

from tests.browser.harness import ROOT

PAGE = """<!doctype html>
<meta charset="utf-8">
<title>Stock PyScript</title>
<link rel="icon" href="data:,">
<script type="module" src="static/pyscript/core.js"></script>
<script type="py" config='{"interpreter": "./static/pyodide/pyodide.mjs"}'>
import js; js.performance.mark("app-ready")
</script>
"""


def write_stock_site(folder: Path) -> Path:
    """Under static/, the runtime gets the same cache headers as ours."""
    shutil.copytree(ROOT / "node_modules/@pyscript/core/dist", folder / "static/pyscript")
    shutil.copytree(ROOT / "node_modules/pyodide", folder / "static/pyodide")
    (folder / "index.html").write_text(PAGE, "utf-8")
    return folder
