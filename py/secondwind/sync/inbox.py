"""Receiving what came without a relay: by a link, a file or a scanned code."""

from collections.abc import Sequence

from secondwind.app.navigation import address_of
from secondwind.app.state import App
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import count, run_together
from secondwind.files import links
from secondwind.files.errors import Unreadable
from secondwind.files.records import key_of
from secondwind.sync.gm import Gm
from secondwind.sync.player import Player
from secondwind.sync.protocol import offline
from secondwind.sync.tables import Delivery, SharedTables


def receive(app: App, tables: SharedTables, text: str) -> None:
    """An invitation is shown first. A letter or an update is authenticated, so it needs no preview."""
    if (payload := links.payload_in(text, links.JOIN)) is not None:
        offline.invitation_in(payload)
        app.navigation.go(links.JOIN + payload)
        return
    pieces = tables.pieces
    whole = pieces.add(text.partition(links.POST)[2])
    if whole is None:
        app.say(f"That is {len(pieces.found)} of {count(pieces.wanted, 'code')}")
        return
    _report(app, tables, tables.deliver(offline.packet_in(whole)))


def receive_files(app: App, tables: SharedTables, files: Sequence[tuple[str, str]]) -> list[str]:
    problems, news = [], []
    for name, address in files:
        try:
            if not any(route in address for route in links.TABLE_ROUTES):
                raise Unreadable("The field link is not one of a table's.")
            receive(app, tables, address)
            news.append(app.notice.text)
        except Refusal as refusal:
            problems.append(f"{name}: {refusal}")
    app.say(run_together(dict.fromkeys(news)))
    return problems


def _report(app: App, tables: SharedTables, delivery: Delivery) -> None:
    """Says what came, and opens the screen where it shows."""
    side = tables.side(delivery.side.campaign.id)
    assert side
    key = key_of(side.campaign)
    if not (app.notice.text and delivery.news):
        app.say(_for_the_gm(side, delivery) if isinstance(side, Gm) else _for_a_player(side, delivery))
    if isinstance(side, Player) and side.membership.in_step and side.character:
        app.navigation.go(address_of(key_of(side.character)))
    elif isinstance(side, Player) or app.navigation.key != key:
        app.navigation.go(address_of(key, "players"))


def _for_the_gm(gm: Gm, delivery: Delivery) -> str:
    sender = next(
        (gm.name_of(each, "a player") for each in gm.members if each.key == delivery.key), "a player"
    )
    return (
        f"Read the letter from {sender}" if delivery.news else f"The table has had that letter from {sender}"
    )


def _for_a_player(player: Player, delivery: Delivery) -> str:
    if not delivery.news:
        return "This device has had that update, or a later one"
    if player.membership.standing == "asking":
        return "The GM has yet to admit this device. Send your letter, and then scan the next update"
    return "Up to date with the table"
