"""Getting data in. If it is all new it is added at once; otherwise a preview asks first."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from secondwind.app.actions import action
from secondwind.app.changes import Change, apply_remote, save
from secondwind.app.exchange import chronicles, incoming
from secondwind.app.exchange.incoming import choice_key, merges
from secondwind.app.exchange.part_merge import Choice
from secondwind.app.exchange.pending import PendingImport
from secondwind.app.navigation import HOME, address_of
from secondwind.app.seating import of_another_game
from secondwind.app.state import App
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.record import Id
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import count, listing
from secondwind.files import documents, links
from secondwind.files.documents import FileContents
from secondwind.files.errors import Unreadable
from secondwind.files.keys import CAMPAIGN, ITEMS
from secondwind.files.records import Item, fingerprint_without_name, key_of, kind_of

PREVIEW = "#/import"
_EXPORTS_REMEMBERED = 1000


@action
def import_files(app: App, files: Any) -> None:
    """`files` are pairs of a name and either the bytes or the reason why they could not be had."""
    opened_files, posts, unread = [], [], []
    for name, data in files:
        try:
            if isinstance(data, Unreadable):
                raise data
            contents = documents.read(data)
            _require_its_game(app, contents)
        except Unreadable as error:
            unread.append(f"{name}: {error}")
        else:
            unread += [f"{name}: {problem}" for problem in contents.problems]
            posts += [(name, contents.post)] if contents.post else []
            opened_files += [] if contents.post else [contents]
    unread += app.sync.receive_files(posts) if posts else []
    if opened_files or unread or not posts:
        _receive(app, PendingImport(tuple(opened_files), tuple(unread), app.navigation.key))


@action
def import_text(app: App, text: Any) -> None:
    """Pasted JSON, or a pasted link."""
    if (payload := links.payload_in(text)) is not None:
        links.read(payload)
        app.navigation.go(links.ROUTE + payload)
        return
    is_a_link = any(links.payload_in(text, route) is not None for route in links.TABLE_ROUTES)
    contents = FileContents((), "post", post=text) if is_a_link else documents.read(text)
    if contents.post:
        app.sync.receive(contents.post)
    else:
        _receive(app, PendingImport((contents,), contents.problems, app.navigation.key))


@action
def accept_link(app: App) -> None:
    _receive(app, PendingImport((links.read(app.navigation.route.id),)))


@action
def take_embedded(app: App) -> None:
    """A saved page's data is taken once, so that reopening the page revives nothing.

    Only a browser that has never held anything takes it without asking.
    """
    contents = documents.read(app.device.embedded) if app.device.embedded else None
    if contents is None or contents.id in app.store.info.taken:
        return
    app.pending_import = PendingImport((contents,), contents.problems, unasked=True)
    if not app.store.texts and not app.store.info.taken:
        items, story = incoming.ready_to_save(app, incoming.unmerged(app)), chronicles.change_for_all(app)
        save(app, replace(story, label="Took in the data saved in this page", items=items))
    elif any(not one.known or one.offers for one in merges(app)) or _writes(chronicles.change_for_all(app)):
        _ask(app)
        return
    _done(app)
    _report(app, contents.problems)


@action
def restore_embedded(app: App) -> None:
    import_text(app, app.device.embedded)


@action
def finish_import(
    app: App,
    take: Mapping[str, Choice] | None = None,
    both: tuple[int, ...] = (),
    revive: bool = False,
    lines: tuple[Id, ...] = (),
) -> None:
    """`take` holds the choices by `choice_key`, and `both` the indexes of the items to add as copies.

    A saved page brings back what was deleted here only with `revive`, and a backup only the
    chronicle's `lines` that are named.
    """
    if not app.pending_import.opened_files:
        raise Refusal("Choose the files again.")
    found, take = merges(app), take or {}
    offered = {choice_key(index, offer) for index, each in enumerate(found) for offer in each.offers}
    if take.keys() - offered:
        raise Refusal("Something here has changed since you chose. Look at the differences again.")
    gone = set() if revive else incoming.keys_deleted_here(app)
    taken: list[tuple[Item, Item]] = []
    passed_over: list[Item | None] = []
    for index, each in enumerate(found):
        choices = {offer.part: take.get(choice_key(index, offer), offer.advice) for offer in each.offers}
        if index in both:
            taken.append((incoming.as_separate_copy(app, each.item), each.item))
        elif each.known or key_of(each.item) not in gone:
            taken.append((result := each.result(choices, app.store.info.revision + 1), each.item))
            passed_over.append(each.rejected_version(choices, result))
    items = [item for item, _ in taken]
    reviews = {key_of(each): each.review for each in items if isinstance(each, Character)}
    judged = any(old.review != reviews[key_of(old)] for old in app.library.characters(reviews))
    sent_as = {here.id: sent.id for here, sent in taken if isinstance(here, Campaign)}
    story = chronicles.change_for(app, sent_as, bring_back=lines)
    _save(app, items, "Nothing was changed.", story, list(filter(None, passed_over)))
    _leave(app, items, "build/review" if judged else "")


@action
def replace_everything(app: App) -> None:
    """Make this browser hold the backup and nothing else."""
    if not app.pending_import.may_replace:
        raise Refusal("Only one whole, readable backup can replace everything.")
    items = {key_of(each): each for each in incoming.unmerged(app)}
    others = [key for key in app.library.keys(*ITEMS) if key not in items and app.library.get(key)]
    story, label = chronicles.change_for_all(app, replacing=True), "Replaced everything with the backup"
    save(app, replace(story, label=label, items=items.values(), deleted_keys=others))
    # The players' rules may be later than the backup's, which are then no update to send.
    sent = {each.id: fingerprint_without_name(each.rules) for each in app.library.campaigns()}
    app.store.save_info(replace(app.store.info, sent=sent))
    _leave(app, [])


@action
def cancel_import(app: App) -> None:
    _leave(app, [])


def _require_its_game(app: App, contents: FileContents) -> None:
    """A new character's file that is brought to a GM's table is meant for that table."""
    campaign = app.library.get(app.navigation.key)
    match contents.items:
        case [Character() as sent] if isinstance(campaign, Campaign) and not app.library.get(key_of(sent)):
            if reason := of_another_game(campaign, sent):
                raise Unreadable(f"{reason} To keep it on this device, import it from the first screen.")


def _receive(app: App, pending_import: PendingImport) -> None:
    app.pending_import = pending_import
    found = merges(app)
    # A backup is previewed whole, as it may be meant to replace what is here.
    if any(each.offers for each in found) or (pending_import.is_a_backup and app.library.keys(*ITEMS)):
        _ask(app)
        return
    items = [each.result({}, app.store.info.revision + 1) for each in found]
    if items:
        if_no_news = f"Already here, with no differences: {_named(items)}"
        _save(app, items, if_no_news, chronicles.change_for_all(app))
    _done(app)
    _report(app, pending_import.unread)
    if not pending_import.unread and not app.navigation.key.startswith(CAMPAIGN):
        _leave(app, items)


def _save(app: App, items: list[Item], if_no_news: str, story: Change, rejected: Sequence[Item] = ()) -> None:
    """An item in which only the history has changed is saved too, but is no step to undo."""
    items = incoming.ready_to_save(app, items)
    news = [each for each in items if _has_changed(app.library.get(key_of(each)), each)]
    if news or _writes(story):
        label = "Imported " + (_named(news) or "what the chronicle lacked")
    elif rejected:
        label = f"Kept what was here of {_named(rejected)}"
    else:
        apply_remote(app, Change("", items))
        app.say(if_no_news)
        return
    lines = {**incoming.gain_entries(app, news), **story.chronicle_changes}
    save(app, replace(story, label=label, items=items, chronicle_changes=lines, rejected_versions=rejected))


def _writes(story: Change) -> bool:
    return bool(story.extra_writes or story.chronicle_changes)


def _has_changed(old: Any, new: Any) -> bool:
    return not old or bool(replace(new, history=old.history, edition=old.edition) != old)


def _ask(app: App) -> None:
    app.navigation.go(PREVIEW)
    app.navigation.typed = {}


def _report(app: App, unread: tuple[str, ...]) -> None:
    if unread:
        app.pending_import = PendingImport(unread=unread)
        _ask(app)


def _done(app: App) -> None:
    if app.pending_import.unasked and not app.store.unsaved:
        taken = (*app.store.info.taken[-_EXPORTS_REMEMBERED:], app.pending_import.opened_files[0].id)
        app.store.save_info(replace(app.store.info, taken=taken))
    app.pending_import = PendingImport()


def _leave(app: App, items: list[Item], tab: str = "") -> None:
    """To the table that the characters joined, or to the one thing that came, or else to the roster."""
    _done(app)
    stored = [item for each in items if (item := app.library.get(key_of(each)))]
    characters = (each for each in stored if isinstance(each, Character))
    tables = [each.seat.table for each in characters if app.library.table_of(each)]
    if len(tables) == len(stored) and len(set(tables)) == 1:
        app.navigation.go(address_of(CAMPAIGN + tables[0], "approvals"))
    else:
        app.navigation.go(address_of(key_of(stored[0]), tab) if len(stored) == 1 else HOME)


def _named(items: Sequence[Item]) -> str:
    if len(items) <= 4:
        return listing(each.title for each in items)
    return listing(count(number, kind) for kind, number in Counter(map(kind_of, items)).items())
