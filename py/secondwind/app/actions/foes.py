"""A GM's saved foes and prepared encounters."""

from dataclasses import replace

from secondwind.app import npc_creation
from secondwind.app.actions import action
from secondwind.app.actions.campaigns import save_table
from secondwind.app.actions.roster import seat_npcs
from secondwind.app.seating import gm_table
from secondwind.app.state import App
from secondwind.core.campaign import Encounter
from secondwind.core.entry_refs import EntryRef, index_of
from secondwind.core.record import LONGEST_NAME, Name, Text
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import listing
from secondwind.core.text.names import folded, natural_key
from secondwind.files.records import digest


@action
def write_in_foe(app: App, key: str, foe: Name, line: Text = "") -> None:
    """Adds a foe to the open dialog's lines, where it can still be changed."""
    written = npc_creation.foe_parser_for(app.campaign(key)).with_one_more(line, foe)
    app.navigation.dialog_typed = {**app.navigation.dialog_typed, "line": written}


@action
def save_foe(app: App, character: str) -> None:
    """It takes the place of a saved foe of the same name, and goes before a starter one."""
    npc = app.character(character)
    campaign = app.library.table_of(npc)
    if campaign is None:
        raise Refusal(f"{npc.title} is at no table, which is where foes are kept.")
    parser, saved = npc_creation.foe_parser_for(campaign), gm_table(campaign).foes
    foe = parser.foe_from(npc)
    old = parser.foe_named(foe.name)
    others = (each for each in saved if each is not old)
    foes = sorted((*others, foe), key=lambda each: natural_key(each.name))
    instead = f", in place of the {'earlier' if old in saved else 'built-in'} one" if old else ""
    save_table(app, campaign, f"Saved {foe.name} as a foe{instead}. It is under New NPC", foes=tuple(foes))


@action
def remove_foe(app: App, key: str, foe: EntryRef) -> None:
    campaign = app.campaign(key)
    foes = list(gm_table(campaign).foes)
    gone = foes.pop(index_of(foes, foe, "foe"))
    save_table(app, campaign, f"Removed the foe {gone.name}", foes=tuple(foes))


@action
def save_encounter(
    app: App, key: str, name: Name = "", line: Text = "", encounter: EntryRef | None = None
) -> None:
    """A new one or, with its ref, another version of an old one. A blank name is made from its foes."""
    campaign = app.campaign(key)
    encounters = list(gm_table(campaign).encounters)
    found = npc_creation.encounter_at(campaign, encounter)
    old = found or Encounter("")
    index = encounters.index(found) if found else len(encounters)
    bands = npc_creation.foe_parser_for(campaign).parse(line, old.bands)
    if not bands:
        raise Refusal("Type who is in the encounter, or tap a foe.")
    name = name.strip() or listing(each.title for each in bands)[:LONGEST_NAME]
    if folded(name) != folded(old.name) and any(folded(each.name) == folded(name) for each in encounters):
        raise Refusal(f"There is already an encounter called {name}. Give this one another name.")
    prepared = tuple(each.prepared() for each in bands)
    # From its first name, so that two devices that each prepare "Ford" have two versions of one.
    id = old.id if found else digest(folded(name))
    id = app.new_id() if not found and any(each.id == id for each in encounters) else id
    encounters[index : index + 1] = [replace(old, id=id, name=name, lines=line.strip(), bands=prepared)]
    verb = "Changed" if found else "Prepared"
    save_table(app, campaign, f"{verb} the encounter {name}", encounters=tuple(encounters))


@action
def remove_encounter(app: App, key: str, encounter: EntryRef) -> None:
    campaign = app.campaign(key)
    encounters = list(gm_table(campaign).encounters)
    gone = encounters.pop(index_of(encounters, encounter, "encounter"))
    save_table(app, campaign, f"Removed the encounter {gone.name}", encounters=tuple(encounters))


@action
def bring_in(app: App, key: str, encounter: EntryRef) -> None:
    """The encounter stays prepared, as a patrol may come twice."""
    campaign = app.campaign(key)
    encounters = gm_table(campaign).encounters
    chosen = encounters[index_of(encounters, encounter, "encounter")]
    parser = npc_creation.foe_parser_for(campaign)
    bands = list(map(parser.band_of, chosen.bands)) or parser.parse(chosen.lines)
    if not (arriving := npc_creation.numbered(app, campaign, bands)):
        raise Refusal(f"There is nobody in {chosen.name}.")
    label = f"{chosen.name}: added {npc_creation.news_of(arriving)}"
    seat_npcs(app, campaign, npc_creation.npcs_in(arriving), label)
