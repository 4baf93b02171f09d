"""Nothing says to install by name: this project is not on PyPI, where `secondwind` is a stranger's."""

import re
import tomllib

import pytest

from secondwind import __version__
from tests.browser.harness import ROOT

NAME = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["name"]
WHEEL = f"{NAME.replace('-', '_')}-{__version__}-py3-none-any.whl"
SOURCES = (
    "*.md",
    "*.html",
    "Makefile",
    ".ci/*",
    ".github/**/*.yml",
    "docs/*.md",
    "py/**/*.py",
    "py/**/*.html",
)
INSTALL = re.compile(r"\b(?:pip3? install|pipx (?:install|run)|uv (?:add|tool install)|uvx) ([^\n`#(]*)")


def installed_by_name(text):
    """What the commands in `text` would look up in an index."""
    words = [word.strip("\"'") for command in INSTALL.findall(text) for word in command.split()]
    return [word for word in words if word[:1].isalpha() and "/" not in word]


@pytest.mark.parametrize(
    "command",
    ['pip install "secondwind[table]"', f"pip install -U {NAME}", "pipx run secondwind", "uvx secondwind"],
)
def test_an_install_by_name_is_noticed(command):
    assert len(installed_by_name(f"Run `{command}` first.")) == 1


def test_docs_messages_and_workflows_install_only_from_paths():
    texts = {path: path.read_text("utf-8") for pattern in SOURCES for path in ROOT.glob(pattern)}
    assert {path: names for path, text in texts.items() if (names := installed_by_name(text))} == {}
    assert {wheel for text in texts.values() for wheel in re.findall(r"\w+-[\d.*][\w.-]*\.whl", text)} == {
        WHEEL
    }


def test_the_distribution_does_not_take_the_strangers_name():
    assert re.sub(r"[-_.]", "", NAME).lower() != "secondwind"
