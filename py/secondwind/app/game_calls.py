"""Running a game's functions without saving, so that a view's preview is the action's own result."""

from typing import Any

from secondwind.app.arguments import Values, call, read
from secondwind.app.paths import with_indexes
from secondwind.app.seating import table_at
from secondwind.app.state import App
from secondwind.files import codec
from secondwind.rules.character import Character, LogLine
from secondwind.rules.games import GAMES
from secondwind.rules.refusal import Refusal
from secondwind.rules.rule_set import RuleSet
from secondwind.rules.table import Table


def moved(app: App, table: Table[Any], game: str, move: str, values: Values) -> Table[Any]:
    if len(table.actors) == 1:
        values = with_indexes(table.actors[0], values)
    return call(GAMES[game].moves[move], table, values, rng=app.rng)


def preview(app: App, key: str, move: str, values: Values) -> Table[Any] | Refusal:
    """The table as the action `play` would leave it, given the same values."""
    try:
        table, _ = table_at(app, key, values.get("who", ()))
        return moved(app, table, app.item(key).game, move, values)
    except Refusal as refusal:
        return refusal


def amended(rules: RuleSet, amendment: str, values: Values) -> RuleSet:
    """Read back like a file, so that nothing past a limit is ever stored."""
    changed = call(GAMES[rules.game].amendments[amendment], rules, values)
    checked: RuleSet = read(codec.write(changed, lean=True), type(rules), "rules")
    return checked


def news(before: Character, after: Character) -> list[LogLine]:
    """The lines that were added to the log."""
    old = set(map(id, before.play.log))
    return [line for line in after.play.log if id(line) not in old]
