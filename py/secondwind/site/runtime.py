"""Makes the parts that both builds run on: scripts, Pyodide, the Python library and its snapshot."""

import hashlib
import json
import os
import shutil
import subprocess
import tempfile
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from importlib import metadata
from pathlib import Path

import deflate
import zstandard

from secondwind.site import rules_pages, sitecustomize
from secondwind.ui.environment import environment

# The Python libraries that the browser gets.
DISTRIBUTIONS = ("attrs", "cattrs", "Jinja2", "MarkupSafe", "segno", "typing_extensions")
SHIPPED_ASSETS = ("content", "examples")
# A saved page always starts from its snapshot, and would be 2 MB larger with this part.
SITE_ONLY = "startup"
# Slow to build, but every first visit downloads less.
GZIP_LEVEL, ZSTANDARD_LEVEL = 10, 22

_HERE = Path(__file__).parent
_SCRIPTS = ("interpreter", "emscripten", "pyscript", "wire", "camera")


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
        _stage_python(root, work / "source")
        python = _python_parts(root, work, wasm)
        return Runtime(
            shell=(work / "shell.js").read_text("utf-8"),
            service_worker=(work / "service-worker.js").read_text("utf-8"),
            parts={
                **{name: Part((work / f"{name}.js").read_bytes(), ".js") for name in _SCRIPTS},
                "wasm": Part(wasm, ".wasm"),
                "library": Part(python["library"], ".bin", packed=True),
                SITE_ONLY: Part(python[SITE_ONLY], ".zst"),
                "snapshot": Part(python["snapshot"], ".bin", packed=True),
            },
        )


def _python_parts(root: Path, work: Path, wasm: bytes) -> dict[str, bytes]:
    """The library and snapshot take two thirds of a build, so they are cached until an input changes."""
    tools = [*_HERE.glob("*.py"), *_HERE.glob("node/*"), *root.glob("assets/boot/runtime/*")]
    digest = hashlib.sha256(wasm + (root / "package-lock.json").read_bytes())
    for path in sorted(tools):
        digest.update(path.read_bytes())
    for path in sorted(each for each in (work / "source").rglob("*") if each.is_file()):
        digest.update(bytes(path.relative_to(work)) + hashlib.sha256(path.read_bytes()).digest())
    cache_file = root / "build/python-parts.zip"
    with suppress(FileNotFoundError, zipfile.BadZipFile), zipfile.ZipFile(cache_file) as archive:
        if archive.comment == digest.hexdigest().encode():
            return {name: archive.read(name) for name in archive.namelist()}
    parts = _make_python_parts(root, work, wasm)
    with zipfile.ZipFile(cache_file, "w") as archive:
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
        "library": _without_loaded_modules(
            work / "library.zip", json.loads((work / "loaded.json").read_bytes())
        ),
        SITE_ONLY: _startup_archive(work / "library.zip", work / sitecustomize.FILE),
        "snapshot": (work / "snapshot.bin").read_bytes(),
    }


def _without_loaded_modules(path: Path, loaded: list[str | None]) -> bytes:
    """Zeros the modules and templates that the snapshot has. Removing them would move offsets it holds."""
    names = {each.partition(".zip/")[2].removesuffix("c") + "c" for each in loaded if each}
    rest = bytearray(path.read_bytes())
    with zipfile.ZipFile(path) as archive:
        for entry in (each for each in archive.infolist() if each.filename in names):
            start = entry.header_offset + len(entry.FileHeader())
            rest[start : start + entry.file_size] = bytes(entry.file_size)
    return bytes(rest)


def _startup_archive(path: Path, generated: Path) -> bytes:
    """The whole library, for a first visit. Zstandard makes it a quarter smaller than gzip does."""
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr(zipfile.ZipInfo(generated.name), generated.read_bytes())
    return zstandard.compress(path.read_bytes(), ZSTANDARD_LEVEL)


def _node(script: str, *paths: Path) -> None:
    # The snapshot remembers the time zone that it was made in.
    command = ["node", str(_HERE / "node" / script), *map(str, paths)]
    subprocess.run(command, check=True, env=os.environ | {"TZ": "UTC"})


def _stage_python(root: Path, target: Path) -> None:
    """The app, and the installed libraries, so that the browser runs the versions that the tests ran."""
    app = target / "secondwind"
    modules = {path.relative_to(root / "py"): path for path in (root / "py/secondwind").rglob("*.py")}
    modules = {name: path for name, path in modules.items() if not name.is_relative_to("secondwind/site")}
    modules[Path("sitecustomize.py")] = Path(sitecustomize.__file__)
    for library in DISTRIBUTIONS:
        files = metadata.files(library) or []
        modules |= {Path(file): Path(file.locate()) for file in files if file.suffix == ".py"}
    for name, path in modules.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target / name)
    for folder in SHIPPED_ASSETS:
        shutil.copytree(root / "assets" / folder, app / "assets" / folder)
    rules_pages.add_to_templates(root)
    environment.compile_templates(app / "ui/compiled", extensions=["html"], zip=None, ignore_errors=False)
