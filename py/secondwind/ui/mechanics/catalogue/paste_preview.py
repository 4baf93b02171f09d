"""What the paste dialog shows: the amendment's own run, a page of its lines at a time."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import Entry
from secondwind.core.text.formatting import count, listing
from secondwind.files.arguments import Values, call
from secondwind.mechanics.catalogue.columns import Names, Prerequisite
from secondwind.mechanics.catalogue.lists import CatalogueRules
from secondwind.mechanics.catalogue.losses import Loss, losses
from secondwind.mechanics.catalogue.paste import Outcome, try_paste
from secondwind.mechanics.catalogue.pasting.lines import Line, is_a_correction
from secondwind.ui.mechanics.catalogue.entry_wording import loss_in_words, summary
from secondwind.ui.widgets.paging import Page, page_of

LINES_A_PAGE = 50
# One line can name thousands.
ENTRIES_A_LINE = 20


@dataclass(frozen=True)
class SavedEntry:
    entry: Entry
    change: str
    summary: str


@dataclass(frozen=True)
class Preview:
    before: CatalogueRules
    list_id: str
    outcome: Outcome[CatalogueRules]

    @cached_property
    def lines(self) -> list[Line]:
        """Those with a warning first. One that the GM has dealt with keeps its place."""
        return sorted(self.outcome.lines, key=lambda line: not self.may_be_corrected(line))

    def may_be_corrected(self, line: Line) -> bool:
        return bool(line.warning or line.corrected or line.used)

    def page(self, typed: Values) -> Page[Line]:
        return page_of(self.lines, LINES_A_PAGE, typed)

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
            return SavedEntry(new, f"new {after.LISTS[list_id].noun}", words)
        is_same = old == new and summary(self.before, list_id, old) == words
        return SavedEntry(new, "as it was" if is_same else "changed", words)

    @cached_property
    def totals(self) -> str:
        added, changed = [], []
        for list_id, target in self.before.LISTS.items():
            old = {each.id: each for each in self.before.entries(list_id)}
            entries = self.outcome.rules.entries(list_id)
            if new := sum(each.id not in old for each in entries):
                added.append(target.counted(new))
            if different := sum(old.get(each.id, each) != each for each in entries):
                changed.append(target.counted(different))
        said = [
            f"{verb} {listing(parts)}." for verb, parts in (("Adds", added), ("Changes", changed)) if parts
        ]
        return " ".join(said) or "Adds and changes nothing."

    @cached_property
    def to_check(self) -> int:
        return sum(bool(line.warning) and not line.skipped for line in self.lines)

    @cached_property
    def removed(self) -> list[tuple[str, str]]:
        return [loss_in_words(self.before, each) for each in self._losses]

    @property
    def removed_in_brief(self) -> str:
        totals, references = Counter[tuple[str, str]](), list[str]()
        for loss in self._losses:
            target = self.before.LISTS[loss.list_id]
            match column := target.columns.get(loss.column):
                case None:
                    totals[target.noun, target.plural] += len(loss.names)
                case Names():
                    totals[column.listing, ""] += len(loss.names)
                case Prerequisite():
                    totals["prerequisite", ""] += len(loss.names)
                case _:
                    references.append(loss_in_words(self.before, loss)[0].lower())
        return listing([*(count(how_many, *nouns) for nouns, how_many in totals.items()), *references])

    @cached_property
    def _losses(self) -> list[Loss]:
        return losses(self.before, self.outcome.rules)

    @cached_property
    def spared(self) -> list[tuple[str, str]]:
        """Why Replace leaves some entries, and their names."""
        names: dict[str, list[str]] = {}
        for key, why in self.outcome.spared.items():
            names.setdefault(why, []).append(self.outcome.rules.name_in(self.list_id, key))
        return [(why, listing(each)) for why, each in names.items()]


class PreviewCache:
    """Remembers the last, so that a redraw or a turn of the page does not read the list again."""

    def __init__(self) -> None:
        self._last: tuple[Values, Preview] | None = None

    def __call__(self, rules: CatalogueRules, list_id: str, typed: Values) -> Preview:
        corrected = {
            key: text for key, text in typed.get("corrected", {}).items() if is_a_correction(key, text)
        }
        values = {key: typed.get(key) for key in ("text", "replacing", "origin")}
        values |= {key: sorted(typed.get(key, ())) for key in ("skipped", "used")}
        values |= {"list_id": list_id, "corrected": corrected}
        if self._last is None or self._last[1].before is not rules or self._last[0] != values:
            try:
                outcome = call(try_paste, rules, values)
            except Refusal as refusal:
                outcome = Outcome(rules, [], [], {}, str(refusal))
            self._last = values, Preview(rules, list_id, outcome)
        return self._last[1]
