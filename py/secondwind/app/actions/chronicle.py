"""Ending a game session, what the GM writes in the chronicle, and folding its old chapters."""

from dataclasses import replace
from itertools import takewhile

from secondwind.app import chronicle_writing, edit_forms
from secondwind.app.actions import action, exports
from secondwind.app.changes import Change, save
from secondwind.app.chronicle_reading import ALL, ChapterFilter, ChronicleReader, newest
from secondwind.app.navigation import address_of
from secondwind.app.seating import gm_table, table_at
from secondwind.app.state import App
from secondwind.campaign.chronicle import edits
from secondwind.campaign.chronicle.entry import ChronicleEntry, Field, entry_for_move
from secondwind.campaign.chronicle.fold_chapter import without_detail
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.record import Id, Name, Text
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import count
from secondwind.files import chronicle_pages, codec, documents, markdown, moves
from secondwind.files.arguments import Values
from secondwind.files.keys import page_key
from secondwind.files.records import key_of
from secondwind.games import GAMES
from secondwind.storage import deleted
from secondwind.storage.chronicles import LAST

AWARD = "award"
_LONGEST_ROUND = 200


def party_of(app: App, campaign: Campaign) -> list[Character]:
    """The players' characters, with those who are off the table unless they are dead."""
    players = (each for each in app.library.seated(campaign) if not each.npc)
    return [each for each in players if not (each.seat.away and each.fate == "dead")]


@action
def end_session(
    app: App, key: str, values: Values, title: Name = "", recap: Text = "", deleting: tuple[Id, ...] = ()
) -> None:
    """The party gets the game's award, ticked or not, present or not. `deleting` are put-away NPCs."""
    campaign, table = app.campaign(key), table_at(app, key)[0]
    absent = tuple(each for each in party_of(app, campaign) if each.seat.away)
    table = replace(table, characters=table.characters + absent)
    game, party = GAMES[campaign.game], [each.id for each in table.characters if not each.npc]
    end = ChronicleEntry(at=table.moment, ends_chapter=True, title=title.strip(), text=recap.strip())
    result = None
    if any(each.takes_awards for each in table.characters if not each.npc):
        result = game.make(moves.from_form(game, AWARD, party, values, id=app.new_id()), table)
        to_all = {name: each for name, each in result.move.arguments.items() if isinstance(each, int)}
        if any(each < 0 for each in to_all.values()):
            raise Refusal("An award cannot be below 0.")
        end = replace(end, awards=to_all)
    awarded = entry_for_move(result) if result else None
    put_away = (each for each in app.library.seated(campaign) if each.npc and each.seat.away)
    gone = [key_of(each) for each in put_away if each.id in deleting]
    label = f"Ended {replace(ChronicleReader(app, campaign).contents[-1], end=end).heading}"
    label += f". Awards for {count(len(awarded.shares), 'character')}" if awarded else ""
    label += f". Deleted {count(len(gone), 'NPC')}" * bool(gone)
    lines = chronicle_writing.adding(app, campaign, awarded, end)
    save(app, Change(label, result.table.characters if result else (), gone, chronicle_changes=lines))
    app.navigation.go(address_of(key, "chronicle"))
    app.navigation.typed = {}


@action
def add_line(app: App, key: str, text: Text = "", before: Id = LAST, *, private: bool = False) -> None:
    """`before` is the id of a chapter's end, for a line that belongs in that chapter."""
    campaign = app.campaign(key)
    at = gm_table(campaign).moment if before == LAST else _entry(app, key, before).at
    line = ChronicleEntry(at=at, text=_written(text), private=private)
    label = f"Added a {'private ' * private}line to the chronicle"
    save(app, Change(label, chronicle_changes=chronicle_writing.adding(app, campaign, line, before=before)))


@action
def change_line(
    app: App, key: str, entry: Id, values: Values, text: Text = "", *, private: bool = False
) -> None:
    _rewrite(app, key, "Changed a line", entry, "text", _written(text), values, private=private)


@action
def delete_line(app: App, key: str, entry: Id) -> None:
    what = "a scene's name" if _entry(app, key, entry).begins_scene else "a line of the chronicle"
    save(app, Change(f"Deleted {what}", chronicle_changes={app.campaign(key).id: {entry: None}}))


@action
def begin_scene(app: App, key: str, title: Name = "", *, private: bool = False) -> None:
    """A fight that is in its first round belongs to the new scene: the GM may well name it second."""
    campaign = app.campaign(key)
    declared = GAMES[campaign.game].character.DECLARES_FIGHTS
    latest = newest(app, campaign, _LONGEST_ROUND if declared else 0)
    fight = list(takewhile(lambda each: each.round == 1 and not each.ends_fight, latest))
    scene = ChronicleEntry(at=gm_table(campaign).moment, title=_named(title), private=private)
    lines = chronicle_writing.adding(app, campaign, scene, before=fight[-1].id if fight else LAST)
    save(app, Change(f"A new scene: {scene.title}", chronicle_changes=lines))


@action
def change_scene(
    app: App, key: str, entry: Id, values: Values, title: Name = "", *, private: bool = False
) -> None:
    _rewrite(app, key, "Changed a scene", entry, "title", _named(title), values, private=private)


@action
def change_chapter(app: App, key: str, entry: Id, values: Values, title: Name = "", recap: Text = "") -> None:
    end, shown = _entry(app, key, entry), edit_forms.opened_with(values)
    end = _reworded(end, "title", title.strip(), shown.get("title"))
    end = _reworded(end, "text", recap.strip(), shown.get("recap"))
    _change(app, key, "Changed a chapter's title and recap", end)


@action
def mark_private(app: App, key: str, entries: tuple[Id, ...], *, private: bool) -> None:
    label = "Left out of the players' chronicle" if private else "Back in the players' chronicle"
    _change(app, key, label, *(replace(_entry(app, key, id), private=private) for id in entries))


@action
def read_all_chapters(app: App) -> None:
    app.navigation.typed["chapters"] = ALL


@action
def copy_chronicle(app: App, key: str, choice: Values, *, with_secrets: bool = False) -> None:
    chosen = replace(codec.read(dict(choice), ChapterFilter), for_players=not with_secrets)
    app.device.copy(_as_markdown(app, app.campaign(key), chosen))


@action
def download_before_folding(app: App, key: str, *, to_read: bool = False) -> None:
    """Folding drops the old chapters' detail, so a download must come first."""
    campaign = app.campaign(key)
    if to_read:
        name = documents.file_name(f"GM only {campaign.title} chronicle", "md")
        app.device.download(name, _as_markdown(app, campaign, ChapterFilter(ALL, in_detail=True)))
    else:
        exports.back_up(app)
    app.navigation.open("fold", {"until": ChronicleReader(app, campaign).old_until})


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
    folded = without_detail(GAMES[campaign.game], entries)
    kept = {each.id: chronicle_pages.write_entry(each) for each in folded} | untouched
    record = chronicle_pages.bundle({id: texts[id] for id in texts.keys() - kept.keys()}, campaign.title)
    label = "Folded the old chapters"
    entry = deleted.Deleted(app.now, app.store.info.revision, page_key(campaign.id, ""), label, record)
    pages = chronicles.in_place_of(campaign.id, old, kept)
    app.library.commit(pages | deleted.writes_to_keep([entry], app.store.texts))
    app.say(f"{label}.")


def untick_secrets(app: App) -> None:
    """For a new tab: another day's copy of the chronicle may well be for the players."""
    app.navigation.typed.pop("with_secrets", None)


def _as_markdown(app: App, campaign: Campaign, choice: ChapterFilter) -> str:
    chapters, secrets = ChronicleReader(app, campaign, choice).chapters(), not choice.for_players
    return markdown.chronicle(campaign.title, chapters, in_detail=choice.in_detail, with_secrets=secrets)


def _written(text: str) -> str:
    if not text.strip():
        raise Refusal("Write the line first.")
    return text.strip()


def _named(title: str) -> str:
    if not title.strip():
        raise Refusal("Name the scene first.")
    return title.strip()


def _rewrite(
    app: App, key: str, label: str, id: str, field: Field, typed: str, values: Values, *, private: bool
) -> None:
    shown = edit_forms.opened_with(values)
    entry = _reworded(_entry(app, key, id), field, typed, shown.get(field))
    _change(app, key, label, entry if shown.get("private") == private else replace(entry, private=private))


def _reworded(entry: ChronicleEntry, field: Field, typed: str, shown: object) -> ChronicleEntry:
    """`shown` is what the dialog began with. A wording that another tab has saved since is kept as well."""
    present = entry.whole_title if field == "title" else entry.whole_text
    if typed in (shown, present):
        return entry
    unseen = entry.wordings(field) if shown not in (None, present) else []
    return edits.reworded(entry, field, [typed, *unseen])


def _entry(app: App, key: str, id: str) -> ChronicleEntry:
    if text := app.library.chronicles.entry(app.campaign(key).id, id):
        return chronicle_pages.read_entry(text)
    raise Refusal("That is no longer in the chronicle.")


def _change(app: App, key: str, label: str, *entries: ChronicleEntry) -> None:
    changed = (each for each in entries if each != _entry(app, key, each.id))
    texts = {each.id: chronicle_pages.write_entry(each) for each in changed}
    save(app, Change(label, chronicle_changes={app.campaign(key).id: texts} if texts else {}))
