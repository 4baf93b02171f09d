"""The dialog that changes a coat of arms. Each tap is saved, and each button pictures what it gives."""

from secondwind.app import undo_redo
from secondwind.app.actions.heraldry import label_for, may_choose
from secondwind.campaign.heraldry.blazon import blazon_of
from secondwind.campaign.heraldry.coat import Coat
from secondwind.campaign.heraldry.item_coats import coat_noun, coat_of, has_unreadable_blazon
from secondwind.ui.campaign.heraldry.emblem import drawn, swatch
from secondwind.ui.campaign.heraldry.words import in_plain_words, in_words, plainly
from secondwind.ui.markup import do
from secondwind.ui.view import Dialog, draws

# By attribute of `Coat`. Colours come after the shape that they fill, so a tap never moves its own button.
_LEGENDS = {
    "field": "Background",
    "design": "Design",
    "second": "Second colour",
    "charge": "Symbol",
    "charge_tincture": "Symbol's colour",
}
_SHAPES = ("design", "charge")


class Option:
    """A button that gives `coat`, in which the attribute `field` is `value`."""

    def __init__(self, game: str, field: str, value: str, coat: Coat) -> None:
        name = plainly(value) or "none"
        if field in _SHAPES:
            # A charge is shown by itself, as large as it comes.
            self.picture = drawn(coat.with_design("one") if field == "charge" and value else coat, game)
            name = name if game != "deryni" else value or name
        else:
            self.picture = swatch(value, game)
        self.name, self.coat = name.capitalize(), coat
        self.tap = do("choose_coat", blazon=blazon_of(coat)).keeping_dialog()


@draws("dialogs/coat")
class CoatDialog(Dialog):
    def prepare(self) -> None:
        self.item = item = self.app.item(self.key)
        self.coat, self.title = coat_of(item), coat_noun(item.game)
        self.words = list(dict.fromkeys((in_words(self.coat, item.game), in_plain_words(self.coat))))
        self.unreadable, self.may_choose = has_unreadable_blazon(item), may_choose(item)
        last = undo_redo.next_step(self.app, self.app.undos)
        self.may_undo = bool(last and last.label == label_for(item) and self.key in last.changes)
        # The picture shows a change of coat. A message about it too would push the buttons down.
        self.has_news = not self.app.notice.text.endswith(label_for(item))
        game, variations = item.game, self.coat.variations()
        self.rows = [
            (legend, field not in _SHAPES, [Option(game, field, *each) for each in variations[field].items()])
            for field, legend in _LEGENDS.items()
        ]
