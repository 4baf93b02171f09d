"""The `secondwind` command."""

import argparse
import contextlib
import errno
import shutil
import sys
from ipaddress import IPv4Address
from pathlib import Path

from secondwind import __version__
from secondwind.site.server import HOST, make_server, open_in_browser, site_url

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


def _port_failure(port: int, error: Exception) -> _Failure:
    return _Failure(
        f"cannot use port {port} ({error}).\nIf Second Wind is already running, open {site_url(HOST, port)}\n"
        "Or choose another with --port; the browser keeps characters apart for each port."
    )


def _serve(port: int, open_browser: bool) -> None:
    site = _built_site()
    try:
        server = make_server(site, port)
    except (OSError, OverflowError) as error:
        raise _port_failure(port, error) from error
    with server, contextlib.suppress(KeyboardInterrupt):
        url = site_url(HOST, server.server_port)
        print(f"Second Wind is at {url} (Ctrl+C stops it)", flush=True)
        if open_browser:
            open_in_browser(url)
        server.serve_forever()


def _host_failure(host: str) -> _Failure:
    return _Failure(
        f"cannot listen on {host}. Give --host one of this computer's IPv4 addresses, or leave it out."
    )


def _table(host: str | None, port: int, open_browser: bool) -> None:
    import asyncio

    try:
        from secondwind.site.table import addresses, command
    except ModuleNotFoundError as error:
        raise _Failure(
            f"`table` needs a library that is not installed ({error.name}). To get it, run one of:\n"
            '  pip install ".[table]"  # in the checkout\n'
            f'  pip install "./second_wind_tabletop-{__version__}-py3-none-any.whl[table]"  # by the wheel'
        ) from error
    site = _built_site()
    host = addresses.EVERYWHERE if host is None else host
    try:
        # Only an address will do: looking up a name would dial out.
        address = IPv4Address(host)
    except ValueError as error:
        raise _host_failure(host) from error
    if address.is_multicast or address.is_reserved:  # Linux would bind these.
        raise _host_failure(host)
    try:
        sockets = addresses.listen(host, port)
    except (OSError, OverflowError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRNOTAVAIL:
            raise _host_failure(host) from error
        raise _port_failure(port, error) from error
    asyncio.run(command.run(site, host, sockets, open_browser))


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
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    # A default here would overwrite an option that was given before the word `table`.
    table = commands.add_parser(
        "table",
        help="serve the app and a relay to a room with no internet",
        argument_default=argparse.SUPPRESS,
    )
    table.add_argument(
        "--host", metavar="ADDRESS", default=None, help="the room's address of this computer (default: all)"
    )
    for each in (parser, table):
        each.add_argument(
            "--port", metavar="N", type=int, help=f"the port to serve on (default: {DEFAULT_PORT})"
        )
        each.add_argument("--no-open", action="store_true", help="do not open a browser")
    parser.set_defaults(port=DEFAULT_PORT)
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
        elif options.command == "table":
            with contextlib.suppress(KeyboardInterrupt):
                _table(options.host, options.port, not options.no_open)
        else:
            _serve(options.port, not options.no_open)
    except _Failure as failure:
        print(f"secondwind: {failure}", file=sys.stderr)
        return 2
    return 0
