"""Folding a chronicle's old chapters, which drops their detail. A download must come first."""

from secondwind.app.actions import action, exports
from secondwind.app.chronicle_reading import ALL, ChapterFilter, ChronicleReader
from secondwind.app.state import App
from secondwind.campaign.chronicle.fold_chapter import without_detail
from secondwind.core.record import Id
from secondwind.core.refusal import Refusal
from secondwind.files import chronicle_pages, documents, markdown
from secondwind.files.keys import page_key
from secondwind.games import GAMES
from secondwind.storage import deleted


@action
def download_before_folding(app: App, key: str, *, to_read: bool = False) -> None:
    campaign = app.campaign(key)
    reading = ChronicleReader(app, campaign, ChapterFilter(ALL))
    if to_read:
        name = documents.file_name(f"GM only {campaign.title} chronicle", "md")
        text = markdown.chronicle(campaign.title, reading.chapters(), in_detail=True, with_secrets=True)
        app.device.download(name, text)
    else:
        exports.back_up(app)
    app.navigation.open("fold", {"until": reading.old_until})


@action
def fold(app: App, key: str, until: Id) -> None:
    """`until` is the end of the last chapter that the file held as old. It is too large a step for Undo."""
    campaign, chronicles = app.campaign(key), app.library.chronicles
    if not until or until > ChronicleReader(app, campaign).old_until:
        raise Refusal("Download the file first.")
    old = {start: page for start, page in chronicles.pages(campaign.id).items() if start <= until}
    texts = {id: text for page in old.values() for id, text in chronicle_pages.read(page).items()}
    untouched = {id: text for id, text in texts.items() if id > until or chronicle_pages.is_deleted(text)}
    entries = (chronicle_pages.read_entry(text) for id, text in sorted(texts.items()) if id not in untouched)
    kept = {
        each.id: chronicle_pages.write_entry(each) for each in without_detail(GAMES[campaign.game], entries)
    }
    kept |= untouched
    record = chronicle_pages.bundle({id: texts[id] for id in texts.keys() - kept.keys()}, campaign.title)
    label = "Folded the old chapters"
    entry = deleted.Deleted(app.now, app.store.info.revision, page_key(campaign.id, ""), label, record)
    app.library.commit(
        chronicles.in_place_of(campaign.id, old, kept) | deleted.writes_to_keep([entry], app.store.texts)
    )
    app.say(f"{label}.")
