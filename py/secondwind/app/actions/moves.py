"""Play: one of the game's moves, made at a table."""

from dataclasses import replace

from secondwind.app import chronicle_writing
from secondwind.app.actions import action
from secondwind.app.changes import Change, save
from secondwind.app.seating import table_at
from secondwind.app.state import App
from secondwind.campaign.chronicle.entry import entry_for_move
from secondwind.core.announcement import announcement
from secondwind.core.move import Move, Result
from secondwind.core.record import Id
from secondwind.files import moves
from secondwind.files.arguments import Values
from secondwind.files.records import Item
from secondwind.games import GAMES


@action
def play(
    app: App, key: str, move: str, values: Values, who: tuple[Id, ...] | None = None, *, openly: bool = False
) -> list[str]:
    """A roll at the GM's table is private unless she makes it `openly`."""
    if player := app.player_of(key):
        character = app.character(key)
        game = GAMES[character.game]
        if game.declared(Move(move, ())).intent:
            player.intend(moves.from_form(game, move, [character.id], values))
            return []
    return list(make_move(app, key, move, values, who, openly=openly).table.reasons_left_out())


def make_move(
    app: App, key: str, move: str, values: Values, who: tuple[Id, ...] | None, *, openly: bool
) -> Result:
    table, campaign = table_at(app, key, who)
    game = GAMES[app.item(key).game]
    meant = moves.from_form(game, move, table.selected, values, id=app.new_id())
    if player := app.player_of(key):
        return player.play(meant)
    home = campaign or app.library.table_of(app.character(key))
    table = replace(table, asked=app.on_phones(campaign))
    result = game.make(replace(meant, private=bool(home) and not openly), table, app.rng)
    items: list[Item] = list(result.table.characters)
    if campaign and campaign.table:
        items.append(replace(campaign, table=replace(campaign.table, moment=result.table.moment)))
    text, news = announcement(game, result)
    entry = entry_for_move(result) if home else None
    if entry and home and not campaign:
        entry = chronicle_writing.off_the_table(entry, home)
    save(app, Change(text, items, chronicle_changes=chronicle_writing.adding(app, home, entry)))
    app.notice = replace(app.notice, news=news)
    return result
