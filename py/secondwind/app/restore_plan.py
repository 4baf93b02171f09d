"""What restoring entries of Recently deleted would save."""

from dataclasses import dataclass, field, replace

from secondwind.app.seating import arrive_with_free_names, following_its_campaign
from secondwind.app.state import App
from secondwind.core import parts, versioning
from secondwind.core.character import Character
from secondwind.core.history import relation
from secondwind.core.refusal import Refusal
from secondwind.files import chronicle_pages
from secondwind.files.errors import Unreadable
from secondwind.files.keys import ASIDE, CAMPAIGN, CHRONICLE, owner_of
from secondwind.files.records import Item, as_a_copy, key_of
from secondwind.storage.deleted import Deleted
from secondwind.storage.restore_merge import with_parts_back, with_words_back
from secondwind.storage.store import aside_key


@dataclass
class RestorePlan:
    app: App
    items: dict[str, Item] = field(default_factory=dict)
    # For storage: the entries go, and records that were set aside come back.
    writes: dict[str, str | None] = field(default_factory=dict)
    # By campaign id and entry id, the chronicles' entries that come back.
    lines: dict[str, dict[str, str]] = field(default_factory=dict)

    def add(self, entry: Deleted) -> None:
        """From the newest, so that a record is back before its earlier versions."""
        self.writes[entry.key] = None
        if entry.home.startswith(CHRONICLE):
            self._add_lines(owner_of(entry.home), chronicle_pages.unbundle(entry.record))
        elif old := self._item_in(entry):
            item = self._brought_back(entry, old)
            self.items[key_of(item)] = item
        else:
            free = entry.home not in self.app.store.texts
            self.writes[entry.home if free else aside_key(entry.home, entry.record)] = entry.record

    def changed(self) -> tuple[list[Item], str]:
        """The items that the restore changes, seated at their tables, and what to say of any new names."""
        lacking = (each for key, each in self.items.items() if each != self.app.library.get(key))
        following = (following_its_campaign(self.app, each, self.items) for each in lacking)
        return arrive_with_free_names(self.app, following)

    def _present(self, key: str) -> Item | None:
        return self.items.get(key) or self.app.library.get(key)

    def _item_in(self, entry: Deleted) -> Item | None:
        """None for a record that was set aside, which goes back as the text that it is."""
        try:
            old = self.app.library.item_in(entry.record)
        except Unreadable:
            return None
        return None if entry.home.startswith(ASIDE) or entry.home != key_of(old) else old

    def _brought_back(self, entry: Deleted, old: Item) -> Item:
        present = self._present(entry.home)
        if present is None:
            return _fitted(replace(old, copy=""))
        if present.game != old.game:
            return self._copy_of(old)
        if entry.parts:
            after = self.app.library.item_in(entry.record_after)
            return _fitted(with_parts_back(old, after, present, entry.parts))
        ahead = [
            part
            for part in parts.differing(old, present)
            if relation(versioning.version_of(present, part), versioning.version_of(old, part)) != "older"
        ]
        # It is back already, from a file or a backup. A table never gets a second of anyone.
        if ahead and isinstance(present, Character) and not self.app.library.table_of(present):
            return self._copy_of(old)
        return _fitted(with_parts_back(old, present, present, set(ahead) - {"seat"})) if ahead else present

    def _copy_of(self, old: Item) -> Item:
        return as_a_copy(replace(old, copy=""), self.app.new_id(), "restored")

    def _add_lines(self, campaign: str, lines: chronicle_pages.Entries) -> None:
        if not self._present(CAMPAIGN + campaign):
            raise Refusal("That belongs to a campaign that has been deleted. Restore the campaign first.")
        present = self.app.library.chronicles.entries(campaign, lines) | self.lines.get(campaign, {})
        for id, old in lines.items():
            if (line := _line_back(old, present[id])) != present[id]:
                self.lines.setdefault(campaign, {})[id] = line


def _fitted(item: Item) -> Item:
    return item.fitted_to_sheet() if isinstance(item, Character) else item


def _line_back(old: str, present: str | None) -> str:
    """With the words of both, and private if either is."""
    if present is None:
        return old
    was, now = chronicle_pages.read_entry(old), chronicle_pages.read_entry(present)
    text, title = with_words_back(was.whole_text, now.whole_text), was.whole_title or now.whole_title
    if (text, title) == (now.whole_text, now.whole_title):
        return present
    both = replace(now, text=text, title=title, private=was.private or now.private, rivals=())
    return chronicle_pages.write_entry(both)
