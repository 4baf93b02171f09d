"""The test browser itself, whose background requests belong to no page and escape the pages' guard."""

import pytest
from playwright.sync_api import Error

from secondwind.site.server import HOST


def test_the_browser_resolves_no_name_not_even_the_name_of_our_own_host(browser, host):
    with browser.new_context() as context:
        page, file = context.new_page(), host.url + "service-worker.js"
        assert page.goto(file).ok
        with pytest.raises(Error, match="ERR_NAME_NOT_RESOLVED"):
            page.goto(file.replace(HOST, "localhost"))
