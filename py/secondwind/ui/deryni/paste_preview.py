"""What the paste dialog shows: the amendment's own run, a page of its lines at a time."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import Entry
from secondwind.core.text.formatting import count, listing
from secondwind.files.arguments import Values, call
from secondwind.games.deryni.catalogue.entries import DeryniRules, Shelf
from secondwind.games.deryni.catalogue.layouts import LAYOUTS
from secondwind.games.deryni.catalogue.losses import Loss, losses
from secondwind.games.deryni.catalogue.pasted import Outcome, try_paste
from secondwind.games.deryni.catalogue.pasting.lines import Line, is_a_mend
from secondwind.ui.deryni.entry_wording import loss_in_words, summary
from secondwind.ui.paging import Page, page_of

LINES_A_PAGE = 50
# One line can name thousands.
ENTRIES_A_LINE = 20
_KNOCK_ONS = {"listings": "group listing", "free skills": "free skill", "prerequisite": "prerequisite"}
_WHY_SPARED = {"skills": "a blood gives them free", "gifts": "a Gift that stays needs them"}


@dataclass(frozen=True)
class Became:
    entry: Entry
    change: str
    summary: str


@dataclass(frozen=True)
class Preview:
    before: DeryniRules
    shelf: Shelf
    outcome: Outcome

    @cached_property
    def lines(self) -> list[Line]:
        """Doubtful ones first. One that the GM has dealt with keeps its place."""
        return sorted(self.outcome.lines, key=lambda line: not self.may_be_mended(line))

    def may_be_mended(self, line: Line) -> bool:
        return bool(line.doubt or line.mended or line.used)

    def page(self, typed: Values) -> Page[Line]:
        return page_of(self.lines, LINES_A_PAGE, typed)

    def choices_off(self, page: Page[Line]) -> list[tuple[str, str]]:
        """The form's fields for what the GM has chosen on other pages."""
        shown, fields = set(page.items), list[tuple[str, str]]()
        for line in self.lines:
            if line not in shown:
                fields += [(f"mended.{line.key}", line.source)] * line.mended
                fields += [("skipped[]", line.key)] * line.skipped + [("used[]", line.key)] * line.used
        return fields

    def became(self, line: Line) -> list[Became]:
        saved = () if self.outcome.refusal else line.saved[:ENTRIES_A_LINE]
        return [self._became(shelf, key) for shelf, key in saved]

    def more_on(self, line: Line) -> int:
        return 0 if self.outcome.refusal else max(0, len(line.saved) - ENTRIES_A_LINE)

    def _became(self, shelf: Shelf, key: str) -> Became:
        after = self.outcome.rules
        old, new = self.before.entry(shelf, key), after.entry(shelf, key)
        assert new
        words = summary(after, shelf, new)
        if old is None or old.id != key:
            return Became(new, f"new {LAYOUTS[shelf].noun}", words)
        is_same = old == new and summary(self.before, shelf, old) == words
        return Became(new, "as it was" if is_same else "changed", words)

    @cached_property
    def totals(self) -> str:
        added, changed = [], []
        for shelf, layout in LAYOUTS.items():
            old = {each.id: each for each in self.before.shelf(shelf)}
            entries = self.outcome.rules.shelf(shelf)
            if new := sum(each.id not in old for each in entries):
                added.append(layout.counted(new))
            if different := sum(old.get(each.id, each) != each for each in entries):
                changed.append(layout.counted(different))
        said = [
            f"{verb} {listing(parts)}." for verb, parts in (("Adds", added), ("Changes", changed)) if parts
        ]
        return " ".join(said) or "Adds and changes nothing."

    @cached_property
    def to_check(self) -> int:
        return sum(bool(line.doubt) and not line.skipped for line in self.lines)

    @cached_property
    def removed(self) -> list[tuple[str, str]]:
        return [*map(loss_in_words, self._losses)]

    @property
    def removed_in_brief(self) -> str:
        totals, skills = Counter[tuple[str, str]](), list[str]()
        for loss in self._losses:
            layout, knock_on = LAYOUTS[loss.shelf], _KNOCK_ONS.get(loss.what)
            if loss.what == "skill":
                skills.append(loss_in_words(loss)[0].lower())
            else:
                totals[(knock_on, "") if knock_on else (layout.noun, layout.plural)] += len(loss.names)
        return listing([*(count(how_many, *nouns) for nouns, how_many in totals.items()), *skills])

    @cached_property
    def _losses(self) -> list[Loss]:
        return losses(self.before, self.outcome.rules)

    @cached_property
    def spared(self) -> list[tuple[str, str]]:
        """Why Replace leaves some entries, and their names."""
        names: dict[str, list[str]] = {}
        for key in self.outcome.spared:
            why = (
                "the rules lean on them"
                if key in DeryniRules.ROLES.get(self.shelf, ())
                else _WHY_SPARED[self.shelf]
            )
            names.setdefault(why, []).append(self.outcome.rules.name_in(self.shelf, key))
        return [(why, listing(each)) for why, each in names.items()]


class LastPreview:
    """Remembers the last, so that a redraw or a turn of the page does not read the list again."""

    def __init__(self) -> None:
        self._last: tuple[Values, Preview] | None = None

    def __call__(self, rules: DeryniRules, shelf: Shelf, typed: Values) -> Preview:
        mended = {key: text for key, text in typed.get("mended", {}).items() if is_a_mend(key, text)}
        values = {key: typed.get(key) for key in ("text", "replacing", "origin")}
        values |= {key: sorted(typed.get(key, ())) for key in ("skipped", "used")}
        values |= {"shelf": shelf, "mended": mended}
        if self._last is None or self._last[1].before is not rules or self._last[0] != values:
            try:
                outcome = call(try_paste, rules, values)
            except Refusal as refusal:
                outcome = Outcome(rules, [], [], [], str(refusal))
            self._last = values, Preview(rules, shelf, outcome)
        return self._last[1]
