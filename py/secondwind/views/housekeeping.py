"""What the screens say about the storage: what could go, what was deleted, and what needs a word."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from secondwind.app.actions.housekeeping import SHORT_LOG
from secondwind.app.state import App
from secondwind.app.storage import deleted
from secondwind.app.storage.library import name_in
from secondwind.files.keys import CHARACTER, DELETED, ITEMS
from secondwind.files.records import fingerprint
from secondwind.rules.campaign import Campaign
from secondwind.rules.character import Character
from secondwind.rules.formatting import names_or_count
from secondwind.rules.parts import LOG
from secondwind.views.comparison import first_few, title_of

_LARGEST_SHOWN = 10


@dataclass(frozen=True)
class Deletion:
    """What one action put under Recently deleted. `names` is by the key of each entry."""

    why: str
    when: str
    what: str
    names: dict[str, str]


@dataclass(frozen=True)
class Bulk:
    character: Character
    size: str
    long_log: bool


def real_time(seconds: int) -> str:
    return datetime.fromtimestamp(seconds).strftime("%d %B %Y, %H:%M").lstrip("0")


def anything_deleted(app: App) -> bool:
    return bool(app.library.keys(DELETED))


def deletions(app: App) -> tuple[list[Deletion], list[Deletion]]:
    """Those that took whole records, and those that took only something out of one."""
    whole, partial = list[Deletion](), list[Deletion]()
    current = (each for each in deleted.entries(app.store.texts) if not each.expired(app.now))
    for _, group in groupby(current, key=lambda entry: entry.action):
        entries = list(group)
        names = {each.key: name_in(each.record) or "Unnamed" for each in entries}
        what = first_few(list(names.values()), 3)
        if len(entries) == 1 and set(entries[0].parts) - {LOG}:
            what += ": " + ", ".join(title_of(part) for part in entries[0].parts if part != LOG)
        deletion = Deletion(entries[0].why, real_time(entries[0].when), what, names)
        (partial if all(each.parts for each in entries) else whole).append(deletion)
    return whole, partial


def largest(app: App) -> list[Bulk]:
    texts = app.store.texts
    keys = sorted(app.library.keys(CHARACTER), key=lambda key: -len(texts[key]))[:_LARGEST_SHOWN]
    return [
        Bulk(each, f"{len(texts[key]) / 1000:.1f} KB", len(each.play.log) > SHORT_LOG)
        for key in keys
        if isinstance(each := app.library.get(key), Character)
    ]


def unsaved_names(app: App) -> str:
    keys = [key for key in app.store.unsaved if key.startswith(ITEMS) and key in app.store.texts]
    return names_or_count([app.library.label(key).name or "Unnamed" for key in keys])


def overtaken_names(app: App) -> str:
    texts = app.store.texts
    return names_or_count([name_in(texts[key]) or "Unnamed" for key in app.store.overtaken if key in texts])


def may_be_evicted(app: App) -> bool:
    """Safari clears a site that is not visited for seven days, unless it is an installed app."""
    device = app.device
    at_risk = device.platform == "ios" and not device.installed and not device.is_saved_page
    return at_risk and not app.bookkeeping.warned_of_eviction and bool(app.library.keys(CHARACTER))


def should_be_sent_again(app: App, campaign: Campaign) -> bool:
    """The players hold other rules than the GM's present ones."""
    if campaign.table is None:
        return False
    if sent := app.bookkeeping.sent.get(campaign.id):
        return sent != fingerprint(campaign.rules)
    # It may have gone out from another device. Characters that were built on one show that it did.
    seated = app.library.seated(campaign) if campaign.edition else []
    return any(not each.npc and each.rules.campaign == campaign.id for each in seated)
