"""The test browser itself: what escapes the pages' guard, and what one test could leave to the next."""

import pytest
from playwright.sync_api import expect

from secondwind.site.server import HOST
from tests.browser.conftest import Devices
from tests.browser.harness import new_tab, run_python, serve
from tests.browser.tracker_steps import mark, open_example

# A fetch, because a navigation that fails to resolve makes Chromium question public name servers.
REACHES = "(url) => fetch(url, { mode: 'no-cors' }).then(() => true, () => false)"


def test_the_browser_resolves_no_name_not_even_the_name_of_our_own_host(browser, host):
    with browser.new_context() as context:
        page, file = context.new_page(), host.url + "licences.txt"
        page.goto(file)
        assert page.evaluate(REACHES, file)
        assert not page.evaluate(REACHES, file.replace(HOST, "localhost"))


@pytest.fixture
def two_tests(browser, dist, hosts, warm_profiles):
    urls = [hosts.enter_context(serve(dist / "site")).url for _ in range(2)]
    first, second = (Devices(browser, dist, url, warm_profiles) for url in urls)
    yield first, second
    first.close()
    second.close()


def test_a_warm_profile_keeps_nothing_of_the_last_test_and_is_still_watched(two_tests, host):
    first, second = two_tests
    page = first(init_script="window.leftOver = true")
    profile = page.context
    open_example(page)
    mark(page)
    run_python(page, "left_over = True")
    other_tab = new_tab(page)
    other_tab.evaluate("caches.open('left over')")
    assert first().context is not profile
    assert first.close() == []
    assert other_tab.is_closed()

    page = second()
    assert page.context is profile
    expect(page.get_by_role("heading", name="Or try an example")).to_be_visible()
    steps = "Object.keys({...sessionStorage, ...localStorage}).some((key) => /undo:[0-9]/.test(key))"
    assert page.evaluate(f"[window.leftOver, {steps}]") == [None, False]
    assert page.evaluate("caches.keys()") == []
    assert not run_python(page, "'left_over' in globals()")
    page.evaluate("console.error('Oh dear')")
    page.goto(host.url + "licences.txt")
    assert {"console: Oh dear", f"request: {host.url}licences.txt"} <= set(second.close())
    assert first.problems == []


def test_a_profile_is_not_lent_twice_for_one_origin(two_tests):
    """The system may give a later test the same port."""
    first, _ = two_tests
    profile = first(wait=False).context
    first.close()
    assert first(wait=False).context is not profile


def test_a_profile_whose_clock_was_set_is_not_used_again(two_tests):
    first, _ = two_tests
    page = first()
    page.clock.set_fixed_time("2031-03-08T03:30:00Z")
    first.close()
    assert page.context.is_closed()
