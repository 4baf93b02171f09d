"""Writes `release-2.json`: a real backup of each game's campaign, and the NPCs that it brought then.

It must be run from a checkout of release 2, with that checkout's `py` and root on PYTHONPATH.
"""

import json
from dataclasses import replace
from pathlib import Path

from secondwind.files import codec
from secondwind.files.records import key_of
from tests.support import Tab

FOES = {
    "deryni": (
        "Reeve, age 52, half blood, Strength Good, Sword Great, Club Good, mail, Patron 2, lame, limps",
        'Baiter, "Bear baiting" Good, "Mail" Fair, Gift: Night Eyes 2, Fault: Sword (left), bow, Bow Poor',
    ),
    "vers": (
        "Wyrm, Stamina 6, Claws 8 (Agility), Speed 2, Wall of thorns (Complex Energy Sustained), smelly",
        "Lich, Resolve 4, Rend (Simple Tiring rolls Strength + Claws), source Old Grave +2 at dusk",
    ),
}
ENCOUNTERS = {
    "deryni": (
        "Bandit x3, Sword Fair, leather\nWolf, Stamina Great\nRobber knight",
        "2 reeves, Axe Good\nBaiter\n2 men-at-arms and 3 guards of the gate",
        "Thug x2, sneaky, Great Sword, a rusty dagger, chain\n"
        "Boar, hide, Bite, Good\nSentry (8) with a spear",
        "Rat, Dodge Good, leather x3\nSpy, Sword Fair Bullying Good, no mail",
    ),
    "vers": (
        "Wyrm\n2 liches, Agility 1\nOgre",
        "2 ghouls sta 3 agility -1 claws +2\nImp, 3 Stamina, Bite, 2",
    ),
}


def brought(tab, action, **arguments):
    before = set(tab.everything)
    getattr(tab, action)(**arguments)
    npcs = [each for key, each in tab.everything.items() if key not in before]
    found = {each.name: codec.write(each.build, lean=True) for each in npcs}
    tab.undo()
    return found


def campaign(game):
    tab = Tab()
    tab.create_campaign(game=game, name="Marches")
    for line in FOES[game]:
        tab.add_npc(line=line)
        npc = tab.named(line.partition(",")[0])
        tab.save_foe(character=key_of(npc))
        tab.app.save("Renamed", [replace(npc, name=f"First of kind {len(tab.here.table.foes)}")])
    for number, lines in enumerate(ENCOUNTERS[game]):
        tab.save_encounter(name=f"Encounter {number}", line=lines)
    return {
        "backup": tab.backup(),
        "foes": {each.name: brought(tab, "add_npc", line=each.name) for each in tab.here.table.foes},
        "encounters": [brought(tab, "bring_in", encounter=str(n)) for n in range(len(ENCOUNTERS[game]))],
    }


if __name__ == "__main__":
    text = json.dumps({game: campaign(game) for game in FOES}, separators=(",", ":"))
    Path(__file__).with_name("release-2.json").write_text(text + "\n")
