"""The wheel, and its `secondwind` command run outside the checkout with no Node on the PATH."""

import os
import re
import subprocess
import sys
import sysconfig
import tomllib
import urllib.request

from tests.browser.harness import ROOT
from tests.browser.user import User
from tests.site.test_installs import WHEEL


def test_an_install_from_git_asks_for_all_that_the_build_needs():
    """pip builds it in isolation, which the test below cannot do without a network."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    required = {re.split("[<>=]", each)[0] for each in project["build-system"]["requires"]}
    assert required == set(project["dependency-groups"]["build"]) - {"editables"}


def test_the_wheel_runs_the_app_and_writes_and_checks(device, tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    offline = ["--no-deps", "--no-index"]
    subprocess.run([*pip, "wheel", *offline, "--no-build-isolation", "-w", tmp_path, ROOT], check=True)
    [wheel] = tmp_path.glob("*.whl")
    assert wheel.name == WHEEL
    installed = tmp_path / "installed"
    subprocess.run([*pip, "install", *offline, "--no-compile", "--target", installed, wheel], check=True)

    # -S skips the .pth file that points to the checkout; the libraries still come from this environment.
    command = [sys.executable, "-S", installed / "bin/secondwind"]
    environment = {"PATH": "", "PYTHONPATH": os.pathsep.join([str(installed), sysconfig.get_path("purelib")])}
    outside = {"cwd": tmp_path, "env": environment, "encoding": "utf-8"}

    subprocess.run([*command, "site", "public"], check=True, **outside)
    written = {path.name for path in (tmp_path / "public").iterdir()}
    assert {"index.html", "second-wind.html", "service-worker.js", "licences.txt"} <= written

    example = min((ROOT / "assets/examples").glob("*.json"))
    assert subprocess.check_output([*command, "check", example], **outside).strip()
    assert subprocess.run([*command, "check", wheel], capture_output=True, **outside).returncode == 2

    with subprocess.Popen(
        [*command, "--port", "0", "--no-open"], stdout=subprocess.PIPE, **outside
    ) as server:
        try:
            [url] = [
                word for word in server.stdout.readline().split() if word.startswith("http://127.0.0.1:")
            ]
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as response:
                assert response.read() == (tmp_path / "public/index.html").read_bytes()
            player = User(device(url))
            player.tap("Sir Aldric", "Spend 1 Stamina")
            player.follow("Rules")
            player.sees("The rules in brief")
            player.page.goto("about:blank")
        finally:
            server.terminate()
