"""What every screen of a shared table says about it: a word in the bar, and perhaps a banner."""

from secondwind.app.navigation import address_of
from secondwind.app.shared_table.gm import Gm
from secondwind.app.shared_table.player import Player
from secondwind.app.shared_table.stored import tag_of
from secondwind.app.shared_table.tables import Side
from secondwind.app.state import App
from secondwind.files.records import key_of
from secondwind.rules.character import Character
from secondwind.rules.formatting import count


def status_of(app: App) -> "Status | None":
    item = app.library.get(app.navigation.key)
    if not isinstance(item, Character):
        side = item and app.shared_tables.side(item.id)
    elif table := app.library.table_of(item):
        side = app.shared_tables.side(table.id)
    else:
        side = app.shared_tables.player_of(item.id)
    return Status(app, side) if side else None


class Status:
    def __init__(self, app: App, side: Side) -> None:
        self.word, self.key = app.live.word(side), key_of(side.campaign)
        self.address = address_of(self.key, "players")
        self.membership = side.membership if isinstance(side, Player) else None
        self.gms_clock = bool(self.membership) and self.word == "live"
        self.dormant = isinstance(side, Gm) and side.host.dormant
        offered = app.live.within_reach(self.membership.offered) if self.membership else ()
        self.live_on_offer = bool(offered) and self.word == "apart"
        self.detail = (
            _for_the_gm(app, side, self.word) if isinstance(side, Gm) else _for_a_player(side, self.word)
        )
        self._members = members = side.members if isinstance(side, Gm) else []
        self.asking = [
            side.name_of(each) for each in members if isinstance(side, Gm) and each.standing == "asking"
        ]
        self.held = [
            (side.name_of(each), tag_of(each.key), [move.id for move in each.held])
            for each in members
            if isinstance(side, Gm) and each.standing == "seated" and each.held and side.character_of(each)
        ]

    def has_a_device(self, character: Character) -> bool:
        return any(each.character == character.id and each.standing == "seated" for each in self._members)


def _for_the_gm(app: App, gm: Gm, word: str) -> str:
    seated = {each.key for each in gm.having("seated")}
    if word == "waiting":
        return "no player connected" if app.live.reaches_a_relay(gm) else "no relay answers yet"
    return (
        f"{len(seated & app.live.present(gm))} of {len(seated)} connected"
        if word == "live" and seated
        else ""
    )


def _for_a_player(player: Player, word: str) -> str:
    membership = player.membership
    if membership.standing != "seated":
        return "not yet admitted" if membership.standing == "asking" else "removed by the GM"
    if membership.held:
        return f"{count(len(membership.held), 'move')} with the GM"
    if word == "live":
        return membership.round
    return f"{count(len(membership.moves), 'move')} to send" if membership.moves else "not connected"
