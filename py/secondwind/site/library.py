"""Makes the browser's Python library: the app and everything it imports, as bytecode in one zip.

This runs inside Pyodide under Node (node/compile.mjs), so it imports only the standard library.
"""

import ast
import hashlib
import importlib.util
import marshal
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path
from types import CodeType
from typing import NamedTuple

APP = "secondwind"
# Every module of these is shipped, whether or not anything imports it.
SHIPPED_WHOLE = (APP, "pyscript", "_pyodide")
SLIMMED = (APP, "jinja2", "markupsafe")
# Functions with these decorators or names keep their annotations, by which a form's values are converted.
KEEP_ANNOTATIONS = {"action", "amendment", "edit", "move", "keeps_annotations", "prepare", "__init__"}
PROVIDED_BY_JAVASCRIPT = ("js", "pyodide_js", "polyscript")

# Imported by the interpreter or by Pyodide from C or JavaScript, where no import statement shows it.
HIDDEN_IMPORTS = """
    _pylong _sysconfigdata__emscripten_wasm32-emscripten
    copyreg encodings.ascii encodings.cp1252 encodings.cp437 encodings.latin_1
    encodings.raw_unicode_escape encodings.unicode_escape encodings.utf_8 encodings.utf_8_sig
    encodings.utf_16 encodings.utf_16_be encodings.utf_16_le encodings.utf_32 encodings.utf_32_be
    encodings.utf_32_le encodings.shift_jis pyodide._package_loader pyodide.code
    pyodide.ffi.wrappers pyodide.webloop site sitecustomize warnings
""".split()  # noqa: SIM905

# Large packages that libraries import only inside debugging, testing or network functions.
# One is still shipped if the app imports it, or if any shipped module imports it at its top level.
SKIPPED_IF_LAZY = """
    _pyrepl _strptime argparse asyncio.tools bz2 calendar compression concurrent.futures.interpreter
    concurrent.futures.process ctypes doctest email ftplib getopt http importlib.metadata lzma
    multiprocessing pdb plistlib pprint py_compile pydoc pyodide.console pyodide.http rlcompleter ssl
    statistics tarfile tracemalloc unittest urllib.request webbrowser xml
""".split()  # noqa: SIM905

# Imported at a top level and never used, so shipped empty: segno's XML helper imports the first, which
# brings email, http and ssl. The second stands in for a C module that Pyodide has. The rest are for Windows.
EMPTIED = ("urllib/request.py", "_pydatetime.py", "asyncio/windows_events.py", "asyncio/windows_utils.py")

# In CPython's table of locations: the next 16 bytes of code are on the same line, with no columns.
_SAME_LINE = b"\xef\0"


class Import(NamedTuple):
    name: str
    lazy: bool  # Inside a function, so it may never run.
    certain: bool  # False for the `b` of `from a import b`, which may be an attribute and not a module.


def within(name: str, packages: list[str] | tuple[str, ...]) -> bool:
    return any(name == package or name.startswith(f"{package}.") for package in packages)


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def find_imports(node: ast.AST, package: str, lazy: bool = False) -> Iterator[Import]:
    children: list[ast.AST] = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Import):
        yield from (Import(alias.name, lazy, True) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
        yield Import(base, lazy, True)
        yield from (Import(f"{base}.{alias.name}", lazy, False) for alias in node.names)
    elif isinstance(node, ast.If) and ast.unparse(node.test).endswith(("TYPE_CHECKING", "== '__main__'")):
        children = list(node.orelse)
    lazy = lazy or isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    for child in children:
        if not isinstance(child, ast.expr):
            yield from find_imports(child, package, lazy)


def slim(tree: ast.Module) -> None:
    """Drops docstrings and functions' annotations, which are a fifth of the app's bytecode."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.returns = None
            marks = {node.name, *(ast.unparse(each).partition("(")[0] for each in node.decorator_list)}
            for argument in () if marks & KEEP_ANNOTATIONS else ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node):
            node.body[0] = ast.copy_location(ast.Pass(), node.body[0])
        if isinstance(node, ast.ClassDef):
            # A dataclass with no docstring takes a millisecond to write one for itself.
            node.body.insert(0, ast.copy_location(ast.parse("'-'").body[0], node.body[0]))


def without_lines(code: CodeType) -> CodeType:
    """A traceback then names the file and the function alone. An empty table would break `traceback`."""
    inner = tuple(without_lines(each) if isinstance(each, CodeType) else each for each in code.co_consts)
    table = _SAME_LINE * (len(code.co_code) // 16 + 1)
    return code.replace(co_consts=inner, co_firstlineno=1, co_linetable=table)


def compile_module(path: str, source: bytes, cache: Path) -> tuple[bytes, list[Import]]:
    """A module's .pyc and its imports. Compiling in WebAssembly is slow, so the result is kept."""
    entry = cache / hashlib.sha256(path.encode() + source).hexdigest()
    if not entry.exists():
        tree = ast.parse(source, path)
        if within(module_name(path), SLIMMED):
            slim(tree)
        # Pyodide reads its own docstrings, and the app keeps its assertions.
        optimize = 0 if within(module_name(path), (APP, "pyodide", "_pyodide")) else 2
        code = compile(tree, path, "exec", dont_inherit=True, optimize=optimize)
        if not within(module_name(path), (APP,)) or "/compiled/" in path:
            code = without_lines(code)
        # The flag 1 tells Python not to check the source's hash, which can therefore be zeros.
        header = importlib.util.MAGIC_NUMBER + b"\1\0\0\0" + bytes(8)
        imports = [tuple(found) for found in find_imports(tree, path.rpartition("/")[0].replace("/", "."))]
        partial = entry.with_suffix(".partial")
        partial.write_bytes(marshal.dumps((header + marshal.dumps(code), imports)))
        partial.replace(entry)
    pyc, imports = marshal.loads(entry.read_bytes())
    return pyc, [Import(*found) for found in imports]


def compile_reachable(sources: dict[str, bytes], cache: Path) -> dict[str, bytes]:
    """Follows import statements from the app outwards. Takes and returns files by their path in the zip."""
    paths = {module_name(path): path for path in sources if path.endswith(".py")}
    known = {*paths, *sys.builtin_module_names, "os.path", "collections.abc"}
    waiting = [*HIDDEN_IMPORTS, *(name for name in paths if within(name, SHIPPED_WHOLE))]
    compiled: dict[str, bytes] = {}
    while waiting:
        name = waiting.pop()
        if name not in paths or f"{paths[name]}c" in compiled:
            continue
        compiled[f"{paths[name]}c"], imports = compile_module(paths[name], sources[paths[name]], cache)
        waiting.append(name.rpartition(".")[0])
        ours = within(name, (APP,))
        for found in imports:
            available = found.name in known or within(found.name, PROVIDED_BY_JAVASCRIPT)
            if ours and found.certain and not available:
                raise ModuleNotFoundError(f"{name} imports {found.name}, which the browser does not have")
            if ours or not (found.lazy and within(found.name, SKIPPED_IF_LAZY)):
                waiting.append(found.name)
    return compiled


def write_library(standard: Path, source: Path, cache: Path, target: Path) -> None:
    with zipfile.ZipFile(standard) as archive:
        sources = {name: archive.read(name) for name in archive.namelist() if name.endswith(".py")}
    sources |= dict.fromkeys(EMPTIED, b"")
    staged = {
        path.relative_to(source).as_posix(): path.read_bytes() for path in source.rglob("*") if path.is_file()
    }
    data = {path: content for path, content in staged.items() if not path.endswith(".py")}
    # Stored, not deflated: the browser unpacks the whole zip far faster than Python could each entry.
    with zipfile.ZipFile(target, "w") as archive:
        for path, content in sorted((compile_reachable(sources | staged, cache) | data).items()):
            archive.writestr(zipfile.ZipInfo(path), content)


if __name__ == "__main__":
    standard = next(Path("/lib").glob("python*.zip"))
    write_library(standard, Path("/staging/source"), Path("/cache"), Path("/staging/library.zip"))
