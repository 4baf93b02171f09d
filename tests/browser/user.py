"""A person at a page, who finds controls by role and name, and whose taps are counted."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.harness import download

# A script taps faster than any hand. This puts a minute between its events, so that none is a double tap.
SPACE_OUT_EVENTS = """{
  let clock = 1e9;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => (clock += 60_000), configurable: true });
}"""


def starting(name):
    return re.compile(rf"^\s*{re.escape(name)}(?!\w)")


class User:
    def __init__(self, page, folder=None):
        self.page, self.folder, self.taps = page, folder, 0

    @property
    def view(self):
        """The open dialog, or else the page."""
        return self.page.locator("dialog[open], body:not(:has(dialog[open]))")

    @property
    def news(self):
        return self.page.get_by_role("contentinfo")

    @contextmanager
    def within_taps(self, budget):
        before = self.taps
        yield
        assert self.taps - before <= budget

    def find(self, name, role="button", inside=None):
        return (inside or self.view).get_by_role(role, name=starting(name)).first

    def tap(self, *names, role="button", inside=None):
        for name in names:
            self.taps += 1
            hidden = self.page.get_by_role(role, name=starting(name), include_hidden=True)
            self._reach(self.find(name, role, inside), hidden, inside).click()
            inside = None

    def _reach(self, control, hidden, inside=None):
        """Opens the menu or the folded section that holds it, which costs a tap."""
        if control.is_visible():
            return control
        shut = (inside or self.view).locator(":is(.dropdown, .fold):not([open])", has=hidden).first
        control.or_(shut).first.wait_for()
        if not control.is_visible():
            self.taps += 1
            shut.locator("summary").first.click()
        return control

    def unfold(self, title):
        shut = self.view.locator(".fold:not([open]) > summary", has_text=starting(title))
        if shut.count():
            self.taps += 1
            shut.click()

    def follow(self, *names):
        self.tap(*names, role="link")

    def set_up(self, tab):
        """One of a campaign's tabs that lie behind Set up."""
        setting_up = self.page.get_by_role("navigation", name="Setting up")
        if not setting_up.is_visible():
            self.follow("Set up")
        if not self.find(tab, "link", setting_up).get_attribute("aria-current"):
            self.tap(tab, role="link", inside=setting_up)

    def choose(self, name, inside=None):
        self.tap(name, role="radio", inside=inside)

    def tick(self, name):
        self.tap(name, role="checkbox")

    def field(self, label, inside=None):
        return (inside or self.view).get_by_label(label, exact=True).first

    def type(self, label, text, inside=None):
        """A number that is saved by itself is finished with Enter."""
        field = self.field(label, inside)
        self._reach(field.locator("visible=true"), self.page.get_by_label(label, exact=True), inside)
        finish = field.evaluate("(field) => field.matches('[data-set][data-number]')")
        field.fill(str(text))
        if finish:
            field.press("Enter")

    def select(self, label, option):
        """One tap opens the list, and one chooses."""
        self.taps += 2
        self.field(label).select_option(label=option)

    def sees(self, text, inside=None):
        expect((inside or self.view).get_by_text(text).locator("visible=true").first).to_be_visible()

    def home(self):
        if self.page.evaluate("location.hash") != "#/":
            self.follow("All characters")

    def download(self, name, inside=None):
        self.folder.mkdir(exist_ok=True)
        return download(self.page, self.find(name, inside=inside), self.folder)

    def import_files(self, *files):
        with self.page.expect_file_chooser() as chooser:
            self.page.locator("label", has=self.page.locator("input[type=file]")).first.click()
        chooser.value.set_files(files)

    def has_marked(self, stamina, power=None, inside=None):
        tracks = {"Stamina": stamina} | ({} if power is None else {"Power": power})
        for pool, marked in tracks.items():
            track = (inside or self.page).get_by_role("group", name=starting(pool))
            expect(track.get_by_role("button", pressed=True)).to_have_count(marked)

    def set_attribute(self, name, steps):
        for _ in range(abs(steps)):
            with self.within_taps(1):
                self.tap(f"{'Raise' if steps > 0 else 'Lower'} {name}")

    def buy(self, group, size, **slots):
        self.tap("Spend points on a group")
        self.choose(group)
        self.tap(size)
        for level, skills in slots.items():
            for skill in skills:
                with self.within_taps(2):
                    self.tap(
                        f"Choose a {level} skill", skill, inside=self.page.get_by_role("region", name=group)
                    )
