"""Undo and Redo: which step a screen offers, taking it back, and saying why that cannot be done."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from secondwind.app import seating
from secondwind.app.changes import Change, Transaction
from secondwind.app.navigation import PLAY_TABS
from secondwind.app.state import App
from secondwind.core.campaign import Campaign
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import listing
from secondwind.files.keys import CHARACTER, CHRONICLE, SHARED
from secondwind.files.records import key_of
from secondwind.storage import undo_step
from secondwind.storage.undo_stack import Stack
from secondwind.storage.undo_step import Step

_OWNED = {CHRONICLE: "the chronicle", SHARED: "the shared table's keys"}
_SINCE = "has changed the same thing since"


def next_step(app: App, stack: Stack) -> Step | None:
    """The newest that belongs to this screen, so that Undo never changes something out of sight.

    The roster offers them all. No other screen offers to delete the record that it shows.
    """
    key, here, route = app.navigation.key, app.navigation.undo_scope, app.navigation.route

    def steps(mentioning: Sequence[str] = ()) -> Iterator[Step]:
        found = stack.steps(mentioning)
        return filter(app.sync.may_undo, found) if app.library.shared and stack is app.undos else found

    if route.screen == "":
        return next(steps(), None)
    item = app.library.get(key)
    if item is None:
        return next((step for step in steps([here]) if step.made_on == here and not key), None)
    mentioned = [key, item.id, *app.library.seats(item)] if isinstance(item, Campaign) else [key]

    def belongs(step: Step) -> bool:
        anywhere = step.imported or not step.made_on
        in_play = route.tab in PLAY_TABS and step.only_play
        return key not in step.removes and (step.made_on == here or anywhere or in_play)

    return next(filter(belongs, steps(mentioned)), None)


def take_back(app: App, *, undoing: bool) -> str:
    """Reverses the screen's next step, moves it to the other stack, and says what came of it."""
    source, target, verb = (app.undos, app.redos, "undo") if undoing else (app.redos, app.undos, "redo")
    step = next_step(app, source)
    if step is None:
        raise Refusal(f"There is nothing to {verb} here.")
    # A move that has gone to the GM's table is taken back there.
    if step.sent and (player := app.player_of(next(iter(step.changes)))):
        return player.undo(step) if undoing else player.redo(step)
    items, lines = undo_step.reverted(step, app.library), undo_step.reverted_entries(step, app.library)
    if items is None or lines is None:
        raise Refusal(_why_not(app, step, source, verb))
    latecomers = seating.arrive(app, undo_step.behind_their_tables(step, items, app.library))
    items |= {key_of(each): each for each in (*latecomers, *seating.moved_to_new_round(app, items))}
    extra_writes: dict[str, str | None] = dict.fromkeys(step.kept)
    if app.library.shared:
        items, _ = app.sync.allowed_changes(items)
        if step.sent:
            extra_writes |= app.sync.undo_writes(step.sent, undoing=undoing)
    gone = [key for key in step.owned if key not in app.store.texts]
    # Undo deletes a new character only while it is unchanged, so none of the user's work goes with it.
    harmless = undoing and not step.restored and all(key.startswith(CHARACTER) for key in step.removes)
    # A step that also removes or renames others puts the table back as a whole, so no names can clash.
    only_returns = step.brings_back == list(step.changes) or (step.tables and len(step.changes) == 1)
    renamed, new_names = seating.with_free_names(app.library, items.values() if only_returns else ())
    change = Change(f"{verb.title()}: {step.label}", chronicle_changes=lines, extra_writes=extra_writes)
    change = replace(change, imported=step.imported, overwriting=step.restored)
    transaction = Transaction(app, change, for_good=app.for_good or harmless, taking_back=True)
    back = transaction.store(items | renamed)
    source.drop(step.number)
    target.push(replace(back, label=step.label, made_on=step.made_on, sent=step.sent, restored=step.restored))
    app.last_keystroke = None
    if lost := [noun for kind, noun in _OWNED.items() if any(key.startswith(kind) for key in gone)]:
        return f"Brought back {step.whom}. Gone for good, to make room: {listing(lost)}{transaction.caveat}"
    return f"{verb.title()}ne: {step.label}{new_names}{transaction.caveat}"


def _why_not(app: App, step: Step, source: Stack, verb: str) -> str:
    """A step that cannot be taken back is dropped at the second try, so that earlier ones can be reached."""
    if undo_step.never_happened(step, app.library):
        source.drop(step.number)
        return f"That was never saved, or is taken back already, so there is nothing to {verb}: {step.label}"
    changed = undo_step.changed_since(step, app.library)
    if changed and (later := source.newest(changed)) and later.number != step.number:
        return f"First {verb} this, on its own screen or the roster: {later.label}"
    since = _who_changed(app, step, changed)
    if app.blocked_step != step.number:
        app.blocked_step = step.number
        return f"{since}. To {verb} this, first have that taken back: {step.label}"
    source.drop(step.number)
    return f"{since}, so this stays: {step.label}"


def _who_changed(app: App, step: Step, changed: list[str]) -> str:
    """`changed` holds the keys of the records that are no longer as the step left them."""
    for later in app.undos.of_every_tab():
        if later.number > step.number and later.changes.keys() & changed:
            return f"Another tab {_SINCE} ({later.label})"
    for character in app.library.characters(changed) if app.library.shared else ():
        in_play = "play" in step.changes[key_of(character)].get("back", ())
        who, move = app.sync.other_editor(character)
        if who:
            return f"{who} {_SINCE}" + f" ({character.title}: {move})" * bool(move and in_play)
    return f"Another tab{' or device' * bool(app.library.shared)} {_SINCE}"
