"""`secondwind table` as a GM runs it: what it serves, where it listens, what it prints and how it stops."""

import asyncio
import contextlib
import http.client
import io
import json
import signal
import socket
import threading
from types import SimpleNamespace
from unittest.mock import MagicMock

import psutil
import pytest
import zxingcpp
from PIL import Image
from websockets.sync.client import connect

from secondwind.site import cli
from secondwind.site.server import make_server
from secondwind.site.table import addresses, command
from secondwind.site.table.banner import announce
from secondwind.site.table.host import hosting
from tests.relaying import TableCommand

CONNECT = b"\x10\x0c\0\4MQTT\4\2\0\x5a\0\0"


@pytest.fixture(scope="module")
def table():
    with TableCommand(host="127.0.0.2") as running:
        yield running


def fetch(port, path, method="GET", host="127.0.0.1"):
    with contextlib.closing(http.client.HTTPConnection(host, port, timeout=30)) as connection:
        connection.request(method, path)
        response = connection.getresponse()
        headers = response.getheader("Content-Type"), response.getheader("Cache-Control")
        return response.status, *headers, response.read()


def test_the_files_are_served_as_plain_secondwind_serves_them(table):
    site = cli._built_site()
    files = [file for file in site.rglob("*") if file.is_file() and file.name != "table.json"]
    with make_server(site, 0) as plain:
        threading.Thread(target=plain.serve_forever, args=[0.01]).start()
        try:
            for path in ["/", "/?x=1", *(f"/{file.relative_to(site).as_posix()}" for file in files)]:
                assert fetch(table.port, path) == fetch(plain.server_port, path), path
        finally:
            plain.shutdown()


def test_the_room_and_the_gm_are_both_told_the_rooms_address(table):
    assert f"Players join at {table.url}" in table.printed
    for host in ("127.0.0.1", "127.0.0.2"):
        status, _, cache, body = fetch(table.port, "/table.json", host=host)
        assert (status, cache, json.loads(body)) == (200, "no-store", {"site": table.url})


def test_no_other_address_is_served(table):
    with pytest.raises(ConnectionRefusedError):
        fetch(table.port, "/", host="127.0.0.3")


def test_nothing_but_the_sites_files_is_served(tmp_path):
    site = tmp_path / "site"
    (site / "static").mkdir(parents=True)
    (site / "table.json").write_text("{}")
    (site / "static/file").touch()
    (tmp_path / "private").touch()
    (site / "link").symlink_to(tmp_path / "private")
    listener = socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]

    def browse():
        for path in (
            "/static",
            "/static/",
            "/../private",
            "/%2e%2e/private",
            "/link",
            f"/{tmp_path}/private",
        ):
            assert fetch(port, path)[0] == 404, path
        assert fetch(port, "/static/file")[0] == 200
        assert fetch(port, "/static/file", "PUT")[0] == 405
        assert fetch(port, "/relay")[0] == 400
        assert json.loads(fetch(port, "/table.json")[3]) == {"site": "there"}

    async def serve():
        async with hosting(site, lambda: "there", [listener]):
            await asyncio.to_thread(browse)

    asyncio.run(serve())


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=lambda how: how.name)
def test_it_stops_quietly_with_clients_connected_and_starts_again(how):
    with TableCommand() as table, contextlib.ExitStack() as held:
        joined, _silent = (
            held.enter_context(connect(table.relay, subprotocols=["mqtt"], proxy=None)) for _ in range(2)
        )
        joined.send(CONNECT)
        assert joined.recv(30) == b"\x20\2\0\0"
        for request in (b"GET /second-wind.html HTTP/1.1\r\nHost: x\r\n\r\n", b"\x16\3\1 HTTPS\r\n\r\n"):
            browser = held.enter_context(socket.create_connection(("127.0.0.1", table.port), 30))
            browser.sendall(request)
            assert browser.recv(4) == b"HTTP"
        port = table.port
        assert (table.stop(how), table.errors) == (0, "")
        table.start()
        assert fetch(port, "/")[0] == 200


def interfaces(monkeypatch, found, down=()):
    entries = {
        name: [
            SimpleNamespace(family=socket.AF_INET6, address="fe80::1"),
            SimpleNamespace(family=socket.AF_INET, address=address),
        ]
        for name, address in found.items()
    }
    stats = {name: SimpleNamespace(isup=name not in down) for name in found}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("docker0", "172.17.0.1"),
        ("utun3", "10.8.0.2"),
        ("vEthernet (WSL)", "192.168.80.1"),
        ("Ethernet 2", "192.168.56.1"),
        ("eth0", "169.254.3.4"),
        ("eth0", "203.0.113.9"),
    ],
)
def test_the_rooms_address_comes_before(monkeypatch, name, address):
    found = {"lo": "127.0.0.1", "eth9": "192.168.1.2", name: address, "Wi-Fi": "172.20.10.2"}
    interfaces(monkeypatch, found, down=["eth9"])
    assert addresses.room_addresses() == ["172.20.10.2", address]


@pytest.mark.parametrize(
    ("found", "advertised", "said"),
    [
        ({"tun0": "10.8.0.2", "wlan0": "192.168.1.7"}, "192.168.1.7", "--host 10.8.0.2"),
        ({"lo": "127.0.0.1"}, "127.0.0.1", "on no network"),
    ],
)
def test_by_default_it_listens_everywhere_and_opens_loopback(monkeypatch, capsys, found, advertised, said):
    interfaces(monkeypatch, found)
    bind, host = MagicMock(), MagicMock()
    bound = bind.return_value
    bound.__enter__.return_value = bound
    bound.getsockname.return_value = ("", 8642)
    host.return_value.__aexit__.return_value = False
    browser = MagicMock(side_effect=lambda _: signal.raise_signal(signal.SIGINT))
    monkeypatch.setattr(socket, "create_server", bind)
    monkeypatch.setattr(command, "hosting", host)
    monkeypatch.setattr(command, "open_in_browser", browser)
    assert cli.main(["table"]) == 0
    bind.assert_called_with(("0.0.0.0", 8642))
    site, address, sockets = host.call_args.args
    assert (site, address(), sockets) == (cli._built_site(), f"http://{advertised}:8642/", [bound])
    browser.assert_called_once_with("http://127.0.0.1:8642/")
    assert said in capsys.readouterr().out


def test_the_address_is_kept_while_it_works_and_a_new_one_is_announced(monkeypatch, capsys):
    interfaces(monkeypatch, {"wlan0": "10.0.0.7"})
    room = command.Room(addresses.room_addresses, 8642)
    for found in ({"eth0": "192.168.1.2", "wlan0": "10.0.0.7"}, {}):
        interfaces(monkeypatch, found)
        assert (room.site(), capsys.readouterr().out) == ("http://10.0.0.7:8642/", "")
    interfaces(monkeypatch, {"wlan0": "10.0.0.9"})
    assert room.site() == "http://10.0.0.9:8642/"
    assert "Players join at http://10.0.0.9:8642/" in capsys.readouterr().out


def test_the_code_is_of_the_rooms_address(capsys):
    announce(["192.168.1.7", "10.8.0.2"], 8642)
    lines = [line for line in capsys.readouterr().out.splitlines() if line[0] in "█▀"]
    rows = [[255 * (mark in light) for mark in line] for line in lines for light in ("█▀", "█▄")]
    image = Image.frombytes("L", (len(rows[0]), len(rows)), b"".join(map(bytes, rows)))
    large = image.resize((image.width * 4, image.height * 4), Image.Resampling.NEAREST)
    assert (
        zxingcpp.read_barcode(large, formats=zxingcpp.BarcodeFormat.QRCode).text == "http://192.168.1.7:8642/"
    )


def test_an_ascii_console_gets_a_code_too():
    console = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    with contextlib.redirect_stdout(console):
        announce(["192.168.1.7"], 8642)
    assert b"\x1b[7m" in console.buffer.getvalue()
    assert b"http://192.168.1.7:8642/" in console.buffer.getvalue()
