"""An NPC's alias, which is all that the players hear until the GM reveals the true name."""

from dataclasses import replace

from secondwind.app import chronicle_writing
from secondwind.app.actions import action
from secondwind.app.changes import Change, save
from secondwind.app.seating import table_at
from secondwind.app.state import App
from secondwind.campaign.chronicle.entry import ChronicleEntry
from secondwind.core.record import Name
from secondwind.core.refusal import Refusal


@action
def give_alias(app: App, character: str, alias: Name = "") -> None:
    npc = app.character(character)
    if not alias.strip():
        raise Refusal("Write what the players will call this NPC.")
    true_name = npc.gm.true_name or npc.title
    after = replace(npc, name=alias.strip(), gm=replace(npc.gm, true_name=true_name))
    save(app, Change(f"{true_name} goes by “{after.name}”", [after]))


@action
def reveal_name(app: App, character: str) -> None:
    """The players' feed says who it is only if they can have known the alias."""
    npc = app.character(character)
    if not npc.gm.true_name:
        raise Refusal(f"{npc.title} has no alias.")
    text, campaign = f"“{npc.title}” is {npc.gm.true_name}", app.library.table_of(npc)
    table = table_at(app, character)[0]
    line = ChronicleEntry(at=table.moment, text=text, private=not table.is_seen(npc))
    after = replace(npc, name=npc.gm.true_name, gm=replace(npc.gm, true_name=""))
    save(app, Change(text, [after], chronicle_changes=chronicle_writing.adding(app, campaign, line)))
