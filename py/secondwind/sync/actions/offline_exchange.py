"""Post by hand: making it, and taking it in from a link, a file or a code."""

from collections.abc import Sequence
from typing import Any

from secondwind.app.actions import action
from secondwind.app.actions.importing import import_text
from secondwind.app.navigation import address_of
from secondwind.app.state import App
from secondwind.core.record import Name
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import count, run_together
from secondwind.files import documents, links
from secondwind.files.errors import Unreadable
from secondwind.files.post import by_hand
from secondwind.files.post.packing import MOST_DEVICES
from secondwind.files.records import key_of
from secondwind.sync.gm import Gm
from secondwind.sync.player import Player
from secondwind.sync.tables import Delivery

_REMOVED_TOLD = 4


@action
def send_by_hand(app: App, key: str) -> None:
    """The dialog holds the post itself, so that its codes stay the same while they are scanned."""
    tables = app.shared_tables
    side = tables.side(app.campaign(key).id)
    if side is None:
        raise Refusal("That table is no longer shared.")
    messages = dict(tables.outgoing(side))
    if isinstance(side, Gm):
        for member in sorted(side.having("removed"), key=lambda each: each.heard)[:-_REMOVED_TOLD]:
            del messages[member.key]
    if not 0 < len(messages) <= MOST_DEVICES:
        raise Refusal("Too many devices are asking to join." if messages else "Nobody has joined yet.")
    app.navigation.open("post", {"key": key, "address": by_hand.post_address(tables.sealed(side, messages))})


@action
def download_post(app: App, address: Any, title: Name) -> None:
    name = documents.file_name(title)
    app.device.download(name, by_hand.as_a_file(address))
    app.say(f"Downloading {name}")


@action
def share_post(app: App, address: Any, title: Name) -> None:
    app.device.share(documents.file_name(title), by_hand.as_a_file(address))


@action
def open_post(app: App) -> None:
    take(app, app.navigation.address)


@action
def scanned(app: App, text: Any) -> None:
    """The scanner stays open for more: the rest of a series, or the next player's letter."""
    dialog = app.navigation.dialog_args
    if not links.is_ours(text):
        raise Refusal("That code is not one of Second Wind's.")
    import_text(app, text)
    if app.navigation.dialog_args is dialog and not (app.shared_tables.pieces.wanted or _runs_a_table(app)):
        app.navigation.open("", {})


def _runs_a_table(app: App) -> bool:
    return any(
        isinstance(each, Gm) and key_of(each.campaign) == app.navigation.key
        for each in app.shared_tables.sides()
    )


def take(app: App, text: str) -> None:
    """An invitation is shown. Post is sealed, so it needs no preview."""
    if (payload := links.payload_in(text, links.JOIN)) is not None:
        by_hand.invitation_in(payload)
        app.navigation.go(links.JOIN + payload)
        return
    pieces, rest = app.shared_tables.pieces, text.partition(links.POST)[2]
    whole = pieces.add(rest) if by_hand.is_a_piece(rest) else rest
    if whole is None:
        app.say(f"That is {len(pieces.found)} of {count(pieces.wanted, 'code')}")
        return
    _arrive(app, app.shared_tables.deliver(by_hand.post_in(whole)))


def take_all(app: App, named: Sequence[tuple[str, str]]) -> list[str]:
    """From several files, by name. It returns why any was not taken."""
    problems, news = [], []
    for name, address in named:
        try:
            if not any(route in address for route in links.OF_A_TABLE):
                raise Unreadable("The field link is not one of a table's.")
            take(app, address)
            news.append(app.notice.text)
        except Refusal as refusal:
            problems.append(f"{name}: {refusal}")
    app.say(run_together(dict.fromkeys(news)))
    return problems


def _arrive(app: App, delivery: Delivery) -> None:
    side = app.shared_tables.side(delivery.side.campaign.id)
    if isinstance(side, Gm):
        names = (side.name_of(each, "a player") for each in side.members if each.key == delivery.key)
        sender = next(names, "a player")
        said = (
            f"Read the letter from {sender}"
            if delivery.news
            else f"The table has had that letter from {sender}"
        )
        place = (
            None
            if app.navigation.key == key_of(side.campaign)
            else address_of(key_of(side.campaign), "players")
        )
    else:
        assert isinstance(side, Player)
        if not delivery.news:
            said = "This device has had that update, or a later one"
        elif side.membership.standing == "asking":
            said = "The GM has yet to admit this device. Send your letter, and then scan the next update"
        else:
            said = "Up to date with the table"
        character = side.membership.in_step and side.character
        place = address_of(key_of(character)) if character else address_of(key_of(side.campaign), "players")
    if not (app.notice.text and delivery.news):
        app.say(said)
    if place:
        app.navigation.go(place)
