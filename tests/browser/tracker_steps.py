"""The few things that tests of the runtime do in the app, to have data that must survive."""

import re
from pathlib import Path

from playwright.sync_api import Page, expect

from tests.browser.harness import download

EXAMPLE = "Sir Aldric Thorne"


def open_example(page: Page) -> None:
    page.get_by_role("button", name=re.compile(f"^{EXAMPLE}")).click()
    expect_marked(page, 0)


def mark(page: Page) -> None:
    page.get_by_role("button", name="Spend 1 Stamina").click()


def expect_marked(page: Page, boxes: int) -> None:
    expect(page.get_by_role("group", name=f"Stamina, {boxes} of")).to_be_visible()


def go_home(page: Page) -> None:
    page.get_by_role("link", name="All characters").click()


def open_from_roster(page: Page) -> None:
    page.get_by_role("link", name=EXAMPLE).click()


def import_file(page: Page, file: Path) -> None:
    """From the roster. A file with one character opens on its tracker."""
    page.get_by_label("Import").set_input_files(file)


def save_page(page: Page, folder: Path, *, with_data: bool) -> Path:
    page.keyboard.press("ControlOrMeta+s")
    name = "Save an offline copy with my data" if with_data else "Save an empty offline copy"
    return download(page, page.get_by_role("button", name=name), folder)
