"""Awards to one character, and the GM's notice of what characters have gained."""

from typing import Annotated, Literal

from secondwind.app.actions import action
from secondwind.app.actions.moves import make_move
from secondwind.app.changes import Change, save
from secondwind.app.state import App
from secondwind.core.record import Limit, Name
from secondwind.core.refusal import Refusal
from secondwind.mechanics.growth import unseen_gains
from secondwind.mechanics.growth.character import WithGrowth


@action
def change_experience(
    app: App,
    key: str,
    points: Annotated[int, Limit(0, 999)],
    how: Literal["add", "take", "set"] = "add",
    reason: Name = "",
) -> None:
    character = app.character(key)
    assert isinstance(character, WithGrowth)
    change = {"add": points, "take": -points, "set": points - character.points_to_spend}[how]
    if not change:
        raise Refusal(f"That changes nothing: {character.title} has {character.points_to_spend}.")
    make_move(app, key, "award", {"experience": change, "reason": reason}, None, openly=False)


@action
def see_gains(app: App, character: str) -> None:
    grown = app.character(character)
    assert isinstance(grown, WithGrowth)
    save(app, Change(f"Seen the gains of {grown.title}", [unseen_gains.all_seen(grown)]))
