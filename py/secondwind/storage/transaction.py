"""Saving one action's items: checking limits, raising versions, and making the undo step.

Whatever the change removes goes to Recently deleted here, so that no action has to remember that.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from secondwind.core import parts, versioning
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.text.formatting import names_or_count
from secondwind.files import chronicle_pages
from secondwind.files.chronicle_pages import gm_fields
from secondwind.files.keys import CAMPAIGN, CHRONICLE, DELETED, RULES, owned_by, page_key
from secondwind.files.limits import require_readable
from secondwind.files.records import Item, fingerprint, key_of, same_rules
from secondwind.storage import deleted
from secondwind.storage.chronicles import Changes
from secondwind.storage.journal import Writes
from secondwind.storage.library import Library, name_in
from secondwind.storage.restore_merge import with_words_back, worth_keeping
from secondwind.storage.undo_step import Step, chronicle_undo, step_between

# Room for what a deletion writes besides: a line of the chronicle, the journal, and its NPCs' own rules.
_MARGIN, _MARGIN_EACH = 1000, 60


@dataclass
class Transaction:
    library: Library
    now: int
    new_id: Callable[[], str]
    imported: bool
    overwriting: bool
    # By key, an earlier record to compare with, as a held Backspace removes little at any one stroke.
    since: Mapping[str, str] = field(default_factory=dict)
    # The user has agreed to a deletion that there is no room to keep.
    for_good: bool = False
    taking_back: bool = False
    # Each text that the user has changed: as it was shown, and as it is typed.
    retyped: Sequence[tuple[str, str]] = ()
    # Set by `store`: a warning to add to the action's message, such as ". Not saved".
    caveat: str = ""

    def store(
        self,
        label: str,
        items: Mapping[str, Item | None],
        extra_writes: Writes,
        chronicle_changes: Changes,
        *,
        counts: bool = True,
        rejected_versions: Iterable[Item] = (),
    ) -> Step:
        """`counts` towards the next backup reminder, unless it is a keystroke that continues a change."""
        library, store = self.library, self.library.store
        olds: dict[str, Any] = {key: library.get(key) for key in items}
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
        rejected = [
            (each, differing)
            for each in rejected_versions
            if (chosen := changed.get(key_of(each)) or library.get(key_of(each)))
            and (differing := worth_keeping(each, chosen, parts.differing(each, chosen)))
        ]
        if not (changed or extra_writes or chronicle_changes or rejected):
            return Step(label, {})

        going = [key for key, item in changed.items() if item is None]
        if going and not self.for_good and not self._has_room(label, changed, losses, extra_writes):
            raise deleted.NoRoomToKeep(
                names_or_count([olds[key].title for key in going]),
                any(key.startswith(CAMPAIGN) for key in going),
            )
        if going and self.for_good and store.unsaved and not (self.imported or self.taking_back):
            # It is being deleted to make room, which keeping it would take up again.
            losses = {key: lost for key, lost in losses.items() if key not in going}
            self.caveat = ", for good"
        self._update_npc_rules(changed, olds)
        before = {key: (store.texts[key], olds[key]) if olds[key] else None for key in changed}
        owned = [
            each for key in going if key.startswith(CAMPAIGN) for each in owned_by(olds[key].id, store.texts)
        ]
        old_rules = {RULES + fingerprint(olds[key].rules) for key in changed if olds[key]}
        writes = library.writes_for(changed)
        restoring = self.overwriting and any(key.startswith(DELETED) for key in extra_writes)
        why = "Replaced by a restored version" if restoring and not self.taking_back else label
        kept = [self._deleted_entry(why, key, lost, writes[key]) for key, lost in losses.items()]
        for number, (version, differing) in enumerate(rejected, 1):
            key, (text, rules) = key_of(version), library.detached_text(version)
            entry = self._deleted_entry(
                f"Not chosen: {label}", key, differing, writes.get(key) or store.texts[key], text
            )
            kept.append(replace(entry, number=number))
            writes |= rules
        # Undoing an import is no edit, so it must put back even the stubs of removed entries.
        present = library.chronicles.as_stored if self.imported else library.chronicles.entries
        old_entries = {id: present(id, chronicle_changes[id]) for id in chronicle_changes}
        kept += filter(
            None,
            (
                self._lost_from_a_chronicle(why, id, old_entries[id], chronicle_changes[id])
                for id in chronicle_changes
            ),
        )
        writes |= {
            **library.chronicles.writes_for(chronicle_changes, for_good=not self.imported),
            **deleted.writes_to_keep(kept, store.texts),
            **extra_writes,
        }
        spare = {key: store.texts[key] for key in library.keys(DELETED) if key not in writes}
        info = replace(store.info, changes=max(1, store.info.changes + counts))
        library.commit(writes, info, sweep=not all(writes.values()) or not old_rules <= writes.keys())
        for key, item in changed.items():
            if isinstance(item, Campaign) and not olds[key] and not store.unsaved:
                library.set_following(item, following=True)

        if any(key in changed or (key in writes and key.startswith(CHRONICLE)) for key in store.unsaved):
            self.caveat = ". Not saved" if label else ""
        elif any(entry.key not in store.texts for entry in kept):
            self.caveat = ". There is no room to keep what went under Recently deleted"
        elif overtyped:
            self.caveat = ". That had been changed elsewhere, and the other wording is under Recently deleted"
        if gone := list(deleted.entries({key: spare[key] for key in spare.keys() - store.texts.keys()})):
            owners = names_or_count([name_in(each.record) for each in gone])
            self.caveat += f". To make room, Recently deleted gave up what it held of {owners}"
        whom = [(changed[key] or olds[key]) for key in changed]
        names = [each.title for each in whom if isinstance(each, Character)] or [each.title for each in whom]
        step = step_between(label, before, library, imported=self.imported)
        return replace(
            step,
            told=chronicle_undo(old_entries, chronicle_changes),
            when=self.now,
            restored=restoring,
            owned=owned,
            whom=names_or_count(names),
            kept=[each.key for each in kept],
        )

    def _has_room(
        self,
        label: str,
        changed: Mapping[str, Item | None],
        losses: Mapping[str, list[str]],
        extra_writes: Writes,
    ) -> bool:
        """For the change, and for all that it puts under Recently deleted."""
        library = self.library
        writes = library.writes_for(changed)
        kept = [self._deleted_entry(label, key, lost, writes[key]) for key, lost in losses.items()]
        followers = sum(CAMPAIGN + each.table in changed for each in library.summaries().values())
        margin = _MARGIN + _MARGIN_EACH * (len(changed) + followers)
        return library.store.has_room(
            {**writes, **{each.key: each.text for each in kept}, **extra_writes}, margin
        )

    def _update_npc_rules(self, changed: Mapping[str, Item | None], olds: Mapping[str, Item | None]) -> None:
        """A campaign's NPCs go along with a change in its rules, and keep those rules if it goes."""
        for key, item in changed.items():
            if isinstance(old := olds[key], Campaign) and (item is None or item.rules is not old.rules):
                self.library.set_following(old, following=item is not None)

    def _parts_with_losses(self, key: str, old: Item, item: Item, edited: list[str]) -> list[str]:
        earlier = self.library.item_in(self.since[key]) if key in self.since else old
        if self.overwriting:
            return worth_keeping(old, item, edited)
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
        self, label: str, key: str, lost: list[str], later: str | None, text: str = ""
    ) -> deleted.Deleted:
        store = self.library.store
        text = text or self.since.get(key, store.texts[key])
        replaced_by = deleted.replacing(text, later) if later else {}
        return deleted.Deleted(self.now, store.info.revision, key, label, text, tuple(lost), replaced_by)

    def _lost_from_a_chronicle(
        self, label: str, id: str, before: Mapping[str, str | None], after: Mapping[str, str | None]
    ) -> deleted.Deleted | None:
        """The GM's words are kept however they go. A move is not, when it is only undone."""

        def loses(old: str, new: str | None) -> bool:
            words, left = gm_fields(old), gm_fields(new)
            pairs = ((str(text), str(left.get(name, ""))) for name, text in words.items())
            rewritten = any(was not in now and with_words_back(was, now) != now for was, now in pairs)
            return rewritten or (self.overwriting and new is None)

        lost = {entry: old for entry, old in before.items() if old and loses(old, after[entry])}
        campaign = self.library.campaign(id)
        if not (lost and campaign):
            return None
        record = chronicle_pages.bundle(lost, campaign.title)
        return deleted.Deleted(self.now, self.library.store.info.revision, page_key(id, ""), label, record)

    def _stamped(
        self, item: Item, old: Item | None, edited: list[str], others: Mapping[str, Item | None]
    ) -> Item:
        if not self.imported:
            # A character's rules come from a campaign or a file, and were checked there.
            require_readable(item, old or type(item)(rules=item.rules))
        if not item.copy:
            item = replace(item, copy=self.new_id())
        if old is None or "rules" in edited:
            item = replace(item, edition=self._edition(item, old, others))
        revision = self.library.store.info.revision + 1
        return item if self.imported or old is None else versioning.bump_changed(old, item, revision, edited)

    def _edition(self, item: Item, old: Item | None, others: Mapping[str, Item | None]) -> int:
        if isinstance(item, Campaign):
            # A fingerprint has no order, and a plain count would fall back when the GM restores a backup.
            return item.edition if self.imported or old is None else max(old.edition + 1, self.now)
        campaign = others.get(CAMPAIGN + item.rules.campaign) or self.library.campaign(item.rules.campaign)
        if campaign and same_rules(campaign.rules, item.rules):
            return campaign.edition
        left_its_campaign = old and old.rules.campaign != item.rules.campaign and old.edition == item.edition
        return 0 if left_its_campaign else item.edition
