"""`python -m secondwind.site.build [DIST]`: writes the site and the saved page from a checkout."""

import argparse
import hashlib
import os
import runpy
import shutil
from dataclasses import replace
from pathlib import Path

from secondwind.site import hosted, saved_page
from secondwind.site.licences import licences
from secondwind.site.runtime import Part, Runtime, build_runtime


def _version(root: Path, runtime: Runtime, notices: str) -> str:
    """The release and a hash of what was built. Snapshots differ from run to run, so they are left out."""
    release = runpy.run_path(str(root / "py/secondwind/__init__.py"))["__version__"]
    digest = hashlib.sha256(saved_page.template(root, runtime, release, notices).encode())
    for name, part in runtime.parts.items():
        if name != "snapshot":
            digest.update(part.content)
    return f"{release} ({digest.hexdigest()[:7]})"


def build(root: Path, dist: Path, site_url: str = "") -> None:
    site_url = site_url and site_url.rstrip("/") + "/"
    runtime, notices = build_runtime(root), licences(root)
    version = _version(root, runtime, notices)
    template = Part(saved_page.template(root, runtime, version, notices).encode(), ".bin", packed=True)
    runtime = replace(runtime, parts=runtime.parts | {"template": template})
    files = hosted.site_files(root, runtime, version, site_url, notices)
    files[saved_page.FILE_NAME] = saved_page.fill(runtime.parts, site_url).encode()
    files |= {path.name: path.read_bytes() for path in root.glob("docs/*.schema.json")}
    site = dist / "site"
    shutil.rmtree(site, ignore_errors=True)
    for name, content in files.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_bytes(content)
    shutil.copyfile(site / saved_page.FILE_NAME, dist / saved_page.FILE_NAME)


if __name__ == "__main__":
    checkout = Path(__file__).parents[3]
    parser = argparse.ArgumentParser(description="Build the site and the saved page.")
    parser.add_argument("dist", nargs="?", type=Path, default=checkout / "dist")
    dist = parser.parse_args().dist
    build(checkout, dist, os.environ.get("SITE_URL", ""))
    print(f"Built {dist / 'site'} and {dist / saved_page.FILE_NAME}")
