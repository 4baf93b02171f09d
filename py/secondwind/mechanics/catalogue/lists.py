"""How a game declares a list, the rule set that holds the lists, and a draft of changes to them."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from secondwind.core.record import free_slug, slug
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import E, Entry, Origin, RuleSet, name_of
from secondwind.core.text.formatting import count
from secondwind.mechanics.catalogue.columns import (
    NEVER,
    Column,
    Link,
    Names,
    Prerequisite,
    Reference,
    Row,
    YesNo,
    name_and_note,
    unstarred,
)
from secondwind.mechanics.catalogue.pasting.lines import Line

R = TypeVar("R", bound="CatalogueRules")
L = TypeVar("L", bound=Link)
# A row's key for groups that a skill joins without leaving any other.
ALSO_IN = "also_in"


class BadReference(Refusal):
    """The rest of the row may still be of use."""


class LineReader(Protocol):
    # A `pasting.columns.Columns`, which cannot be imported here.
    columns: Any

    def read(self, lines: list[Line]) -> list[str]:
        """Fills in the lines, and returns the headings of the columns that it skipped."""


class EntryList(Generic[R, E]):
    """Subclass it to declare a list. Only the first five attributes are required."""

    # The rule set's field that holds the entries, and their class.
    id: str
    entry: type[E]
    title: str
    noun: str
    # One line as a GM might type it.
    example: str
    columns = name_and_note()
    # If entries can be neither added nor deleted, the refusal, and the note on an entry's form.
    fixed = fixed_in_brief = ""
    # The yes-or-no column that a star after a name sets.
    starred = ""
    # Its facts come first when two rule sets are compared.
    compared_first = False

    # The rest is for reading a pasted list. This is the column after the colon of "Name (bracket): rest".
    after_colon = "note"
    # Other headings for the names, and by key for anything else, with commas between.
    name_synonyms = ""
    more_synonyms: tuple[tuple[str, str], ...] = ()
    # The last words of the titles that announce this list. A singular counts only when it stands alone.
    title_words: tuple[str, ...] = ()
    # The noun of a list that often shares a table with this one.
    opposite = ""
    # A column that may come before the name: "Good: Knight".
    may_lead = ""
    # Cells that a table may have, and that are no description.
    stray_cells: Collection[str] = ()
    # A heading such as "Two-level Gifts" gives a value to the entries below it.
    headings_give_values = False
    # Names are phrases, often with a number after them: "Swimming a river 3".
    lists_actions = False

    @property
    def plural(self) -> str:
        return f"{self.noun}s"

    def counted(self, how_many: int) -> str:
        return count(how_many, self.noun, self.plural)

    def entries(self, rules: R) -> tuple[E, ...]:
        entries: tuple[Any, ...] = rules.entries(self.id)
        return entries

    def links(self, kind: type[L]) -> list[tuple[str, L]]:
        """The columns of this kind that are stored in the entry, with their keys."""
        stored = self.entry.__dataclass_fields__
        return [(key, each) for key, each in self.columns.items() if isinstance(each, kind) and key in stored]

    def linked(self, rules: R, entry: E, key: str) -> Entry | None:
        """The entry that a `Reference` column stands for."""
        return rules.entry(dict(self.links(Reference))[key].to, getattr(entry, key))

    def row(self, rules: R, entry: E) -> dict[str, str]:
        row = {key: column.write(getattr(entry, key, None)) for key, column in self.columns.items()}
        for key, link in (*self.links(Reference), *self.links(Prerequisite)):
            row[key] = rules.name_in(link.to, row[key])
        return row

    def shown_row(self, rules: R, entry: E) -> dict[str, str]:
        """For reading, where `row` is for editing."""
        return self.row(rules, entry)

    def details(self, rules: R, entry: E) -> str:
        """All but the name and the description, in one line."""
        row = self.shown_row(rules, entry)
        cells = [(each, row[key]) for key, each in self.columns.items() if key not in ("name", "note")]
        said = [c.label if isinstance(c, YesNo) else f"{c.label}: {cell}" for c, cell in cells if cell]
        return " · ".join([*said, *(c.if_blank for c, cell in cells if c.if_blank and not cell)])

    def note(self, entry: E) -> str:
        return entry.note

    def facts(self, rules: R) -> Mapping[str, str]:
        label = self.noun[0].upper() + self.noun[1:]
        return {f"{label}: {each.name}": self.fact(rules, each) for each in self.entries(rules)}

    def fact(self, rules: R, entry: E) -> str:
        return self.details(rules, entry)

    def form_columns(self, rules: R, entry: E | None) -> Mapping[str, Column]:
        return self.columns

    def warnings(self, rules: R) -> Mapping[str, str]:
        """By id, what is allowed but probably a mistake."""
        return {}

    def fields(self, row: Row) -> dict[str, Any]:
        """The fields that a row sets without looking at other lists. It refuses whatever is amiss."""
        fields: dict[str, Any] = {}
        for key, column in self.columns.items():
            fields |= column.read(key, row[key].strip()) if key in row else {}
        if not fields.get("name"):
            raise Refusal("It needs a name.")
        return fields

    def check(self, entry: E, changes: Mapping[str, Any]) -> None:
        """May refuse an entry that is about to be saved."""

    def save(self, draft: "Draft", row: Row, old: E | None = None, origin: Origin | None = None) -> E:
        """Changes `old`, or else the entry of the row's name, or adds one. A refusal changes nothing."""
        changes = self.fields(row)
        for key, link in self.links(Prerequisite):
            if key in row:
                changes[key] = row[key].strip() and draft.find_or_add(link.to, row[key].strip()).id
        was: Any = old or draft.named_or_new(self.id, changes["name"])
        entry: E = replace(was, **changes, origin=origin or draft.origin)
        self.check(entry, changes)
        for key, reference in self.links(Reference):
            if changes.get(key):
                entry = entry.copy_with(**{key: draft.id_of(reference.to, changes[key], getattr(was, key))})
        return draft.put(self.id, entry)

    def finish(self, draft: "Draft", entry: E) -> E:
        """Called for every entry, after the last row is saved."""
        return entry

    def keep_only(self, rules: R, ids: Collection[str], before: R) -> R:
        """Deletes the other entries, and the links to them. `before` is from before the amendment."""
        rules = rules.with_only(self.id, ids)
        for other in rules.lists.values():
            for key, link in other.links(Link):
                if link.to == self.id:
                    entries = other.entries(rules)
                    kept = (e.copy_with(**{key: link.without_deleted(getattr(e, key), ids)}) for e in entries)
                    rules = rules.copy_with(**{other.id: tuple(kept)})
        return rules

    def tidy(self, row: dict[str, str]) -> None:
        """Corrects a row of a pasted table that has headings."""

    def tidy_name(self, row: dict[str, str]) -> None:
        """Corrects any pasted row whose name holds a value."""

    def reader(self, rules: R) -> LineReader | None:
        """A list's own reader of pasted lines, if it has one. Import it here, to keep it out of a start."""
        return None


AnyList = EntryList[Any, Any]


def by_id(*lists: AnyList) -> Mapping[str, AnyList]:
    return {each.id: each for each in lists}


class CatalogueRules(RuleSet):
    """A rule set with a field for each of its `LISTS`."""

    LISTS: ClassVar[Mapping[str, AnyList]] = {}
    # The titles of the Content tab's pages that are no list, by their template in catalogue/.
    OTHER_CONTENT: ClassVar[Mapping[str, str]] = {}
    # By list, the ids that the game depends on. They can be renamed, but not deleted.
    REQUIRED_IDS: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    # Patterns for pasted text: the title at the top of the book's pages, and who alone has a starred skill.
    BOOK_TITLE: ClassVar[str] = NEVER
    STARRED_FOR: ClassVar[str] = NEVER

    @property
    def lists(self) -> Mapping[str, AnyList]:
        """Those in use, which may depend on the options."""
        return self.LISTS

    def required_ids(self, list_id: str) -> tuple[str, ...]:
        return self.REQUIRED_IDS.get(list_id, ())

    def list_called(self, list_id: str) -> AnyList:
        if list_id not in self.lists:
            raise Refusal("These rules have no such list.")
        return self.lists[list_id]

    def entries(self, name: str) -> tuple[Entry, ...]:
        return getattr(self, name, ())

    def deleted(self, list_id: str) -> tuple[Entry, ...]:
        """A rule set with a field `former` keeps the deleted entries of each list that is named there."""
        return getattr(getattr(self, "former", None), list_id, ())

    def with_only(self, list_id: str, ids: Collection[str]) -> Self:
        after = self.copy_with(**{list_id: tuple(each for each in self.entries(list_id) if each.id in ids)})
        former: Any = getattr(self, "former", None)
        if not hasattr(former, list_id):
            return after
        gone = {
            each.id: each for each in (*self.deleted(list_id), *self.entries(list_id)) if each.id not in ids
        }
        return after.copy_with(former=former.copy_with(**{list_id: tuple(gone.values())}))

    @cached_property
    def _indexes(self) -> dict[str, tuple[dict[str, Entry], dict[str, Entry]]]:
        return {}

    def entry(self, list_id: str, key: str, name: str = "") -> Entry | None:
        """Like `find`, but quick: a list may hold thousands."""
        if list_id not in self._indexes:
            entries = self.entries(list_id)[::-1]
            self._indexes[list_id] = {e.id: e for e in entries}, {e.slug: e for e in entries}
        with_id, with_slug = self._indexes[list_id]
        return with_id.get(key) or with_slug.get(slug(name or key))

    def name_in(self, list_id: str, key: str) -> str:
        entry = self.entry(list_id, key)
        return entry.name if entry else name_of((), key)

    def listings(self, list_id: str) -> Iterator[tuple[Names, str]]:
        """The id of each of this list's entries that a `Names` column holds, with that column."""
        for other in self.lists.values():
            for key, link in other.links(Names):
                if link.to == list_id:
                    yield from ((link, id) for entry in other.entries(self) for id in getattr(entry, key))

    def facts(self) -> Mapping[str, str]:
        facts = dict(super().facts())
        for each in sorted(self.lists.values(), key=lambda each: not each.compared_first):
            facts |= each.facts(self)
        return facts


class Draft:
    """The lists in the middle of an amendment. Each row costs the same, however long they are."""

    def __init__(self, rules: CatalogueRules, origin: Origin) -> None:
        self.lists, self.origin = rules.lists, origin
        self._entries = {list_id: {e.id: e for e in rules.entries(list_id)} for list_id in self.lists}
        self._ids = {list_id: {e.slug: e.id for e in rules.entries(list_id)[::-1]} for list_id in self.lists}
        # By group, the skills that its own rows list and those whose rows name it. Dicts keep their order.
        self.listed: dict[str, dict[str, None]] = {}
        self.joined: dict[str, dict[str, None]] = {}
        # The skills that leave each group that their rows do not name.
        self.regrouped: set[str] = set()

    def entries(self, list_id: str) -> list[Any]:
        return list(self._entries[list_id].values())

    def named(self, list_id: str, name: str) -> Entry | None:
        # A fixed entry that has been renamed still answers to the rulebook's name, which is its id.
        usual = slug(name) if self.lists[list_id].fixed else ""
        return self._entries[list_id].get(self._ids[list_id].get(slug(name), usual))

    def named_or_new(self, list_id: str, name: str) -> Entry:
        new: type[Entry] = self.lists[list_id].entry
        return self.named(list_id, name) or new(name, free_slug(name, self._entries[list_id]), self.origin)

    def find_or_add(self, list_id: str, name: str) -> Entry:
        bare, flag = unstarred(name), self.lists[list_id].starred
        entry = self.named_or_new(list_id, bare)
        return self.put(list_id, entry.copy_with(**{flag: True}) if flag and bare != name else entry)

    def id_of(self, list_id: str, name: str, old_id: str) -> str:
        if entry := self.named(list_id, name):
            return entry.id
        # A link to a deleted entry must not stand in the way of changing the rest of its row.
        if slug(name) == old_id:
            return old_id
        wanted = self.lists[list_id]
        raise BadReference(f"No {wanted.noun} is called “{name}”. Add it under {wanted.title} first.")

    def put(self, list_id: str, entry: E) -> E:
        self._entries[list_id][entry.id] = entry
        self._ids[list_id].setdefault(entry.slug, entry.id)
        return entry

    def applied_to(self, rules: R) -> R:
        lists = self.lists.items()
        return rules.copy_with(
            **{id: tuple(each.finish(self, e) for e in self._entries[id].values()) for id, each in lists}
        )
