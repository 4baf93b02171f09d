"""A saved page is imported as the backup that it holds.

Each `saved-page.html` is the first line and the JSON blocks of a page that its release saved in Chromium.
"""

import pytest

from secondwind.files import documents, json_text
from secondwind.files.errors import Unreadable
from secondwind.site.page import json_block, script_json
from tests.files.test_released_formats import FIXTURES, holds_every_file
from tests.support import Tab

PAGE = (FIXTURES / "v2/saved-page.html").read_bytes()


def page_with(text):
    return f"<!DOCTYPE html>{json_block('data', text)}".encode()


@pytest.mark.parametrize("version", ["v2", "v3"])
def test_a_page_that_a_release_saved_is_imported_whole(version):
    tab = Tab()
    tab.receive((FIXTURES / version / "saved-page.html").read_bytes())
    assert not tab.app.pending_import.unread
    holds_every_file(tab, FIXTURES / version)


def test_the_apps_parts_do_not_count_towards_a_files_size():
    assert documents.read(PAGE + b" " * json_text.MOST_BYTES) == documents.read(PAGE)


def test_markup_in_the_data_stays_text():
    tab, name = Tab(), '</script><script id="shell-data">“é'
    tab.create(rules="deryni", name=name)
    (character,) = documents.read(page_with(script_json(tab.backup()))).items
    assert character.name == name


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (page_with('""'), "an empty copy of the app"),
        (page_with("[1]"), "an empty copy of the app"),
        (PAGE[:5000], "cut short"),
        (b"<!doctype html><script>0</script>", "a web page with no data"),
    ],
    ids=["empty", "edited", "cut", "other"],
)
def test_a_page_with_no_data_to_give_says_why(page, cause):
    with pytest.raises(Unreadable, match=cause):
        documents.read(page)
