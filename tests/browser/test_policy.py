"""The Content-Security-Policy of both builds, against markup that has somehow reached the page."""

import pytest

from tests.browser.harness import run_python

WATCH = 'addEventListener("securitypolicyviolation", (event) => refused.push(event.effectiveDirective))'
INJECT = "(html) => document.body.append(document.createRange().createContextualFragment(html))"
FETCH = "(url) => fetch(url).then(() => {}, () => {})"


def expect_refusal(page, script, argument, directive):
    page.evaluate("window.refused = []")
    page.evaluate(script, argument)
    page.wait_for_function("(directive) => refused.includes(directive)", arg=directive)


@pytest.mark.parametrize("build", ["site", "saved"])
def test_injected_markup_runs_nothing_and_reaches_no_other_host(device, host, build):
    """`host` is a second server of the test's own: another origin, with scripts and images to ask for."""
    page = device(
        build,
        init_script=f"window.refused = []; {WATCH}",
        expect_errors=["Content Security Policy", host.url],
    )
    for html, directive in [
        ("<script>window.ran = true</script>", "script-src-elem"),
        ('<script src="data:text/javascript,window.ran = true"></script>', "script-src-elem"),
        ('<img src="data:," onerror="window.ran = true">', "script-src-attr"),
        (f'<script src="{host.url}service-worker.js"></script>', "script-src-elem"),
        (f'<img src="{host.url}index.html">', "img-src"),
        ("<style>body { display: none }</style>", "style-src-elem"),
    ]:
        expect_refusal(page, INJECT, html, directive)

    # A stock PyScript page would run each of these, whatever the policy says.
    python = "import js; js.ran = True"
    injected = f'<script type="py">{python}</script><py-script>{python}</py-script>'
    expect_refusal(page, INJECT, injected + "<script>0</script>", "script-src-elem")
    assert page.evaluate("document.querySelectorAll('script-py').length") == 1
    assert run_python(page, "import js; hasattr(js, 'ran')") is False

    expect_refusal(page, FETCH, host.url, "connect-src")
