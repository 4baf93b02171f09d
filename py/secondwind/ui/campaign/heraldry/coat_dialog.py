"""The dialog that changes a coat of arms. Each tap is saved, and each button pictures what it gives."""

from typing import NamedTuple

from markupsafe import Markup

from secondwind.app import undo_redo
from secondwind.app.actions.heraldry import label_for, may_choose
from secondwind.campaign.heraldry.blazon import blazon_of
from secondwind.campaign.heraldry.coat import Coat
from secondwind.campaign.heraldry.item_coats import coat_noun, coat_of, has_unreadable_blazon
from secondwind.ui.campaign.heraldry.emblem import drawn, swatch
from secondwind.ui.campaign.heraldry.words import in_plain_words, in_words, plainly
from secondwind.ui.markup import Control, do
from secondwind.ui.view import Dialog, draws

# By the field of a coat. A row of colours follows what it colours, so a tap never moves the button under it.
_LEGENDS = {
    "field": "Background",
    "design": "Design",
    "second": "Second colour",
    "charge": "Symbol",
    "charge_tincture": "Symbol's colour",
}
_OF_SHAPES = ("design", "charge")


class Option(NamedTuple):
    name: str
    picture: Markup
    tap: Control
    chosen: bool


class Row(NamedTuple):
    legend: str
    of_colours: bool
    options: list[Option]


@draws("dialogs/coat")
class CoatDialog(Dialog):
    def prepare(self) -> None:
        self.item = item = self.app.item(self.key)
        self.coat, self.title = coat_of(item), coat_noun(item.game)
        self.words = list(dict.fromkeys((in_words(self.coat, item.game), in_plain_words(self.coat))))
        self.strange, self.may_choose = has_unreadable_blazon(item), may_choose(item)
        last = undo_redo.next_step(self.app, self.app.undos)
        self.may_undo = bool(last and last.label == label_for(item) and self.key in last.changes)
        # The picture tells of a change, and a line for it would move the buttons.
        self.has_news = not self.app.notice.text.endswith(label_for(item))
        variations = self.coat.variations()
        self.rows = [
            Row(
                legend,
                field not in _OF_SHAPES,
                [self._option(field, *each) for each in variations[field].items()],
            )
            for field, legend in _LEGENDS.items()
        ]

    def _option(self, field: str, value: str, coat: Coat) -> Option:
        game, name = self.item.game, plainly(value) or "none"
        if field not in _OF_SHAPES:
            picture = swatch(value, game)
        else:
            # A charge is shown by itself, as large as it comes.
            picture = drawn(coat.with_design("one") if field == "charge" and value else coat, game)
            name = name if game == "vers" else value or name
        tap = do("choose_coat", blazon=blazon_of(coat)).keeping_dialog()
        return Option(name.capitalize(), picture, tap, coat == self.coat)
