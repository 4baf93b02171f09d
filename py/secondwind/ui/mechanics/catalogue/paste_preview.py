"""What the paste dialog shows: the amendment's own run, a page of its lines at a time."""

from collections import Counter
from typing import NamedTuple

from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import Entry
from secondwind.core.text.formatting import count, listing
from secondwind.files.arguments import Values, call
from secondwind.mechanics.catalogue.amendments import Outcome, try_paste
from secondwind.mechanics.catalogue.columns import Names, Prerequisite
from secondwind.mechanics.catalogue.lists import CatalogueRules
from secondwind.mechanics.catalogue.losses import Loss, losses
from secondwind.mechanics.catalogue.pasting.lines import Line, is_a_correction
from secondwind.ui.mechanics.catalogue.entry_wording import loss_in_words, summary
from secondwind.ui.widgets.paging import Page

# One line can name thousands.
ENTRIES_A_LINE = 20


class SavedEntry(NamedTuple):
    entry: Entry
    change: str
    summary: str


class Preview:
    def __init__(self, before: CatalogueRules, values: Values) -> None:
        self.before, self.values = before, values
        try:
            self.outcome = call(try_paste, before, values)
        except Refusal as refusal:
            self.outcome = Outcome(before, [], [], {}, str(refusal))
        # Those with a warning come first. One that the GM has dealt with keeps its place.
        self.lines = sorted(self.outcome.lines, key=lambda line: not self.may_be_corrected(line))
        self.to_check = sum(bool(line.warning) and not line.skipped for line in self.lines)
        self.totals = _totals(before, self.outcome.rules)
        lost = losses(before, self.outcome.rules)
        self.removed = [loss_in_words(before, each) for each in lost]
        self.removed_in_brief = _in_brief(before, lost)
        # By the reason why Replace leaves them, the names of some entries.
        self.spared: dict[str, list[str]] = {}
        for key, why in self.outcome.spared.items():
            self.spared.setdefault(why, []).append(self.outcome.rules.name_in(values["list_id"], key))

    def may_be_corrected(self, line: Line) -> bool:
        return bool(line.warning or line.corrected or line.used)

    def choices_outside(self, page: Page[Line]) -> list[tuple[str, str]]:
        """The form's fields for what the GM has chosen on other pages."""
        shown, fields = set(page.items), list[tuple[str, str]]()
        for line in self.lines:
            if line not in shown:
                fields += [(f"corrected.{line.key}", line.source)] * line.corrected
                fields += [("skipped[]", line.key)] * line.skipped + [("used[]", line.key)] * line.used
        return fields

    def saved_entries(self, line: Line) -> list[SavedEntry]:
        saved = () if self.outcome.refusal else line.saved[:ENTRIES_A_LINE]
        return [self._saved_entry(list_id, key) for list_id, key in saved]

    def more_on(self, line: Line) -> int:
        return 0 if self.outcome.refusal else max(0, len(line.saved) - ENTRIES_A_LINE)

    def _saved_entry(self, list_id: str, key: str) -> SavedEntry:
        after = self.outcome.rules
        old, new = self.before.entry(list_id, key), after.entry(list_id, key)
        assert new
        words = summary(after, list_id, new)
        if old is None or old.id != key:
            return SavedEntry(new, f"new {after.lists[list_id].noun}", words)
        is_same = old == new and summary(self.before, list_id, old) == words
        return SavedEntry(new, "as it was" if is_same else "changed", words)


def _totals(before: CatalogueRules, after: CatalogueRules) -> str:
    added, changed = [], []
    for list_id, target in before.lists.items():
        old, entries = {each.id: each for each in before.entries(list_id)}, after.entries(list_id)
        if new := sum(each.id not in old for each in entries):
            added.append(target.counted(new))
        if different := sum(old.get(each.id, each) != each for each in entries):
            changed.append(target.counted(different))
    said = [f"{verb} {listing(parts)}." for verb, parts in (("Adds", added), ("Changes", changed)) if parts]
    return " ".join(said) or "Adds and changes nothing."


def _in_brief(rules: CatalogueRules, lost: list[Loss]) -> str:
    totals, references = Counter[tuple[str, str]](), list[str]()
    for loss in lost:
        target = rules.lists[loss.list_id]
        match column := target.columns.get(loss.column):
            case None:
                totals[target.noun, target.plural] += len(loss.names)
            case Names():
                totals[column.listing, ""] += len(loss.names)
            case Prerequisite():
                totals["prerequisite", ""] += len(loss.names)
            case _:
                references.append(loss_in_words(rules, loss)[0].lower())
    return listing([*(count(how_many, *nouns) for nouns, how_many in totals.items()), *references])


_last: Preview | None = None


def preview_of(rules: CatalogueRules, list_id: str, typed: Values) -> Preview:
    """Remembers the last, so that a redraw or a turn of the page does not read the list again."""
    global _last
    corrected = {key: text for key, text in typed.get("corrected", {}).items() if is_a_correction(key, text)}
    values = {key: typed.get(key) for key in ("text", "replacing", "origin")}
    values |= {key: sorted(typed.get(key, ())) for key in ("skipped", "used")}
    values |= {"list_id": list_id, "corrected": corrected}
    if _last is None or _last.before is not rules or _last.values != values:
        _last = Preview(rules, values)
    return _last
