"""What the command says when it cannot do its job. test_wheel.py runs it for real."""

import errno
import socket
import subprocess
import sys

import pytest

from secondwind import __version__
from secondwind.site.cli import main
from tests.site.test_installs import WHEEL


def test_a_busy_port_is_explained_and_no_other_is_taken(capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert main(["--port", str(port), "--no-open"]) == 2
    assert f"cannot use port {port}" in capsys.readouterr().err


def test_a_folder_that_cannot_be_made_is_explained(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["site", str(tmp_path / "file")]) == 2
    assert "cannot write the site" in capsys.readouterr().err


def test_writing_the_site_keeps_what_is_in_the_folder(tmp_path):
    (tmp_path / "CNAME").write_text("example.org")
    assert main(["site", str(tmp_path)]) == 0
    assert (tmp_path / "CNAME").read_text() == "example.org"
    assert (tmp_path / "second-wind.html").exists()


@pytest.mark.parametrize("order", ["--port {} table", "table --port {}"])
def test_the_tables_busy_port_is_explained_wherever_it_is_given(order, capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert main([*order.format(port).split(), "--host", "127.0.0.2", "--no-open"]) == 2
    assert f"cannot use port {port}" in capsys.readouterr().err


def test_a_port_that_cannot_exist_is_explained(capsys):
    assert main(["table", "--host", "127.0.0.1", "--port", "70000", "--no-open"]) == 2
    assert "cannot use port 70000" in capsys.readouterr().err


@pytest.mark.parametrize("host", ["laptop", "", "::1", "224.0.0.1", "192.0.2.1"])
def test_a_bad_host_is_explained(host, monkeypatch, capsys):
    def bind(_):
        assert host == "192.0.2.1", "the others are not worth trying"
        raise OSError(errno.EADDRNOTAVAIL, "not this computer's")

    monkeypatch.setattr(socket, "create_server", bind)
    assert main(["table", "--host", host, "--no-open"]) == 2
    assert f"cannot listen on {host}." in capsys.readouterr().err


def test_only_the_table_needs_the_extra_and_it_says_how_to_get_it():
    script = (
        "import sys; sys.modules.update(aiohttp=None, amqtt=None, psutil=None);"
        "from secondwind.site.cli import main; sys.exit(main(['table', '--host', '127.0.0.1']))"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    assert 'pip install ".[table]"' in result.stderr
    assert f'pip install "./{WHEEL}[table]"' in result.stderr


def test_the_version_needs_no_installed_package(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"{__version__}\n"
