"""Hatchling's build hook: builds the site and puts it in the wheel, which then needs no Node."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface[Any]):
    def dependencies(self) -> list[str]:
        """The libraries that go into the browser, at their locked versions."""
        lines = Path(self.root, "requirements/runtime.txt").read_text("utf-8").splitlines()
        return [line.removesuffix("\\").strip() for line in lines if line[:1].isalpha()]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Building Second Wind from source needs Node 20 or newer. Its wheel does not.")
        if not (root / "node_modules").exists():
            subprocess.run([npm, "ci", "--omit=dev", "--ignore-scripts", "--no-audit"], cwd=root, check=True)
        # Kept on the hook, so that the folder lasts until the wheel is written.
        self._dist = tempfile.TemporaryDirectory()
        path = os.pathsep.join([str(root / "py"), *sys.path])
        build = [sys.executable, "-m", "secondwind.site.build", self._dist.name]
        subprocess.run(build, env=os.environ | {"PYTHONPATH": path}, check=True)
        build_data["force_include"] |= {
            str(Path(self._dist.name, "site")): "secondwind/site/built",
            "assets/content": "secondwind/assets/content",
            "assets/examples": "secondwind/assets/examples",
        }
