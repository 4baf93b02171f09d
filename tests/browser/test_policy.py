"""The Content-Security-Policy of both builds, against markup that has somehow reached the page."""

import pytest

from tests.browser.harness import run_python

INJECT = """async (html) => {
  const refused = new Promise((resolve) => addEventListener("securitypolicyviolation", resolve));
  document.body.append(document.createRange().createContextualFragment(html));
  return (await refused).effectiveDirective;
}"""


@pytest.mark.parametrize("build", ["site", "saved"])
def test_injected_markup_runs_nothing_and_reaches_no_other_host(device, host, build):
    """`host` is a second server of the test's own: another origin, with scripts and images to ask for."""
    page = device(build, expect_errors=["Content Security Policy", host.url])
    for html, directive in [
        ("<script>window.ran = true</script>", "script-src-elem"),
        ('<script src="data:text/javascript,window.ran = true"></script>', "script-src-elem"),
        ('<img src="data:," onerror="window.ran = true">', "script-src-attr"),
        (f'<script src="{host.url}service-worker.js"></script>', "script-src-elem"),
        (f'<img src="{host.url}index.html">', "img-src"),
        ("<style>body { display: none }</style>", "style-src-elem"),
    ]:
        assert page.evaluate(INJECT, html) == directive

    # A stock PyScript page would run each of these, whatever the policy says.
    python = "import js; js.ran = True"
    injected = f'<script type="py">{python}</script><py-script>{python}</py-script>'
    page.evaluate(INJECT, injected + "<script>0</script>")
    assert page.evaluate("document.querySelectorAll('script-py').length") == 1
    assert run_python(page, "import js; hasattr(js, 'ran')") is False

    fetch = """async (url) => {
      const refused = new Promise((resolve) => addEventListener("securitypolicyviolation", resolve));
      await fetch(url).catch(() => {});
      return (await refused).effectiveDirective;
    }"""
    assert page.evaluate(fetch, host.url) == "connect-src"
