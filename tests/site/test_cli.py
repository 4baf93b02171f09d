"""What the command says when it cannot do its job. test_wheel.py runs it for real."""

import socket

from secondwind.site.cli import main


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
