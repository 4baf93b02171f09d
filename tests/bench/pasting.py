"""Paste times: from Ctrl+V to the preview laid out, and from the click to the list saved and laid out."""

from playwright.sync_api import Browser, Page

from tests.bench.long_lists import FORMS, long_list
from tests.browser.harness import wait_ready

FEW, MANY = 200, 2000
ROUNDS = 3
LISTS = ("groups", "skills", "gifts", "an outline", "a spreadsheet", "a book")

# A list's form -> its number of lines -> the ms to preview it and to use it, in each round.
Pastes = dict[str, dict[int, list[tuple[float, float]]]]

STOPWATCH = """([event, previewed]) => {
  window.lap = new Promise((resolve) => addEventListener(event, () => {
    const started = performance.now();
    new MutationObserver((_, observer) => {
      if (Boolean(document.querySelector("dialog[open] #preview")) !== previewed) return;
      observer.disconnect();
      document.body.getBoundingClientRect();
      resolve(performance.now() - started);
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
  }, { capture: true, once: true }));
}"""
# Longer than a double tap, which would count as one.
PAUSE_MS = 600


def _click(page: Page, name: str) -> None:
    page.wait_for_timeout(PAUSE_MS)
    page.get_by_role("button", name=name).first.click()


def _paste(page: Page, text: str) -> tuple[float, float]:
    _click(page, "Paste a list")
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.get_by_label("The list", exact=True).focus()
    page.evaluate(STOPWATCH, ["paste", True])
    page.keyboard.press("ControlOrMeta+V")
    preview = page.evaluate("window.lap")
    assert "Adds" in page.get_by_role("region", name="Preview").inner_text()
    page.evaluate(STOPWATCH, ["click", False])
    _click(page, "Use this list")
    used = page.evaluate("window.lap")
    _click(page, "Undo")
    return preview, used


def times(browser: Browser, url: str, lists: tuple[str, ...] = LISTS) -> Pastes:
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], service_workers="block")
    page = context.new_page()
    page.goto(url)
    wait_ready(page)
    _click(page, "For the Game Master")
    _click(page, "Make the campaign")
    content = page.url.removesuffix("table") + "content/"
    # The first paste compiles the reader's patterns, which would flatter the ratio.
    page.goto(content + "gifts")
    _paste(page, long_list("gifts", FEW))
    pastes: Pastes = {}
    for form in lists:
        page.goto(content + FORMS[form][0])
        rounds = [[_paste(page, long_list(form, lines)) for lines in (FEW, MANY)] for _ in range(ROUNDS)]
        pastes[form] = dict(zip((FEW, MANY), map(list, zip(*rounds, strict=True)), strict=True))
    context.close()
    return pastes
