"""A GM's saved foes and prepared encounters."""

from dataclasses import replace
from typing import Any

from secondwind.app import mustering
from secondwind.app.actions import action
from secondwind.app.actions.roster import seat_npcs
from secondwind.app.seating import gm_table
from secondwind.app.state import App
from secondwind.rules.campaign import Campaign, Encounter
from secondwind.rules.formatting import listing
from secondwind.rules.names import folded, natural
from secondwind.rules.pins import Pin, index_of
from secondwind.rules.record import LONGEST_NAME, Name, Text
from secondwind.rules.refusal import Refusal


@action
def write_in_foe(app: App, key: str, foe: Name, line: Text = "") -> None:
    """Into the open dialog's lines, where it can still be changed."""
    written = mustering.muster_at(app.campaign(key)).with_one_more(line, foe)
    app.navigation.dialog_typed = {**app.navigation.dialog_typed, "line": written}


@action
def save_foe(app: App, character: str) -> None:
    """It takes the place of a saved foe of the same name, and goes before a starter one."""
    npc = app.character(character)
    campaign = app.library.table_of(npc)
    if campaign is None:
        raise Refusal(f"{npc.title} is at no table, which is where foes are kept.")
    muster, saved = mustering.muster_at(campaign), gm_table(campaign).foes
    foe = muster.foe_like(npc)
    old = muster.namesake(foe.name)
    foes = sorted((*(each for each in saved if each is not old), foe), key=lambda each: natural(each.name))
    instead = f", in place of the {'earlier' if old in saved else 'built-in'} one" if old else ""
    _save(app, campaign, f"Saved {foe.name} as a foe{instead}. It is under New NPC", foes=tuple(foes))


@action
def remove_foe(app: App, key: str, foe: Pin) -> None:
    campaign = app.campaign(key)
    table, muster = gm_table(campaign), mustering.muster_at(campaign)
    gone = table.foes[index_of(table.foes, foe, "foe")]
    calling = [each.name for each in table.encounters if muster.calls_for(each.lines, gone)]
    label = f"Removed the foe {gone.name}" + f". It is still named in {listing(calling)}" * bool(calling)
    _save(app, campaign, label, foes=tuple(each for each in table.foes if each is not gone))


@action
def save_encounter(
    app: App, key: str, name: Name = "", line: Text = "", encounter: Pin | None = None
) -> None:
    """A new one or, with its pin, another version of an old one. A blank name is made from its foes."""
    campaign = app.campaign(key)
    encounters, bands = list(gm_table(campaign).encounters), mustering.muster_at(campaign).bands(line)
    if not bands:
        raise Refusal("Type who is in the encounter, or tap a foe.")
    name = name.strip() or listing(each.title for each in bands)[:LONGEST_NAME]
    index = len(encounters) if encounter is None else index_of(encounters, encounter, "encounter")
    old = encounters.pop(index) if encounter is not None else Encounter(name)
    if any(folded(each.name) == folded(name) for each in encounters):
        raise Refusal(f"There is already an encounter called {name}. Give this one another name.")
    encounters.insert(index, replace(old, name=name, lines=line.strip()))
    verb = "Prepared" if encounter is None else "Changed"
    _save(app, campaign, f"{verb} the encounter {name}", encounters=tuple(encounters))


@action
def remove_encounter(app: App, key: str, encounter: Pin) -> None:
    campaign = app.campaign(key)
    encounters = list(gm_table(campaign).encounters)
    gone = encounters.pop(index_of(encounters, encounter, "encounter"))
    _save(app, campaign, f"Removed the encounter {gone.name}", encounters=tuple(encounters))


@action
def bring_in(app: App, key: str, encounter: Pin) -> None:
    """The encounter stays prepared, as a patrol may come twice."""
    campaign = app.campaign(key)
    encounters = gm_table(campaign).encounters
    chosen = encounters[index_of(encounters, encounter, "encounter")]
    if not (arriving := mustering.arrivals(app, campaign, chosen.lines)):
        raise Refusal(f"There is nobody in {chosen.name}.")
    seat_npcs(
        app, campaign, mustering.npcs_in(arriving), f"{chosen.name}: added {mustering.news_of(arriving)}"
    )


def _save(app: App, campaign: Campaign, label: str, **changes: Any) -> None:
    app.save(label, [replace(campaign, table=replace(gm_table(campaign), **changes))])
