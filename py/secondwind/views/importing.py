"""The preview of an import."""

from dataclasses import dataclass

from markupsafe import Markup

from secondwind.app.exchange import chronicles
from secondwind.app.exchange.incoming import choice_key, merges, not_to_revive, unmerged
from secondwind.app.exchange.merge import Choice, Merge, Offer
from secondwind.app.state import App
from secondwind.files.keys import ITEMS
from secondwind.files.records import key_of
from secondwind.rules.refusal import Refusal
from secondwind.views import comparison
from secondwind.views.comparison import first_few
from secondwind.views.heraldry.emblem import emblem
from secondwind.views.view import Dialog, Page, draws

_RELATIONS = {
    "newer": "newer in the file",
    "older": "older in the file",
    "diverged": "changed on both devices",
}
_CHOICES = {"mine": "Keep what is here", "theirs": "Use the file"}


@dataclass(frozen=True)
class Question:
    field: str
    legend: str
    choices: dict[str, str]
    advice: Choice
    chosen: str
    rows: list[comparison.Row]


@dataclass(frozen=True)
class Card:
    index: int
    title: str
    emblem: Markup
    someone_else: bool
    # None of them while the file is to be added as a copy.
    questions: list[Question]


@draws("import")
class Import(Page):
    def prepare(self) -> None:
        app = self.app
        self.pending, found, gone = app.pending_import, merges(app), not_to_revive(app)
        new = [each.item for each in found if each.known is None]
        self.cards = [_card(app, index, each) for index, each in enumerate(found) if each.offers]
        self.added = first_few([each.title for each in new if key_of(each) not in gone])
        # Those that a saved page holds, but that were deleted here.
        self.deleted_here = first_few([each.title for each in new if key_of(each) in gone])
        tables = any(each.known and each.known != app.library.get(key_of(each.known)) for each in found)
        self.story = _new_entries(app)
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


def _new_entries(app: App) -> int:
    """Remembered, as each choice draws the preview again."""
    pending = app.pending_import
    if pending.story is None or pending.story[0] != app.store.generation:
        pending.story = app.store.generation, sum(map(len, chronicles.of_all(app).changes.values()))
    return pending.story[1]


def _card(app: App, index: int, merge: Merge) -> Card:
    assert merge.known
    typed = app.navigation.typed
    as_a_copy = str(index) in typed.get("both", ()) if typed else merge.someone_else
    questions = [] if as_a_copy else [_question(app, index, merge, each) for each in merge.offers]
    return Card(index, merge.known.title, emblem(merge.known), merge.someone_else, questions)


def _question(app: App, index: int, merge: Merge, offer: Offer) -> Question:
    assert merge.known
    key = choice_key(index, offer)
    return Question(
        field=f"take.{key}",
        legend=f"{comparison.title_of(offer.part)}: {_RELATIONS[offer.relation]}",
        choices=_CHOICES | ({"both": "Keep both"} if offer.may_keep_both else {}),
        advice=offer.advice,
        chosen=app.navigation.typed.get("take", {}).get(key, offer.advice),
        rows=comparison.rows(merge.known, merge.item, offer.part),
    )
