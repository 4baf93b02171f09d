"""Getting data out: files, the clipboard, backups and the saved page. All of it works from memory."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from secondwind.app.state import App
from secondwind.files import backups, documents
from secondwind.files.keys import RULES


def export(app: App, key: str) -> None:
    item = app.item(key)
    name = documents.file_name(item.title)
    app.device.download(name, documents.write(item))
    app.say(f"Downloading {name}")


def copy_json(app: App, key: str) -> None:
    app.device.copy(documents.write_line(app.item(key)))


def copy_text(app: App, text: Any) -> None:
    app.device.copy(text)


def share(app: App, key: str) -> None:
    item = app.item(key)
    app.device.share(documents.file_name(item.title), documents.write(item))


def print_sheet(app: App) -> None:
    app.device.print()


def back_up(app: App) -> None:
    app.device.download(documents.file_name(f"backup {_today(app)}"), _backup(app), then="backup_kept")
    backup_kept(app)
    app.say("Downloading a backup of everything. It holds the GM's secrets too.")


def backup_kept(app: App) -> None:
    app.note(replace(app.head, backed_up=app.now, changes=0))


def copy_backup(app: App) -> None:
    app.device.copy(_backup(app))


def remind_later(app: App) -> None:
    app.note(replace(app.head, reminded=app.now))


def save_page(app: App, *, with_data: bool = False) -> None:
    app.device.save_page(_backup(app) if with_data else "")


def download_aside(app: App, record: str) -> None:
    """With its rule set beside it, so that a mended or too-new record can be imported."""
    texts = app.ledger.texts
    rules = {key: texts[key] for key in app.library.keys(RULES) if key.removeprefix(RULES) in texts[record]}
    text = backups.write_dump({**rules, record: texts[record]})
    app.device.download(documents.file_name(f"set aside {app.library.label(record).name}"), text)


def discard_aside(app: App, record: str) -> None:
    """It cannot be undone, so the record is downloaded first."""
    download_aside(app, record)
    app.ledger.commit({record: None})
    app.note(app.head)
    app.say("The record was downloaded and removed from this browser.")


def retry_saving(app: App) -> None:
    app.library.store({})
    app.note(app.head)
    app.say("Still not saved." if app.ledger.unsaved else "Everything is saved.")


def apply_update(app: App) -> None:
    app.device.apply_update()


def repair(app: App) -> None:
    app.device.repair()


def _today(app: App) -> str:
    return datetime.fromtimestamp(app.now, UTC).date().isoformat()


def _backup(app: App) -> str:
    return backups.write(app.ledger.texts, app.new_id(), _today(app))
