"""The test browser itself: what escapes the pages' guard, and what one test could leave to the next."""

import pytest
from playwright.sync_api import expect

from secondwind.site.server import HOST
from tests.browser.conftest import Devices
from tests.browser.harness import run_python
from tests.browser.tracking import mark, open_example

# A fetch, because a navigation that fails to resolve makes Chromium question public name servers.
REACHES = "(url) => fetch(url, { mode: 'no-cors' }).then(() => true, () => false)"


def test_the_browser_resolves_no_name_not_even_the_name_of_our_own_host(browser, host):
    with browser.new_context() as context:
        page, file = context.new_page(), host.url + "licences.txt"
        page.goto(file)
        assert page.evaluate(REACHES, file)
        assert not page.evaluate(REACHES, file.replace(HOST, "localhost"))


@pytest.fixture
def two_tests(browser, dist, site_url, warm_profiles):
    first, second = (Devices(browser, dist, site_url, warm_profiles) for _ in range(2))
    yield first, second
    first.close()
    second.close()


def test_a_warm_profile_keeps_nothing_of_the_last_test_and_is_still_watched(two_tests, host):
    first, second = two_tests
    # A test of two devices leaves two profiles idle, whichever tests this worker has run.
    assert first().context is not first().context
    first.close()

    page = first(init_script="window.leftOver = true")
    profile = page.context
    open_example(page)
    mark(page)
    run_python(page, "left_over = True")
    assert first.close() == []

    page = second()
    assert page.context is profile
    expect(page.get_by_role("heading", name="Or try an example")).to_be_visible()
    steps = "Object.keys({...sessionStorage, ...localStorage}).some((key) => /undo:[0-9]/.test(key))"
    assert page.evaluate(f"[window.leftOver, {steps}]") == [None, False]
    assert not run_python(page, "'left_over' in globals()")
    page.evaluate("console.error('Oh dear')")
    page.goto(host.url + "licences.txt")
    assert {"console: Oh dear", f"request: {host.url}licences.txt"} <= set(second.close())
    assert first.problems == []


@pytest.mark.parametrize(
    "change",
    [
        lambda page: page.clock.set_fixed_time("2031-03-08T03:30:00Z"),
        lambda page: page.context.new_page().close(),
        lambda page: page.evaluate("caches.open('left over')"),
    ],
    ids=["clock", "tab", "cache"],
)
def test_a_profile_that_cannot_be_emptied_is_not_used_again(two_tests, change):
    first, _ = two_tests
    page = first()
    change(page)
    first.close()
    assert page.context.is_closed()
