"""Getting data out: files, the clipboard, backups and the saved page. All of it works from memory."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from secondwind.app.actions import action
from secondwind.app.state import App
from secondwind.core.campaign import Campaign
from secondwind.files import backups, documents
from secondwind.files.keys import RULES, mentions_rules
from secondwind.files.records import Item, fingerprint_without_name
from secondwind.files.stored import campaign_summary, summary_in


@action
def export(app: App, key: str) -> None:
    item = _sending(app, key)
    name = documents.file_name(item.title)
    app.device.download(name, documents.write(item))
    app.say(f"Downloading {name}")


@action
def copy_json(app: App, key: str) -> None:
    app.device.copy(documents.write_line(_sending(app, key)))


@action
def copy_text(app: App, text: Any) -> None:
    app.device.copy(text)


@action
def share(app: App, key: str) -> None:
    item = _sending(app, key)
    app.device.share(documents.file_name(item.title), documents.write(item))


@action
def do_not_send(app: App, key: str) -> None:
    """The GM needs no reminder about the campaign's present rules."""
    _sending(app, key)


@action
def print_sheet(app: App) -> None:
    app.device.print()


@action
def back_up(app: App) -> None:
    """A browser never says whether a download arrived, so it counts only once the user or the device does."""
    app.device.download(documents.file_name(f"backup {_today(app)}"), _backup(app), then="backup_kept")
    app.backup_under_way = app.store.info.changes
    keys = ", and the keys to your shared tables" * bool(app.library.shared)
    app.say(f"Downloading a backup of everything. It holds the GM's secrets too{keys}.")


@action
def backup_kept(app: App) -> None:
    if app.backup_under_way is not None:
        since = max(0, app.store.info.changes - app.backup_under_way)
        app.store.save_info(replace(app.store.info, backed_up=app.now, changes=since))
        app.say("The backup is noted.")
    app.backup_under_way = None


@action
def backup_missing(app: App) -> None:
    app.backup_under_way = None
    app.say("No backup was noted. Under Your data, you can copy one as text instead.")


@action
def copy_backup(app: App) -> None:
    app.device.copy(_backup(app))


@action
def remind_later(app: App) -> None:
    app.store.save_info(replace(app.store.info, reminded=app.now))


@action
def dismiss_eviction_warning(app: App) -> None:
    app.store.save_info(replace(app.store.info, warned_of_eviction=True))


@action
def save_page(app: App, *, with_data: bool = False) -> None:
    app.device.save_page(_backup(app) if with_data else "")


@action
def download_aside(app: App, record: str) -> None:
    """With its rule set beside it, so that a mended or too-new record can be imported."""
    texts, text = app.store.texts, app.text(record)
    summary = summary_in(text)
    if summary.follows_campaign:
        text = text.replace(f'"{summary.rules}"', f'"{campaign_summary(summary.rules, texts).rules}"')
    rules = {key: texts[key] for key in app.library.keys(RULES) if mentions_rules(text, key)}
    name = documents.file_name(f"set aside {summary.name}")
    app.device.download(name, backups.write_dump({**rules, record: text}))


@action
def apply_update(app: App) -> None:
    app.device.apply_update()


@action
def repair(app: App) -> None:
    app.device.repair()


def _sending(app: App, key: str) -> Item:
    item = app.item(key)
    if isinstance(item, Campaign) and item.table:
        sent = {id: mark for id, mark in app.store.info.sent.items() if app.library.campaign(id)}
        sent[item.id] = fingerprint_without_name(item.rules)
        app.store.save_info(replace(app.store.info, sent=sent))
    return item


def _today(app: App) -> str:
    return datetime.fromtimestamp(app.now).date().isoformat()


def _backup(app: App) -> str:
    return backups.write(app.store.texts, app.new_id(), _today(app))
