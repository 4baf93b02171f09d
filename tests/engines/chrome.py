"""Which of the installed Chromes to drive."""

import re
import shutil
import subprocess

from tests.browser.harness import BROWSER_NAMES


def major_version(program: str) -> str:
    said = subprocess.run([program, "--version"], capture_output=True, text=True, check=False).stdout
    return found[1] if (found := re.search(r"(\d+)\.\d+\.", said)) else ""


def chrome_for(driver: str) -> str | None:
    """A driver refuses a browser of another major version."""
    wanted, installed = major_version(driver), filter(None, map(shutil.which, BROWSER_NAMES))
    return next((browser for browser in installed if major_version(browser) == wanted), None)
