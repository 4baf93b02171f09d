"""The preview of an import."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from secondwind.app.exchange import chronicles
from secondwind.app.exchange.incoming import choice_key, gain_entries, keys_deleted_here, merges, unmerged
from secondwind.app.exchange.merge import Merge, Offer
from secondwind.app.exchange.part_merge import Choice
from secondwind.app.state import App
from secondwind.core.refusal import Refusal
from secondwind.files.keys import ITEMS
from secondwind.files.records import Item, key_of
from secondwind.ui.app import comparison
from secondwind.ui.app.comparison import first_few
from secondwind.ui.view import Dialog, Page, draws

_RELATIONS = {
    "newer": "newer in the file",
    "older": "older in the file",
    "combined": "each device has something to add",
    "diverged": "changed on both devices",
}
_CHOICES: dict[Choice, str] = {"mine": "Keep what is here", "theirs": "Use the file"}


class Question(NamedTuple):
    field: str
    legend: str
    choices: Mapping[Any, str]
    advice: Choice
    chosen: Any
    rows: list[comparison.Row]


@draws("app/import")
class Import(Page):
    def prepare(self) -> None:
        app = self.app
        self.pending, found, gone = app.pending_import, merges(app), keys_deleted_here(app)
        new = [each.item for each in found if each.known is None]
        self.cards = [Card(app, index, each) for index, each in enumerate(found) if each.offers]
        self.added = first_few([each.title for each in new if key_of(each) not in gone])
        # Those that a saved page holds, but that were deleted here.
        self.deleted_here = first_few([each.title for each in new if key_of(each) in gone])
        tables = any(each.known and each.known != app.library.get(key_of(each.known)) for each in found)
        self.story = chronicles.preview(app)
        self.no_news = not (self.cards or new or tables or self.story)


@draws("dialogs/replace")
class Replace(Dialog):
    def prepare(self) -> None:
        app = self.app
        if not app.pending_import.may_replace:
            raise Refusal("A reload has dropped the backup.")
        coming = {key_of(each): each for each in unmerged(app)}
        here = {key: item for key in app.library.keys(*ITEMS) if (item := app.library.get(key))}
        self.removed = first_few([item.title for key, item in here.items() if key not in coming])
        self.changed = first_few([item.title for key, item in here.items() if coming.get(key, item) != item])


class Card:
    """One character or campaign that is here already, and differs in the file."""

    def __init__(self, app: App, index: int, merge: Merge) -> None:
        assert merge.known
        self.index, self.item, self.someone_else = index, merge.known, merge.someone_else
        typed = app.navigation.typed
        as_a_copy = str(index) in typed.get("both", ()) if typed else merge.someone_else
        # `settled` are the choices that need not be made, and `changes` what will change without a question.
        self.questions, self.settled, self.changes = list[Question](), list[Question](), []
        chosen: dict[str, Choice] = {}
        for offer in () if as_a_copy else merge.offers:
            question, diverged = _question(app, index, merge, offer), offer.relation == "diverged"
            chosen[offer.part] = question.chosen
            (self.questions if diverged else self.settled).append(question)
            # Of a part that is in question, whatever changes either way.
            after = merge.with_choice(offer.part, "mine" if diverged else question.chosen)
            self.changes += comparison.changes(merge.known, after, offer.part)
        self.overruled = any(each.chosen != each.advice for each in self.settled)
        self.remarks = [] if as_a_copy else _remarks(app, merge.result(chosen, 0))


def _remarks(app: App, result: Item) -> list[str]:
    """What else will come of the import."""
    try:
        kept_back = app.sync.allowed_changes({key_of(result): result})[1] if app.library.shared else ""
    except Refusal as refusal:
        return [f"This will be refused. {refusal}"]
    if kept_back:
        return [kept_back.removeprefix(". ") + "."]
    return ["The chronicle will tell of the gains."] if gain_entries(app, [result]) else []


def _question(app: App, index: int, merge: Merge, offer: Offer) -> Question:
    assert merge.known
    key, mine, theirs = choice_key(index, offer), merge.known, merge.item
    if offer.relation == "diverged":
        mine, theirs = (merge.with_choice(offer.part, each) for each in _CHOICES)
    return Question(
        field=f"take.{key}",
        legend=f"{comparison.title_of(offer.part)}: {_RELATIONS[offer.relation]}",
        choices=_CHOICES | ({"both": "Keep both"} if offer.may_keep_both or offer.advice == "both" else {}),
        advice=offer.advice,
        chosen=app.navigation.typed.get("take", {}).get(key, offer.advice),
        rows=comparison.rows(mine, theirs, offer.part),
    )
