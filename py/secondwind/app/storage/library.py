"""The stored characters and campaigns as objects. A record is read only when something needs it."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass

from secondwind.app.storage.bookkeeping import Bookkeeping
from secondwind.app.storage.journal import Writes
from secondwind.app.storage.store import Store, aside_key
from secondwind.files import backups, json_text, records
from secondwind.files.errors import Unreadable
from secondwind.files.keys import ASIDE, CAMPAIGN, CHARACTER, ITEMS, RULES, mentions
from secondwind.files.records import Item, fingerprint, same_rules
from secondwind.rules.campaign import Campaign
from secondwind.rules.character import Character
from secondwind.rules.names import natural
from secondwind.rules.refusal import Refusal
from secondwind.rules.rule_set import RuleSet

_NAME = re.compile(r'"name":("(?:[^"\\\x00-\x1f]|\\["\\bfnrt]|\\u[0-9a-f]{4})*")')
_SEAT = re.compile(r'"seat":\{"table":"([\w-]+)"')


@dataclass(frozen=True)
class Label:
    """Enough of a record to sort and find it by, taken from its text: reading 500 would slow the start."""

    name: str
    table: str
    npc: bool
    rules: str


@dataclass(frozen=True)
class SetAside:
    key: str
    name: str
    reason: str
    readable: bool


def name_in(text: str) -> str:
    """From a record's text, readable or not."""
    found = _NAME.search(text)
    return json.loads(found[1]) if found else ""


class Library:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._read: dict[str, tuple[str, Item | Unreadable]] = {}
        self._labels: dict[str, tuple[str, Label]] = {}
        self._rule_sets: dict[str, RuleSet | Unreadable] = {}

    def get(self, key: str) -> Item | None:
        item = self._outcome(key)
        return None if isinstance(item, Unreadable) else item

    def campaign(self, id: str) -> Campaign | None:
        item = self.get(CAMPAIGN + id)
        return item if isinstance(item, Campaign) else None

    def keys(self, *kinds: str) -> list[str]:
        return [key for key in self.store.texts if key.startswith(kinds)]

    def campaigns(self) -> list[Campaign]:
        found = (item for item in map(self.get, self.keys(CAMPAIGN)) if isinstance(item, Campaign))
        return sorted(found, key=lambda campaign: natural(campaign.title))

    def label(self, key: str) -> Label:
        text = self.store.texts[key]
        if key not in self._labels or self._labels[key][0] != text:
            seat, rules = _SEAT.search(text), text[-40:].rpartition('"rules":')[2]
            npc = '"npc":true' in text
            label = Label(name_in(text), seat[1] if seat else "", npc, rules.strip('"}'))
            self._labels[key] = text, label
        return self._labels[key][1]

    def seated(self, campaign: Campaign) -> list[Character]:
        """Player characters first. It includes those who are put away."""
        likely = (self.get(key) for key in self.keys(CHARACTER) if self.label(key).table == campaign.id)
        found = (each for each in likely if isinstance(each, Character) and self.table_of(each))
        return sorted(found, key=lambda each: (each.npc, natural(each.title), each.id))

    def table_of(self, character: Character) -> Campaign | None:
        campaign = self.campaign(character.seat.table)
        return campaign if campaign and campaign.can_seat(character) else None

    def campaign_of(self, character: Character) -> Campaign | None:
        """The one whose rules the character ought to have."""
        campaign = self.table_of(character) or self.campaign(character.rules.campaign)
        return campaign if campaign and campaign.game == character.game else None

    def out_of_date(self, character: Character) -> bool:
        campaign = self.campaign_of(character)
        return bool(
            campaign and not same_rules(campaign.rules, character.rules) and not self.ahead(character)
        )

    def ahead(self, character: Character) -> bool:
        """It came with later rules than the copy of its campaign that is here, which is then no update."""
        campaign = self.campaign_of(character)
        return (
            campaign is not None
            and campaign.id == character.rules.campaign
            and character.edition > campaign.edition
            and not same_rules(campaign.rules, character.rules)
        )

    def behind(self, campaign: Campaign) -> list[Character]:
        """Its characters that are under other rules than its present ones."""

        def likely(label: Label) -> bool:
            if label.rules == fingerprint(campaign.rules):
                return False
            rules = None if label.table else self.rule_set(campaign.game, label.rules)
            return campaign.id in (label.table, rules and rules.campaign)

        found = (self.get(key) for key in self.keys(CHARACTER) if likely(self.label(key)))
        return [each for each in found if isinstance(each, Character) and self.out_of_date(each)]

    def rule_set(self, game: str, mark: str) -> RuleSet | None:
        rules = self._rules_outcome(RULES + mark)
        return rules if isinstance(rules, RuleSet) and rules.game == game else None

    def find_rules(self, game: str, mark: str) -> RuleSet:
        return self.rule_set(game, mark) or records.stand_in(game, mark)

    def set_aside(self, *, thorough: bool = False) -> list[SetAside]:
        """Records that cannot be opened. Unless `thorough`, only those that have been tried."""
        texts = self.store.texts
        tried = self.keys(*ITEMS) if thorough else list(self._read)
        outcomes: dict[str, object] = {key: self._outcome(key) for key in tried}
        outcomes |= (
            {key: self._rules_outcome(key) for key in self.keys(RULES)} if thorough else self._rule_sets
        )
        reasons = {key: str(each) for key, each in outcomes.items() if isinstance(each, Unreadable)}
        reasons |= dict.fromkeys(self.keys(ASIDE), "Another version was saved in its place.")
        return [
            SetAside(key, self.label(key).name, why, key.startswith(ASIDE) and self._is_readable(texts[key]))
            for key, why in reasons.items()
            if key in texts
        ]

    def _is_readable(self, text: str) -> bool:
        try:
            self.item_in(text)
        except Unreadable:
            return False
        return True

    def writes_for(self, items: Mapping[str, Item | None]) -> dict[str, str | None]:
        """What would store these. None deletes."""
        texts, writes = self.store.texts, dict[str, str | None]()
        for key, item in items.items():
            if isinstance(self._outcome(key), Unreadable):
                writes[aside_key(key, texts[key])] = texts[key]
            if item is None:
                writes[key] = None
                continue
            rules = RULES + fingerprint(item.rules)
            if rules not in writes:
                writes |= self._rules_record(item.rules)
            writes[key] = text = self._text_of(key, item)
            whole = f"[{text},{writes[rules]}]"
            if len(whole) > json_text.MOST_MARKS and json_text.too_intricate(whole):
                raise Refusal(f"That would give {item.title} more entries than its file can hold.")
        return writes

    def commit(self, writes: Writes, bookkeeping: Bookkeeping | None = None, *, sweep: bool = True) -> None:
        """As one change. `sweep` can be spared when no record gives up its rules."""
        texts = self.store.texts
        if self.store.unsaved or any(key not in texts for key in writes):
            backups.require_room({key: text for key, text in {**texts, **writes}.items() if text})
        self.store.commit(writes, bookkeeping)
        if sweep and not self.store.unsaved:
            self._sweep()

    def item_in(self, text: str) -> Item:
        return records.read_item(json_text.parse(text), self.find_rules)

    def _outcome(self, key: str) -> Item | Unreadable | None:
        text = self.store.texts.get(key)
        if text is None:
            return None
        if key not in self._read or self._read[key][0] != text:
            try:
                item = self.item_in(text)
                if records.key_of(item) != key:
                    raise Unreadable("It is stored under another's name.")
                self._read[key] = text, item
            except Unreadable as error:
                self._read[key] = text, error
        return self._read[key][1]

    def _rules_outcome(self, key: str) -> RuleSet | Unreadable | None:
        if key not in self._rule_sets and key in self.store.texts:
            try:
                self._rule_sets[key] = records.read_rules(json_text.parse(self.store.texts[key]))
            except Unreadable as error:
                self._rule_sets[key] = error
        return self._rule_sets.get(key)

    def _text_of(self, key: str, item: Item) -> str:
        text = json_text.write(records.write_item(item, fingerprint(item.rules), lean=True))
        self._read[key] = text, item
        return text

    def _rules_record(self, rules: RuleSet) -> dict[str, str]:
        """Even one that is stored: another tab may sweep it away while this change waits for room."""
        key, texts = RULES + fingerprint(rules), self.store.texts
        if key in texts and self.rule_set(rules.game, fingerprint(rules)):
            return {key: texts[key]}
        self._rule_sets[key] = rules
        damaged = {aside_key(key, texts[key]): texts[key]} if key in texts else {}
        return {**damaged, key: json_text.write(records.write_rules(rules))}

    def _sweep(self) -> None:
        """Drop the sound rule sets that no record mentions, not even a damaged or a deleted one."""
        texts = self.store.texts
        for key in self.keys(RULES):
            unused = not any(mentions(text, key) for text in texts.values())
            if unused and isinstance(self._rules_outcome(key), RuleSet):
                self.store.commit({key: None})
        self._rule_sets = {key: each for key, each in self._rule_sets.items() if key in texts}
        self._read = {key: each for key, each in self._read.items() if key in texts}
        self._labels = {key: each for key, each in self._labels.items() if key in texts}
