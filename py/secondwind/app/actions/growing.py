"""The GM's notice of what characters have gained."""

from secondwind.app.actions import action
from secondwind.app.state import App
from secondwind.rules.deryni.character import DeryniCharacter
from secondwind.rules.deryni.growth import noticing


@action
def see_gains(app: App, character: str) -> None:
    grown = app.character(character)
    assert isinstance(grown, DeryniCharacter)
    app.save(f"Seen the gains of {grown.title}", [noticing.all_seen(grown)])
