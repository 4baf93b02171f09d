"""Spending degrees or Momentum on the roll that is on screen."""

from collections.abc import Sequence

from secondwind.app.state import Notice
from secondwind.core.record import Name
from secondwind.core.refusal import Refusal
from secondwind.core.table_view import FeedLine
from secondwind.core.text.formatting import count
from secondwind.games.vers.attacks import stunts
from secondwind.games.vers.attacks.attack import STUNT_COSTS
from secondwind.games.vers.attacks.hits import AttackRolled
from secondwind.games.vers.character import VersCharacter, VersTable
from secondwind.mechanics.open_rolls import open_roll, require_open_roll
from secondwind.ui.games.vers.choices import OWN_DICE
from secondwind.ui.markup import Control, move, show
from secondwind.ui.mechanics.open_rolls import Improvement, just_rolled
from secondwind.ui.targets import TargetDialog
from secondwind.ui.view import draws


def _offer(ways: Sequence[str], whose: str, tap: Control) -> Improvement:
    has_stunts, has_momentum = bool({*ways} & {*STUNT_COSTS}), bool({*ways} - {*STUNT_COSTS})
    return Improvement(
        "Stunt…" if has_stunts else "Momentum…", whose or "or Momentum" * (has_stunts and has_momentum), tap
    )


def improvements(table: VersTable, notice: Notice) -> list[Improvement]:
    """Each is named if both sides have one."""
    shown = notice.news and notice.news.roll
    sides = (shown.attacker_id, shown.target_id) if isinstance(shown, AttackRolled) else None
    rollers = (each for each in table.characters if sides is None or each.id in sides)
    rolls = [(each, open_roll(table, each)) for each in rollers if just_rolled(table, each, notice)]
    return [
        _offer(
            roll.ways_to_improve(table, each),
            each.title * (len(rolls) > 1),
            show("change-roll", who=[each.id]),
        )
        for each, roll in rolls
        if roll
    ]


def improvements_at_the_table(rules: object, line: FeedLine) -> list[Improvement]:
    return [_offer(line.ways, "", show("change-roll", headline=line.open_as))]


@draws("games/vers/dialogs/change-roll")
class ChangeRoll(TargetDialog[VersCharacter]):
    def prepare(self, headline: Name = "") -> None:
        """A `headline` names a roll in the feed of the GM's table."""
        me, player, self.own_dice = self.actors[0], self.app.player_of(self.key), OWN_DICE
        self.choose_target(lambda each: (each.down,))
        self.allies = {
            id: each.name for id, each in self.others.items() if each.foe == me.is_foe and id != me.opponent
        }
        self.spare, self.opposed = None, bool(headline)
        if headline:
            lines = (each for each in (player.feed if player else ()) if each.open_as == headline)
            if not (line := next(lines, None)):
                raise Refusal("That roll can no longer be changed.")
            ways: Sequence[str] = line.ways
            self.headline, tap = headline, move("change_at_table", headline=headline)
        else:
            roll = require_open_roll(self.table, me)
            ways, self.headline = roll.ways_to_improve(self.table, me), roll.headline()
            self.spare, self.opposed = (
                roll.attack.spare if isinstance(roll, AttackRolled) else None,
                roll.MUTUAL,
            )
            tap = move("change_roll", openly=not roll.is_secret)
        self.stunts = [
            (stunts.WORDS[name][0], count(cost, "degree"), tap.given(way=name))
            for name, cost in sorted(STUNT_COSTS.items(), key=lambda pair: pair[1])
            if name in ways and not (name == "help" and self.opposed and not self.allies)
        ]
        self.helps = "help" in ways and self.opposed and self.allies
        self.reroll, self.talent = (
            tap.given(way=way) if way in ways else None for way in ("reroll", "talent")
        )
        # The other side rolls against a disarm or a trip. A phone does not roll for the GM.
        self.takes_dice = "reroll" in ways or (
            self.opposed and not headline and bool({*ways} & {*stunts.RESISTED})
        )
