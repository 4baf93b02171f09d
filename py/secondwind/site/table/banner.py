"""What the GM's terminal shows. The words are ASCII, which every console can print."""

import io
import sys
from ipaddress import IPv4Address

import segno

from secondwind.site.server import HOST, site_url


def announce(addresses: list[str], port: int) -> None:
    """`addresses` has the likeliest first, and is empty if there is no network."""
    if not addresses:
        print("This computer is on no network, so no phone can reach it.")
        print("Join the room's Wi-Fi or start a hotspot.")
    else:
        first, *others = addresses
        _print_code(site_url(first, port))
        print(f"Players join at {site_url(first, port)}")
        if IPv4Address(first).is_loopback:
            print("Only this computer can reach that address.")
        for other in others:
            print(f"  If phones cannot reach that, run this again with --host {other}")
    print(f"Second Wind is at {site_url(HOST, port)} on this computer (Ctrl+C stops it)", flush=True)


def _print_code(url: str) -> None:
    code, blocks = segno.make_qr(url), io.StringIO()
    code.terminal(blocks, compact=True)
    # The blocks are the light squares, so a light terminal would show a negative.
    form = "\x1b[97;40m{}\x1b[0m" if sys.stdout.isatty() and sys.platform != "win32" else "{}"
    try:
        print("\n".join(form.format(line) for line in blocks.getvalue().splitlines()))
    except UnicodeEncodeError:
        code.terminal()  # Twice the size, in coloured spaces.
