"""Start times. Each round opens every page once, so that a slow spell of the machine falls on all alike."""

from collections import defaultdict
from dataclasses import dataclass, field

from playwright.sync_api import Browser, BrowserContext

from tests.bench.visits import Site, gzipped_before_ready, leave, store, visit
from tests.browser.harness import wait_offline_copy

FIRST_VISITS = 9
REPEAT_VISITS = 7


@dataclass
class Starts:
    ready: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    visible: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    gzipped: dict[str, int] = field(default_factory=dict)

    def note(self, name: str, marks: dict[str, float]) -> None:
        self.ready[name].append(marks["app-ready"])
        if "sheet-visible" in marks:
            self.visible[name].append(marks["sheet-visible"])


def first_visits(browser: Browser, sites: dict[str, Site]) -> Starts:
    starts = Starts()
    for _ in range(FIRST_VISITS):
        for name, site in sites.items():
            with browser.new_context() as context:
                store(context, site)
                page = visit(context, site, site.seed.tracker if site.seed else "")
                if name not in starts.gzipped:
                    starts.gzipped[name] = gzipped_before_ready(page, site)
                starts.note(name, leave(page))
    return starts


def move_in(profile: BrowserContext, site: Site) -> None:
    """The visits that fill the HTTP cache, the code cache and the offline copy."""
    store(profile, site)
    for _ in range(2):
        page = visit(profile, site)
        if site.seed and site.url.startswith("http"):
            wait_offline_copy(page)
        leave(page)


def repeat_visits(profile: BrowserContext, pages: dict[str, tuple[Site, str]]) -> Starts:
    """`pages` gives each a site and an address. The first round only leaves a last screen behind."""
    starts = Starts()
    for round in range(REPEAT_VISITS + 1):
        for name, (site, address) in pages.items():
            marks = leave(visit(profile, site, address))
            if round:
                assert site.seed is None or "snapshot-restored" in marks, f"{name} started the slow way"
                starts.note(name, marks)
    return starts
