"""Builds release 1 from its source, with no need of git's history or the network.

The archive was made by:
git archive -9 -o tests/browser/release-1.tar.gz 5bffc94 \
    assets py index.html package-lock.json pyproject.toml pyscript.toml
"""

import fcntl
import hashlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.browser.harness import ROOT

ARCHIVE = Path(__file__).with_name("release-1.tar.gz")


def built() -> Path:
    """Its dist folder, which is kept until the archive or a dependency changes."""
    inputs = (ARCHIVE, ROOT / "package-lock.json", ROOT / "requirements/runtime.txt")
    recipe = hashlib.sha256(b"".join(path.read_bytes() for path in inputs)).hexdigest()
    dist = ROOT / "build/release-1" / recipe[:16]
    dist.parent.mkdir(parents=True, exist_ok=True)
    with (dist.parent / "lock").open("w") as lock:
        # One of pytest's workers builds, and the others wait for it.
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not dist.exists():
            with tempfile.TemporaryDirectory(dir=dist.parent) as folder:
                _build(Path(folder)).rename(dist)
    return dist


def _bundled_packages(root: Path) -> set[tuple[str, str]]:
    packages = json.loads((root / "package-lock.json").read_text("utf-8"))["packages"]
    return {(name, each["version"]) for name, each in packages.items() if name and not each.get("dev")}


def _build(root: Path) -> Path:
    subprocess.run(["tar", "-xzf", ARCHIVE, "-C", root], check=True)
    moved = _bundled_packages(root) - _bundled_packages(ROOT)
    assert not moved, f"Release 1 borrows our node_modules, which no longer has {sorted(moved)}."
    (root / "node_modules").symlink_to(ROOT / "node_modules")
    # Bytecode is cached by its source, so the two releases can share it.
    (root / "build").mkdir()
    (root / "build/bytecode").symlink_to(ROOT / "build/bytecode")
    its_own_code = os.environ | {"PYTHONPATH": str(root / "py"), "SITE_URL": ""}
    subprocess.run([sys.executable, "-m", "secondwind.site.build"], check=True, cwd=root, env=its_own_code)
    # Older than any build of today's, or a host that swaps the two would answer "not modified".
    for path in (root / "dist/site").iterdir():
        os.utime(path, (0, 0))
    return root / "dist"
