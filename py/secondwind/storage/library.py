"""The stored characters and campaigns as objects.

A record is read only when it is needed, and lists use summaries: reading 500 would slow the start.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import RuleSet
from secondwind.core.text.names import natural_key
from secondwind.files import backups, json_text, records, stored
from secondwind.files.errors import Unreadable
from secondwind.files.header import Fields
from secondwind.files.keys import (
    ASIDE,
    CAMPAIGN,
    CHARACTER,
    CHRONICLE,
    DELETED,
    ITEMS,
    RULES,
    SHARED,
    mentions_rules,
    orphaned,
    owner_of,
)
from secondwind.files.records import Item, fingerprint, same_rules
from secondwind.files.stored import Summary, summary_in
from secondwind.storage.chronicles import Chronicles
from secondwind.storage.journal import Writes
from secondwind.storage.store import Store, aside_key
from secondwind.storage.store_info import StoreInfo


@dataclass(frozen=True)
class SetAside:
    key: str
    name: str
    reason: str
    readable: bool


def name_in(text: str) -> str:
    """From a record's text, readable or not."""
    return summary_in(text).name or "Unnamed"


class Library:
    def __init__(self, store: Store) -> None:
        self.store, self.chronicles = store, Chronicles(store)
        # By key: the text, what it had from the campaign that it follows, if any, and what was read.
        self._read: dict[str, tuple[str, object, Item | Unreadable]] = {}
        self._summaries: dict[str, tuple[str, Summary]] = {}
        # Caches, with the generation of the store that they were made from.
        self._generation, self._characters = -1, dict[str, str]()
        self._shared = -1, list[str]()
        self._listed: dict[str, Summary] = {}
        self._seated: dict[tuple[str, bool], tuple[object, list[Character]]] = {}
        # By their text, the fields of the records that this tab wrote. Replaced ones go at the next save.
        self._written: dict[str, Fields] = {}
        self._replaced: list[str] = []
        self._rule_sets: dict[str, RuleSet | Unreadable] = {}

    def borrow(self, other: "Library") -> None:
        """Copies the other's caches. Each entry is checked against its text when it is used."""
        self._read, self._summaries = dict(other._read), dict(other._summaries)
        self._rule_sets = dict(other._rule_sets)

    def get(self, key: str) -> Item | None:
        item = self._item_or_error(key)
        return None if isinstance(item, Unreadable) else item

    def campaign(self, id: str) -> Campaign | None:
        item = self.get(CAMPAIGN + id)
        return item if isinstance(item, Campaign) else None

    def keys(self, *kinds: str) -> list[str]:
        return [key for key in self.store.texts if key.startswith(kinds)]

    @property
    def shared(self) -> list[str]:
        """The ids of the campaigns that have records of a shared table."""
        if self._shared[0] != self.store.generation:
            self._shared = self.store.generation, sorted(set(map(owner_of, self.keys(SHARED))))
        return self._shared[1]

    def campaigns(self) -> list[Campaign]:
        found = (item for item in map(self.get, self.keys(CAMPAIGN)) if isinstance(item, Campaign))
        return sorted(found, key=lambda campaign: natural_key(campaign.title))

    def summary(self, key: str) -> Summary:
        text = self.store.texts[key]
        if (known := self._summaries.get(key)) is None or known[0] != text:
            known = self._summaries[key] = text, summary_in(text)
        return known[1]

    def summaries(self) -> dict[str, Summary]:
        """Of every character, by key."""
        if self._generation != self.store.generation:
            self._generation = self.store.generation
            texts = {key: text for key, text in self.store.texts.items() if key.startswith(CHARACTER)}
            if texts != self._characters:
                self._characters, self._seated = texts, {}
                self._listed = {key: self.summary(key) for key in texts}
        return self._listed

    def seats(self, campaign: Campaign) -> dict[str, Summary]:
        return {key: each for key, each in self.summaries().items() if each.table == campaign.id}

    def characters(self, keys: Iterable[str]) -> list[Character]:
        """Those that can be read."""
        return [each for each in map(self.get, keys) if isinstance(each, Character)]

    def seated(self, campaign: Campaign, *, npcs: bool = True) -> list[Character]:
        """Player characters first. It includes those who are put away."""
        self.summaries()  # It empties `_seated` if any character has changed.
        cache_key = campaign.game, campaign.table is None, self._campaign_rules(records.key_of(campaign))
        if (known := self._seated.get((campaign.id, npcs))) is None or known[0] != cache_key:
            found = self.characters(key for key, each in self.seats(campaign).items() if npcs or not each.npc)
            found.sort(key=lambda each: (each.npc, natural_key(each.title), each.id))
            known = self._seated[campaign.id, npcs] = cache_key, list(filter(campaign.can_seat, found))
        return list(known[1])

    def table_of(self, character: Character) -> Campaign | None:
        campaign = self.campaign(character.seat.table)
        return campaign if campaign and campaign.can_seat(character) else None

    def campaign_of(self, character: Character) -> Campaign | None:
        """The one whose rules the character ought to have."""
        campaign = self.table_of(character) or self.campaign(character.rules.campaign)
        return campaign if campaign and campaign.game == character.game else None

    def rules_name(self, character: Character) -> str:
        """Renaming a campaign leaves its characters alone, so their own rules may hold an old name."""
        campaign = self.campaign(character.rules.campaign)
        return campaign.rules.name if campaign and not self.ahead(character) else character.rules.name

    def out_of_date(self, character: Character) -> bool:
        campaign = self.campaign_of(character)
        differs = campaign is not None and not same_rules(campaign.rules, character.rules)
        return differs and not self.ahead(character)

    def ahead(self, character: Character) -> bool:
        """Whether it came with later rules than those of the copy of its campaign that is here."""
        campaign = self.campaign_of(character)
        return (
            campaign is not None
            and campaign.id == character.rules.campaign
            and character.edition > campaign.edition
            and not same_rules(campaign.rules, character.rules)
        )

    def behind(self, campaign: Campaign) -> list[Character]:
        """Its characters that are under other rules than its present ones."""

        def likely(summary: Summary) -> bool:
            if summary.follows_campaign or summary.rules == fingerprint(campaign.rules):
                return False
            rules = None if summary.table else self.rule_set(campaign.game, summary.rules)
            return campaign.id in (summary.table, rules and rules.campaign)

        found = self.characters(key for key, each in self.summaries().items() if likely(each))
        return list(filter(self.out_of_date, found))

    def rule_set(self, game: str, mark: str) -> RuleSet | None:
        rules = self._rules_or_error(RULES + mark)
        return rules if isinstance(rules, RuleSet) and rules.game == game else None

    def find_rules(self, game: str, mark: str) -> RuleSet:
        return self.rule_set(game, mark) or records.fallback_rules(game, mark)

    def set_aside(self, *, thorough: bool = False) -> list[SetAside]:
        """Records that cannot be opened. Unless `thorough`, only those that have been tried."""
        texts = self.store.texts
        items = self.keys(*ITEMS) if thorough else list(self._read)
        outcomes: dict[str, object] = {key: self._item_or_error(key) for key in items}
        rule_sets = self.keys(RULES) if thorough else list(self._rule_sets)
        outcomes |= {key: self._rules_or_error(key) for key in rule_sets}
        reasons = {key: str(each) for key, each in outcomes.items() if isinstance(each, Unreadable)}
        reasons |= dict.fromkeys(self.keys(ASIDE), "Another version was saved in its place.")
        return [
            SetAside(key, self.summary(key).name, why, key.startswith(ASIDE) and self._reads(texts[key]))
            for key, why in reasons.items()
            if key in texts
        ]

    def _reads(self, text: str) -> bool:
        with suppress(Unreadable):
            return bool(self.item_in(text))
        return False

    def fields_in(self, text: str) -> Fields:
        """Not to be changed. Parsing again what a tap has just written would take a tenth of its time."""
        return self._written.get(text) or stored.from_text(text)

    def writes_for(self, items: Mapping[str, Item | None]) -> dict[str, str | None]:
        """What would store these. None deletes."""
        texts, writes = self.store.texts, dict[str, str | None]()
        for text in self._replaced:
            self._written.pop(text, None)
        self._replaced = [self._read[key][0] for key in items if key in self._read]
        for key, item in items.items():
            if isinstance(self._item_or_error(key), Unreadable):
                writes[aside_key(key, texts[key])] = texts[key]
            if item is None:
                writes[key] = None
                continue
            if followed := self._followed_campaign(item, items):
                item = replace(item, rules=followed.rules, edition=followed.edition)
            rules = RULES + fingerprint(item.rules)
            if rules not in writes:
                writes |= self._rules_record(item.rules)
            writes[key] = text = self._text_of(key, item, followed)
            whole = f"[{text},{writes[rules]}]"
            if len(whole) > json_text.MOST_PUNCTUATION and json_text.too_complex(whole):
                raise Refusal(f"That would give {item.title} more entries than its file can hold.")
        return writes

    def detached_text(self, item: Item) -> tuple[str, dict[str, str]]:
        """The text of a version for Recently deleted, and the writes that store its rules."""
        fields = records.write_item(item, fingerprint(item.rules), lean=True)
        return stored.to_text(fields), self._rules_record(item.rules)

    def _followed_campaign(self, item: Item, changes: Mapping[str, Item | None]) -> Campaign | None:
        """A stored NPC refers to its campaign's rules, so editing them writes one record for all NPCs."""
        if not (isinstance(item, Character) and item.npc):
            return None
        campaign = changes.get(CAMPAIGN + item.seat.table, self.campaign(item.seat.table))
        if isinstance(campaign, Campaign) and campaign.can_seat(item):
            return campaign if same_rules(campaign.rules, item.rules) else None
        return None

    def set_following(self, campaign: Campaign, *, following: bool) -> None:
        """Makes its NPCs refer to its rules, or else hold their fingerprint, so that they outlast it.

        They read the same either way, so each is a change of its own, which needs no room for a journal.
        """
        gone: dict[str, Item | None] = {} if following else {records.key_of(campaign): None}
        npcs = {key: each for key, each in self.seats(campaign).items() if each.npc}
        keys = [key for key, each in npcs.items() if each.follows_campaign != following]
        for npc in self.characters(keys):
            if self._followed_campaign(npc, {}):
                writes = self.writes_for({records.key_of(npc): npc, **gone})
                self.store.commit({key: text for key, text in writes.items() if key not in gone})

    def upgrade(self) -> None:
        """Rewrites older records in today's version, which an older release's tab will then leave alone.

        Each is one write. Any that has no room, or cannot be read, stays as it is.
        """
        for key in [key for key in self.keys(*ITEMS, RULES) if not stored.is_current(self.store.texts[key])]:
            self.store.sync()
            found = self._rules_or_error(key) if key.startswith(RULES) else self.get(key)
            if found and not isinstance(found, Unreadable) and key in self.store.texts:
                write = json_text.write if key.startswith(RULES) else stored.to_text
                self.store.rewrite(key, write(stored.from_text(self.store.texts[key])))
        others = self.keys(CHRONICLE, SHARED, DELETED)
        for key in [key for key in others if not self.store.texts[key].isascii()]:
            self.store.sync()
            if key in self.store.texts:
                self.store.rewrite(key, self.store.texts[key])

    def commit(self, writes: Writes, info: StoreInfo | None = None, *, sweep: bool = True) -> None:
        """As one change. `sweep` can be spared when no record gives up its rules."""
        texts = self.store.texts
        if self.store.unsaved or any(key not in texts for key in writes):
            backups.require_room({key: text for key, text in {**texts, **writes}.items() if text})
        self.store.commit(writes, info)
        if sweep:
            self._sweep()

    def item_in(self, text: str) -> Item:
        return stored.read_item(json_text.parse(text), self.store.texts, self.find_rules)

    def _item_or_error(self, key: str) -> Item | Unreadable | None:
        text = self.store.texts.get(key)
        if text is None:
            return None
        summary = self.summary(key)
        followed = self._campaign_rules(summary.rules) if summary.follows_campaign else None
        if (known := self._read.get(key)) is None or known[0] != text or known[1] != followed:
            try:
                item = self.item_in(text)
                if records.key_of(item) != key:
                    raise Unreadable("It is stored under another's name.")
                known = text, followed, item
            except Unreadable as error:
                known = text, followed, error
            self._written.pop(self._read.get(key, ("",))[0], None)
            self._read[key] = known
        return known[2]

    def _campaign_rules(self, key: str) -> tuple[str, int]:
        texts = self.store.texts
        campaign = self.summary(key) if key in texts else stored.campaign_summary(key, texts)
        return campaign.rules, campaign.edition

    def _rules_or_error(self, key: str) -> RuleSet | Unreadable | None:
        if key not in self._rule_sets and key in self.store.texts:
            try:
                self._rule_sets[key] = records.read_rules(json_text.parse(self.store.texts[key]))
            except Unreadable as error:
                self._rule_sets[key] = error
        return self._rule_sets.get(key)

    def _text_of(self, key: str, item: Item, followed: Campaign | None) -> str:
        mark = fingerprint(item.rules)
        fields = records.write_item(item, records.key_of(followed) if followed else mark, lean=True)
        if followed:
            fields.pop("edition", None)
        text = stored.to_text(fields)
        self._written[text] = fields
        self._read[key] = text, followed and (mark, followed.edition), item
        return text

    def _rules_record(self, rules: RuleSet) -> dict[str, str]:
        """The write that stores a rule set, even if it is there: another tab may drop it while this waits."""
        key, texts = RULES + fingerprint(rules), self.store.texts
        if key in texts and self.rule_set(rules.game, fingerprint(rules)):
            return {key: texts[key]}
        self._rule_sets[key] = rules
        damaged = {aside_key(key, texts[key]): texts[key]} if key in texts else {}
        return {**damaged, key: json_text.write(records.write_rules(rules))}

    def _sweep(self) -> None:
        """Drop the sound rule sets that no record mentions, not even a damaged or a deleted one.

        A chronicle or a shared table likewise stays for as long as its campaign can be had back.
        """
        # One at a time, which needs no room for a journal.
        for key in dict.fromkeys(orphaned(key for key, _ in self.store.held)):
            self.store.commit({key: None})
        held = self.store.held
        for key in self.keys(RULES):
            unused = not any(mentions_rules(text, key) for _, text in held)
            if unused and isinstance(self._rules_or_error(key), RuleSet):
                self.store.commit({key: None})
        texts = self.store.texts
        self._rule_sets = {key: each for key, each in self._rule_sets.items() if key in texts}
        self._read = {key: each for key, each in self._read.items() if key in texts}
        self._summaries = {key: each for key, each in self._summaries.items() if key in texts}
