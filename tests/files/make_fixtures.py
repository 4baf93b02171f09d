"""`python -m tests.files.make_fixtures`: the fixtures of the present version, until it is released.

They are the first version's browser, upgraded and played on, so that every version tells one story.
"""

import json
from contextlib import suppress
from itertools import count
from pathlib import Path

from secondwind.files import header, links, starter
from secondwind.files.keys import JOURNAL
from secondwind.files.records import key_of
from secondwind.site.schema import character_schema
from tests.files import long_campaign
from tests.support import PowerCut, Tab

FIXTURES = Path(__file__).parent / "fixtures"
# Raise it before a version is released.
LAST_FROZEN = 3
NAMES = {
    "deryni-character": "Lady Isaude Verrin",
    "vers-character": "Teodric Vane",
    "deryni-campaign": "The Marches",
    "vers-campaign": "Vael",
}


def defaults():
    return {
        name: {
            key: field["default"] for key, field in record.get("properties", {}).items() if "default" in field
        }
        for name, record in character_schema()["$defs"].items()
    }


def first_browser():
    """With a tab open, whose last step was to write the GM's notes."""
    tab = Tab()
    tab.shared.texts = json.loads((FIXTURES / "v1/storage.json").read_bytes())["records"]
    tab.session.texts = json.loads((FIXTURES / "v1/tab.json").read_bytes())
    return tab


def played_on(writes):
    """It loses power so many writes into its last move."""
    tab = first_browser().reloaded()
    lady, mage, marches, vael = (key_of(tab.named(name)) for name in NAMES.values())
    tab.play(key=lady, move="end_combat", cost=1, minutes=5)
    tab.play(key=lady, move="add_modifier", name="Cold", value=-1)
    tab.play(key=lady, move="rest", minutes=90)
    tab.play(key=mage, move="award", experience=3)
    tab.play(key=mage, move="raise_trait", trait="skill:parry")
    tab.play(key=mage, move="roll_defence", track="morale", their_attack=5, their_damage=3, total=15)
    tab.play(key=mage, move="end_turn")
    tab.play(key=mage, move="release", name="Ward")
    tab.write(marches, "rules.options.significant", "three-quarters")
    tab.write(marches, "table.notes", "")
    tab.time += 60
    tab.write(marches, "table.notes", "The guide is false.")
    tab.backup()
    tab.app.store.flush()
    tab.shared.writes_left = writes
    with suppress(PowerCut):
        tab.play(
            key=vael,
            move="suffer",
            condition="grazed",
            who=[tab.named(name).id for name in ("Teodric Vane", "Ghoul")],
        )
    tab.shared.writes_left = None
    return tab


def plain_fudge_files():
    """A campaign of the GM's own, and a character who has fought and marched in it."""
    tab = Tab()
    tab.create_campaign(game="fudge", name="Stonebridge")
    campaign = tab.app.navigation.key
    for path, text in (("ladder.good", "Able"), ("options.fatigue", "vigour"), ("options.power", "will")):
        tab.write(campaign, f"rules.{path}", text)
    tab.add_npc(line="Ruffian x2")
    tab.save_foe(character=key_of(tab.named("Ruffian")))
    tab.create(rules=campaign, name="Aldo", edit="suggest", concept=starter.content("fudge-concepts")[0])
    aldo, first, second = (tab.named(name).id for name in ("Aldo", "Ruffian", "Ruffian 2"))
    tab.play(key=campaign, move="timed", who=[aldo], cost=1, every=180, minutes=360, cause="Marching")
    tab.play(key=campaign, move="award", who=[aldo], experience=14)
    tab.play(key=campaign, move="raise_trait", who=[aldo], trait="power:glamour")
    tab.play(key=campaign, move="mark_wound", who=[aldo], level="hurt")
    tab.play(key=campaign, move="strike", who=[aldo], target=first, joining=[second], rolls={aldo: 4})
    return {
        "fudge-character.json": tab.file_of(tab.named("Aldo")),
        "fudge-campaign.json": tab.file_of(campaign),
        "fudge-backup.json": tab.backup(),
    }


def make():
    if header.VERSION <= LAST_FROZEN:
        raise SystemExit(f"The fixtures of version {header.VERSION} are frozen. Raise VERSION first.")
    folder = FIXTURES / f"v{header.VERSION}"
    cut = next(tab for tab in map(played_on, count()) if JOURNAL in tab.shared.texts)
    rescue = {"format": "second-wind-storage", "version": 1, "records": cut.shared.texts}
    texts = {
        "storage.json": json.dumps(rescue, indent=1),
        "tab.json": json.dumps(cut.session.texts, indent=1),
        "defaults.json": json.dumps(defaults(), indent=1),
    }
    tab = cut.beside()
    lady = tab.named(NAMES["deryni-character"])
    tab.copy_json(key=key_of(lady))
    texts |= {"copied.json": tab.device.given[-1], "backup.json": tab.backup()}
    texts |= {f"{file}.json": tab.file_of(tab.named(name)) for file, name in NAMES.items()}
    texts["link.txt"] = links.link(lady, tab.device.site_url).url + "\n"
    texts |= {f"long-campaign-{name}": text for name, text in long_campaign.texts().items()}
    texts |= plain_fudge_files()
    folder.mkdir(exist_ok=True)
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8")


if __name__ == "__main__":
    make()
