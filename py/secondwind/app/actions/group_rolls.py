"""Comparing the party: the skills that the GM keeps on top, and one roll for a whole selection."""

from secondwind.app.actions import action
from secondwind.app.actions.campaigns import save_table
from secondwind.app.actions.moves import make_move
from secondwind.app.navigation import address_of
from secondwind.app.seating import gm_table
from secondwind.app.state import App
from secondwind.campaign.chronicle.entry import ChronicleEntry, entry_for_move
from secondwind.core.event import ROLL, Event
from secondwind.core.record import Id, Name, Record, Text
from secondwind.files import codec
from secondwind.files.arguments import Values


class Attempt(Record):
    """One character's part in a roll for several."""

    name: Text
    roll: Event


def attempts_in(entry: ChronicleEntry | None) -> list[object]:
    """As the dialog that shows who passed takes them."""
    return [
        codec.write(Attempt(share.name, event), lean=True)
        for share in (entry.shares if entry else ())
        for event in share.events
        if event.about == ROLL
    ]


@action
def pin_skill(app: App, key: str, skill: Name, name: Name, *, pinned: bool) -> None:
    """`skill` is a catalogue's id or else a name, and `name` is what the GM saw."""
    campaign = app.campaign(key)
    others = tuple(each for each in gm_table(campaign).compared if each != skill)
    label = f"{'Pinned' if pinned else 'Unpinned'} {name}"
    save_table(app, campaign, label, compared=(*others, skill) if pinned else others)


@action
def roll_together(
    app: App, key: str, move: str, values: Values, who: tuple[Id, ...] | None = None, *, openly: bool = False
) -> None:
    """As `play`, and then it shows who passed, since the bar has no room for a dozen rolls.

    That dialog holds the rolls themselves: another tab may have added to the logs by the time it is read.
    """
    result = make_move(app, key, move, values, who, openly=openly)
    excuses = list(result.table.reasons_left_out().values())
    app.navigation.open("who-passed", {"attempts": attempts_in(entry_for_move(result)), "excuses": excuses})


@action
def call_for_a_roll(app: App, key: str, move: str, values: Values, who: tuple[Id, ...] | None = None) -> None:
    """As `play`, and then it goes to the table, where the answers arrive."""
    make_move(app, key, move, values, who, openly=True)
    app.navigation.go(address_of(key, "table"))
