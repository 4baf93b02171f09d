"""Makes the parts that both builds run on: scripts, Pyodide, the Python library and its snapshot."""

import hashlib
import importlib.util
import json
import os
import shutil
import subprocess
import tempfile
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import deflate
import zstandard

from secondwind.site import rules_pages, sitecustomize
from secondwind.ui.environment import environment

DISTRIBUTIONS = {
    "attrs": ("attr", "attrs"),
    "cattrs": ("cattrs",),
    "Jinja2": ("jinja2",),
    "MarkupSafe": ("markupsafe",),
    "segno": ("segno",),
    "typing_extensions": ("typing_extensions",),
}
"""The libraries that the browser gets, each with the modules it installs."""

SHIPPED_ASSETS = ("content", "examples")
# A saved page always starts from its snapshot, and would be 2 MB larger with this part.
SITE_ONLY = "startup"
# Slow, but every first visit waits for what they save.
GZIP_LEVEL, ZSTANDARD_LEVEL = 10, 19

_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Part:
    """One file of the runtime. `packed` ones are served gzipped, as hosts compress only known types."""

    content: bytes
    suffix: str
    packed: bool = False

    @cached_property
    def gzipped(self) -> bytes:
        # Ordinary gzip, but 5% smaller than zlib's, which keeps the saved page under 16 MB.
        return bytes(deflate.gzip_compress(self.content, GZIP_LEVEL))

    @property
    def served(self) -> bytes:
        return self.gzipped if self.packed else self.content


@dataclass(frozen=True)
class Runtime:
    shell: str
    service_worker: str
    parts: dict[str, Part]


def build_runtime(root: Path) -> Runtime:
    wasm = (root / "node_modules/pyodide/pyodide.asm.wasm").read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        _node("bundle.mjs", root, work)
        _stage_app(root, work / "source/secondwind")
        _stage_libraries(work / "source")
        shutil.copy(sitecustomize.__file__, work / "source")
        python = _python_parts(root, work, wasm)
        return Runtime(
            shell=(work / "shell.js").read_text("utf-8"),
            service_worker=(work / "service-worker.js").read_text("utf-8"),
            parts={
                "interpreter": Part((work / "interpreter.js").read_bytes(), ".js"),
                "emscripten": Part((work / "emscripten.js").read_bytes(), ".js"),
                "pyscript": Part((work / "pyscript.js").read_bytes(), ".js"),
                "wire": Part((work / "wire.js").read_bytes(), ".js"),
                "camera": Part((work / "camera.js").read_bytes(), ".js"),
                "wasm": Part(wasm, ".wasm"),
                "library": Part(python["library"], ".bin", packed=True),
                SITE_ONLY: Part(python[SITE_ONLY], ".zst"),
                "snapshot": Part(python["snapshot"], ".bin", packed=True),
            },
        )


def _python_parts(root: Path, work: Path, wasm: bytes) -> dict[str, bytes]:
    """They take two thirds of a build, so the last ones are kept until an ingredient changes."""
    tools = [*_HERE.glob("*.py"), *_HERE.glob("node/*"), *root.glob("assets/boot/runtime/*")]
    digest = hashlib.sha256(wasm + (root / "package-lock.json").read_bytes())
    for path in sorted(tools):
        digest.update(path.read_bytes())
    for path in sorted(each for each in (work / "source").rglob("*") if each.is_file()):
        digest.update(bytes(path.relative_to(work)) + hashlib.sha256(path.read_bytes()).digest())
    kept = root / "build/python-parts.zip"
    with suppress(FileNotFoundError, zipfile.BadZipFile), zipfile.ZipFile(kept) as archive:
        if archive.comment == digest.hexdigest().encode():
            return {name: archive.read(name) for name in archive.namelist()}
    parts = _make_python_parts(root, work, wasm)
    with zipfile.ZipFile(kept, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
        archive.comment = digest.hexdigest().encode()
    return parts


def _make_python_parts(root: Path, work: Path, wasm: bytes) -> dict[str, bytes]:
    compiler = b"".join((_HERE / name).read_bytes() for name in ("library.py", "node/compile.mjs"))
    cache = root / "build/bytecode" / hashlib.sha256(wasm + compiler).hexdigest()[:16]
    cache.mkdir(parents=True, exist_ok=True)
    _node("compile.mjs", work, cache)
    _node("snapshot.mjs", root, work)
    return {
        "library": _not_loaded(work / "library.zip", json.loads((work / "loaded.json").read_bytes())),
        SITE_ONLY: _whole(work / "library.zip", work / sitecustomize.FILE),
        "snapshot": (work / "snapshot.bin").read_bytes(),
    }


def _not_loaded(path: Path, loaded: list[str | None]) -> bytes:
    """The zip with zeros for the modules that the snapshot has, so that it finds the rest where they were."""
    names = {each.partition(".zip/")[2].removesuffix("c") + "c" for each in loaded if each}
    rest = bytearray(path.read_bytes())
    with zipfile.ZipFile(path) as archive:
        for entry in (each for each in archive.infolist() if each.filename in names):
            start = entry.header_offset + len(entry.FileHeader())
            rest[start : start + entry.file_size] = bytes(entry.file_size)
    return bytes(rest)


def _whole(path: Path, generated: Path) -> bytes:
    """For a first visit. Zstandard sees what modules have in common, and beats gzip by a quarter."""
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr(zipfile.ZipInfo(generated.name), generated.read_bytes())
    return zstandard.compress(path.read_bytes(), ZSTANDARD_LEVEL)


def _node(script: str, *paths: Path) -> None:
    # The snapshot remembers the time zone that it was made in.
    command = ["node", str(_HERE / "node" / script), *map(str, paths)]
    subprocess.run(command, check=True, env=os.environ | {"TZ": "UTC"})


def _copy_modules(source: Path, target: Path, leave_out: str | None = None) -> None:
    for path in source.rglob("*.py"):
        relative = path.relative_to(source)
        if relative.parts[0] != leave_out:
            (target / relative).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target / relative)


def _stage_app(root: Path, target: Path) -> None:
    _copy_modules(root / "py/secondwind", target, leave_out="site")
    for name in SHIPPED_ASSETS:
        shutil.copytree(root / "assets" / name, target / "assets" / name)
    rules_pages.add_to_templates(root)
    environment.compile_templates(target / "ui/compiled", extensions=["html"], zip=None, ignore_errors=False)


def _stage_libraries(target: Path) -> None:
    """Copies the installed libraries, so the browser runs the versions that the tests ran."""
    for modules in DISTRIBUTIONS.values():
        for name in modules:
            spec = importlib.util.find_spec(name)
            if spec is None or spec.origin is None:
                raise ModuleNotFoundError(name)
            origin = Path(spec.origin)
            if spec.submodule_search_locations:
                _copy_modules(origin.parent, target / name)
            else:
                shutil.copyfile(origin, target / origin.name)
