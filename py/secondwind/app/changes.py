"""The one way that an action's result is stored.

Whatever a change removes goes to Recently deleted here, so that no action has to remember that.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from secondwind.app.state import App
from secondwind.core import parts, versioning
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.text.formatting import names_or_count
from secondwind.files.chronicle_pages import bundle, gm_fields
from secondwind.files.keys import CAMPAIGN, CHRONICLE, DELETED, RULES, owned_by, page_key
from secondwind.files.limits import require_readable
from secondwind.files.records import Item, fingerprint, key_of, same_rules
from secondwind.storage import deleted
from secondwind.storage.chronicles import Changes
from secondwind.storage.deleted import Deleted
from secondwind.storage.journal import Writes
from secondwind.storage.keystrokes import Keystroke
from secondwind.storage.library import name_in
from secondwind.storage.restore_merge import with_words_back, worth_keeping
from secondwind.storage.undo_step import Step, chronicle_undo, joined_keystrokes, step_between

# Room for what a deletion writes besides: a line of the chronicle, the journal, and its NPCs' own rules.
_MARGIN, _MARGIN_EACH = 1000, 60

_Items = Mapping[str, Item | None]


@dataclass(frozen=True)
class Change:
    # What happened, for the bar and the Undo button.
    label: str
    items: Iterable[Item] = ()
    deleted_keys: Iterable[str] = ()
    chronicle_changes: Changes = field(default_factory=dict)
    # Stored together with the items, but not taken back by Undo.
    extra_writes: Writes = field(default_factory=dict)
    # Successive keystrokes in one field make one undo step.
    keystroke: Keystroke | None = None
    # The items bring their own history. To `save`, it implies `overwriting`.
    imported: bool = False
    # Whatever is replaced goes to Recently deleted.
    overwriting: bool = False
    # Versions that the user did not choose. The parts in which they differ go to Recently deleted.
    rejected_versions: Iterable[Item] = ()
    # What a shared table needs to undo this: a phone's move, or the GM's ruling on some.
    sent: Sequence[Any] = ()


def save(app: App, change: Change) -> None:
    """Stores it as one undo step, and shows its label."""
    items: dict[str, Item | None] = {key_of(item): item for item in change.items}
    items |= dict.fromkeys(change.deleted_keys)
    keystroke, left_out = change.keystroke, ""
    if app.library.shared and not change.sent:
        items, left_out = app.sync.allowed_changes(items)
    typing_on = bool(keystroke and app.last_keystroke and keystroke.follows(app.last_keystroke))
    since = app.erasure.follow(keystroke, items, app.store.texts, typing_on=typing_on)
    change = replace(change, overwriting=True) if change.imported else change
    transaction = Transaction(app, change, since, app.for_good, retyped=app.retyped)
    step = transaction.store(items, counts=not typing_on)
    caveat = transaction.caveat
    app.say(caveat.removeprefix(". ") if keystroke else change.label + left_out + caveat)
    if not (step.changes or step.told):
        return
    step = replace(step, made_on=app.navigation.undo_scope, sent=change.sent)
    app.last_keystroke, last = keystroke, app.undos.newest()
    if typing_on and last and (joined := joined_keystrokes(last, step, app.library)):
        app.undos.drop(last.number)
        app.undos.push(joined)
        return
    app.undos.push(step)
    app.redos.clear()
    app.device.ask_to_persist()


def apply_remote(app: App, change: Change) -> None:
    """Stores what another device has settled. It is no undo step, and the items bring their own history."""
    items = {key_of(item): item for item in change.items}
    label = change.label or "From the shared table"
    transaction = Transaction(app, replace(change, label=label, imported=True))
    transaction.store(items, counts=any(item != app.library.get(key) for key, item in items.items()))
    if change.label:
        app.say(label + transaction.caveat)


@dataclass
class Transaction:
    """Checks a change's limits, raises its versions, stores it, and makes its undo step."""

    app: App
    change: Change
    # By key, an earlier record to compare with, as a held Backspace removes little at any one stroke.
    since: Mapping[str, str] = field(default_factory=dict)
    # The user has agreed to a deletion that there is no room to keep.
    for_good: bool = False
    taking_back: bool = False
    # Each text that the user has changed: as it was shown, and as it is typed.
    retyped: Sequence[tuple[str, str]] = ()
    # Set by `store`: a warning to add to the action's message, such as ". Not saved".
    caveat: str = ""

    def __post_init__(self) -> None:
        # Read once: Recently deleted knows the entries of one action by the time that they share.
        self.now = self.app.now

    def store(self, items: _Items, *, counts: bool = True) -> Step:
        """`items` are by key, and None deletes. `counts` is whether it brings a backup reminder nearer."""
        change, library, store = self.change, self.app.library, self.app.store
        label, extra_writes, lines = change.label, change.extra_writes, change.chronicle_changes
        olds: dict[str, Any] = {key: library.get(key) for key in items}
        changed, losses, overtyped = self._compare(items, olds)
        rejected = [
            (each, differing)
            for each in change.rejected_versions
            if (chosen := changed.get(key_of(each)) or library.get(key_of(each)))
            and (differing := worth_keeping(each, chosen, parts.differing(each, chosen)))
        ]
        if not (changed or extra_writes or lines or rejected):
            return Step(label, {})

        going = [key for key, item in changed.items() if item is None]
        campaigns_going = [key for key in going if key.startswith(CAMPAIGN)]
        if going and not self.for_good and not self._has_room(changed, losses):
            names = [olds[key].title for key in going]
            raise deleted.NoRoomToKeep(names_or_count(names), bool(campaigns_going))
        if going and self.for_good and store.unsaved and not (change.imported or self.taking_back):
            # It is being deleted to make room, which keeping it would take up again.
            losses = {key: lost for key, lost in losses.items() if key not in going}
            self.caveat = ", for good"
        self._update_npc_rules(changed, olds)
        before = {key: (store.texts[key], olds[key]) if olds[key] else None for key in changed}
        owned = [each for key in campaigns_going for each in owned_by(olds[key].id, store.texts)]
        old_rules = {RULES + fingerprint(olds[key].rules) for key in changed if olds[key]}
        writes = library.writes_for(changed)
        restoring = change.overwriting and any(key.startswith(DELETED) for key in extra_writes)
        why = "Replaced by a restored version" if restoring and not self.taking_back else label
        kept = [self._deleted_entry(why, key, lost, writes[key]) for key, lost in losses.items()]
        for number, (version, differing) in enumerate(rejected, 1):
            key, (text, rules) = key_of(version), library.detached_text(version)
            later = writes.get(key) or store.texts[key]
            entry = self._deleted_entry(f"Not chosen: {label}", key, differing, later, text)
            kept.append(replace(entry, number=number))
            writes |= rules
        # Undoing an import is no edit, so it must put back even the stubs of removed entries.
        present = library.chronicles.as_stored if change.imported else library.chronicles.entries
        old_lines = {id: present(id, lines[id]) for id in lines}
        kept += self._lost_from_chronicles(why, old_lines)
        writes |= library.chronicles.writes_for(lines, for_good=not change.imported)
        writes |= {**deleted.writes_to_keep(kept, store.texts), **extra_writes}
        spare = {key: store.texts[key] for key in library.keys(DELETED) if key not in writes}
        info = replace(store.info, changes=max(1, store.info.changes + counts))
        library.commit(writes, info, sweep=not all(writes.values()) or not old_rules <= writes.keys())
        for key, item in changed.items():
            if isinstance(item, Campaign) and not olds[key] and not store.unsaved:
                library.set_following(item, following=True)

        self._set_caveat(changed, writes, kept, spare, overtyped=overtyped)
        whom = [(changed[key] or olds[key]) for key in changed]
        names = [each.title for each in whom if isinstance(each, Character)] or [each.title for each in whom]
        return replace(
            step_between(label, before, library, imported=change.imported),
            told=chronicle_undo(old_lines, lines),
            when=self.now,
            restored=restoring,
            owned=owned,
            whom=names_or_count(names),
            kept=[each.key for each in kept],
        )

    def _compare(self, items: _Items, olds: _Items) -> tuple[_Items, dict[str, list[str]], bool]:
        """The items that change, the parts in which each loses something, and whether any is typed over."""
        changed: dict[str, Item | None] = {}
        losses: dict[str, list[str]] = {}
        overtyped: list[str] = []
        # Campaigns first, as a character takes its edition from one.
        for key in sorted(items, key=lambda key: not key.startswith(CAMPAIGN)):
            old, item = olds[key], items[key]
            if item is old or item == old:
                continue
            edited = parts.differing(old, item) if old and item else []
            changed[key] = item and self._stamped(item, old, edited, changed)
            if item is None:
                losses[key] = []
            elif old:
                overtyped += (clashes := self._overtyped(old, item, edited))
                if lost := list(dict.fromkeys(self._parts_with_losses(key, old, item, edited) + clashes)):
                    losses[key] = lost
        return changed, losses, bool(overtyped)

    def _set_caveat(
        self, changed: _Items, writes: Writes, kept: list[Deleted], spare: dict[str, str], *, overtyped: bool
    ) -> None:
        """`spare` is what Recently deleted held before the save."""
        store = self.app.store
        if any(key in changed or (key in writes and key.startswith(CHRONICLE)) for key in store.unsaved):
            self.caveat = ". Not saved" if self.change.label else ""
        elif any(entry.key not in store.texts for entry in kept):
            self.caveat = ". There is no room to keep what went under Recently deleted"
        elif overtyped:
            self.caveat = ". That had been changed elsewhere, and the other wording is under Recently deleted"
        if gone := list(deleted.entries({key: spare[key] for key in spare.keys() - store.texts.keys()})):
            owners = names_or_count([name_in(each.record) for each in gone])
            self.caveat += f". To make room, Recently deleted gave up what it held of {owners}"

    def _has_room(self, changed: _Items, losses: Mapping[str, list[str]]) -> bool:
        """For the change, and for all that it puts under Recently deleted."""
        library, label = self.app.library, self.change.label
        writes = library.writes_for(changed)
        kept = [self._deleted_entry(label, key, lost, writes[key]) for key, lost in losses.items()]
        followers = sum(CAMPAIGN + each.table in changed for each in library.summaries().values())
        margin = _MARGIN + _MARGIN_EACH * (len(changed) + followers)
        writes |= {each.key: each.text for each in kept}
        return library.store.has_room({**writes, **self.change.extra_writes}, margin)

    def _update_npc_rules(self, changed: _Items, olds: _Items) -> None:
        """A campaign's NPCs go along with a change in its rules, and keep those rules if it goes."""
        for key, item in changed.items():
            if isinstance(old := olds[key], Campaign) and (item is None or item.rules is not old.rules):
                self.app.library.set_following(old, following=item is not None)

    def _parts_with_losses(self, key: str, old: Item, item: Item, edited: list[str]) -> list[str]:
        if self.change.overwriting:
            return worth_keeping(old, item, edited)
        earlier = self.app.library.item_in(self.since[key]) if key in self.since else old
        return deleted.parts_that_lose(earlier, item, edited)

    def _overtyped(self, old: Item, item: Item, edited: list[str]) -> list[str]:
        """The parts in which typing replaces another tab's words, which the user has never seen."""
        found = (
            part
            for part in (edited if self.retyped else ())
            if deleted.replaces_unseen(parts.value_of(old, part), parts.value_of(item, part), self.retyped)
        )
        return worth_keeping(old, item, found)

    def _deleted_entry(
        self, why: str, key: str, lost: list[str], later: str | None, text: str = ""
    ) -> Deleted:
        store = self.app.store
        text = text or self.since.get(key, store.texts[key])
        replaced_by = deleted.replacing(text, later) if later else {}
        return Deleted(self.now, store.info.revision, key, why, text, tuple(lost), replaced_by)

    def _lost_from_chronicles(self, why: str, before: Changes) -> Iterator[Deleted]:
        """The GM's words are kept however they go. A move is not, when it is only undone."""

        def loses(old: str, new: str | None) -> bool:
            words, left = gm_fields(old), gm_fields(new)
            pairs = ((str(text), str(left.get(name, ""))) for name, text in words.items())
            rewritten = any(was not in now and with_words_back(was, now) != now for was, now in pairs)
            return rewritten or (self.change.overwriting and new is None)

        for id, after in self.change.chronicle_changes.items():
            lost = {entry: old for entry, old in before[id].items() if old and loses(old, after[entry])}
            if lost and (campaign := self.app.library.campaign(id)):
                record = bundle(lost, campaign.title)
                yield Deleted(self.now, self.app.store.info.revision, page_key(id, ""), why, record)

    def _stamped(self, item: Item, old: Item | None, edited: list[str], others: _Items) -> Item:
        imported = self.change.imported
        if not imported:
            # A character's rules come from a campaign or a file, and were checked there.
            require_readable(item, old or type(item)(rules=item.rules))
        if not item.copy:
            item = replace(item, copy=self.app.new_id())
        if old is None or "rules" in edited:
            item = replace(item, edition=self._edition(item, old, others))
        revision = self.app.store.info.revision + 1
        return item if imported or old is None else versioning.bump_changed(old, item, revision, edited)

    def _edition(self, item: Item, old: Item | None, others: _Items) -> int:
        if isinstance(item, Campaign):
            # A fingerprint has no order, and a plain count would fall back when the GM restores a backup.
            return max(old.edition + 1, self.now) if old and not self.change.imported else item.edition
        id = item.rules.campaign
        campaign = others.get(CAMPAIGN + id) or self.app.library.campaign(id)
        if campaign and same_rules(campaign.rules, item.rules):
            return campaign.edition
        left_its_campaign = old and old.rules.campaign != id and old.edition == item.edition
        return 0 if left_its_campaign else item.edition
