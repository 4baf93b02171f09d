"""The test browser itself, whose background requests belong to no page and escape the pages' guard."""

from secondwind.site.server import HOST

# A fetch, because a navigation that fails to resolve makes Chromium question public name servers.
REACHES = "(url) => fetch(url, { mode: 'no-cors' }).then(() => true, () => false)"


def test_the_browser_resolves_no_name_not_even_the_name_of_our_own_host(browser, host):
    with browser.new_context() as context:
        page, file = context.new_page(), host.url + "licences.txt"
        page.goto(file)
        assert page.evaluate(REACHES, file)
        assert not page.evaluate(REACHES, file.replace(HOST, "localhost"))
