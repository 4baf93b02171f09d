"""The `secondwind` command."""

import argparse
import contextlib
import shutil
import sys
import threading
import webbrowser
from importlib import metadata
from pathlib import Path

from secondwind.site.server import HOST, make_server

# A browser keeps storage for each port, so on another port the user's characters would seem to be gone.
DEFAULT_PORT = 8642

_IN_WHEEL = Path(__file__).parent / "built"
_IN_CHECKOUT = Path(__file__).parents[3] / "dist/site"


class _Failure(Exception):
    """Ends the command with this message and exit code 2."""


def _built_site() -> Path:
    for folder in (_IN_WHEEL, _IN_CHECKOUT):
        if (folder / "index.html").exists():
            return folder
    raise _Failure("the site has not been built. Run `make build` first.")


def _serve(port: int, open_browser: bool) -> None:
    site = _built_site()
    try:
        server = make_server(site, port)
    except (OSError, OverflowError) as error:
        raise _Failure(
            f"cannot use port {port} ({error}).\nIf Second Wind is already running, open http://{HOST}:{port}/\n"
            "Or choose another with --port; the browser keeps characters apart for each port."
        ) from error
    with server, contextlib.suppress(KeyboardInterrupt):
        url = f"http://{HOST}:{server.server_port}/"
        print(f"Second Wind is at {url} (Ctrl+C stops it)", flush=True)
        if open_browser:
            # Some browsers return only when they are closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server.serve_forever()


def _write_site(folder: Path) -> None:
    try:
        shutil.copytree(_built_site(), folder, dirs_exist_ok=True)
    except OSError as error:
        raise _Failure(f"cannot write the site to {folder} ({error.strerror or error}).") from error
    print(f"Wrote the site to {folder}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="secondwind",
        description="A character builder and fatigue tracker. With no command, serves the app and opens it.",
    )
    parser.add_argument("--version", action="version", version=metadata.version("secondwind"))
    parser.add_argument(
        "--port", type=int, default=DEFAULT_PORT, help="the port to serve on (default: %(default)s)"
    )
    parser.add_argument("--no-open", action="store_true", help="do not open a browser")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    site = commands.add_parser("site", help="write the static site, with second-wind.html in it")
    site.add_argument("folder", metavar="DIR", type=Path)
    check = commands.add_parser("check", help="print a character's stat block and bent rules")
    check.add_argument("file", metavar="FILE", type=Path)
    return parser


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        if options.command == "check":
            from secondwind.site.check import check  # Loads the rules, which serving has no need of.

            return check(options.file)
        if options.command == "site":
            _write_site(options.folder)
        else:
            _serve(options.port, not options.no_open)
    except _Failure as failure:
        print(f"secondwind: {failure}", file=sys.stderr)
        return 2
    return 0
