"""A browser in the middle of two campaigns, and the way to every screen and dialog in it."""

import json
from dataclasses import dataclass
from functools import cache

from secondwind.app.chronicle_reading import KEPT_WHOLE
from secondwind.app.navigation import address_of
from secondwind.files import starter
from secondwind.files.records import key_of
from tests.browser.shared_table_scenes import shared_tables
from tests.browser.user import User
from tests.support import Tab


def storage_script(tab):
    """A script that gives a fresh profile this tab's records, once."""
    records = {f"second-wind:{key}": text for key, text in tab.shared.texts.items() if key != "place"}
    return f"""if (location.protocol != "about:" && !localStorage.seeded) {{
        for (const [key, text] of Object.entries({json.dumps(records)})) localStorage.setItem(key, text);
        localStorage.seeded = 1;
    }}"""


@cache
def mid_campaign(suffix=""):
    """The tab, and its addresses by short name, with a player's `backup`. `suffix` is added to every name.

    Tests share the tab, so only read it.
    """
    tab, keys = Tab(), {}
    for name in ("knight", "adept", "page", "spy", "fighter", "mage"):
        keys[name] = tab.example(name)
    tab.create_campaign(game="deryni", name="The Marcher Lords" + suffix)
    keys["deryni"] = tab.app.navigation.key
    party = [keys[name] for name in ("knight", "adept", "page", "spy")]
    for key in party:
        tab.seat(character=key)
    tab.adopt_rules(keys=party, rules=keys["deryni"])
    tab.add_npc(name="Guide" + suffix, stamina="Great")
    tab.add_npc(name="Bandit" + suffix)
    for _ in range(4):
        tab.duplicate(key=key_of(tab.named("Bandit" + suffix)))
    bandit = max(each.title for each in tab.app.library.seated(tab.here) if each.title.startswith("Bandit"))
    tab.save_group(name="Riders" + suffix)
    tab.save_foe(character=key_of(tab.named("Guide" + suffix)))
    tab.save_encounter(name="Ambush at the ford" + suffix, line="Brigand x3\nArcher, Bow Great")
    tab.play(move="spend", cost=3, cause="Fording a river")
    tab.play(move="sleep")
    tab.play(move="timed", cost=1, every=180, minutes=540, cause="March")
    tab.play(key=keys["adept"], move="spend", cost=3, kind="magic", cause="Setting wards")
    tab.play(key=keys["knight"], move="add_modifier", name="Wound", value=-1)
    tab.give_verdict(character=keys["knight"], papers=["background", "sheet"], status="approved")
    tab.give_verdict(
        character=keys["page"], papers=["sheet"], status="changes-requested", words="Too nimble."
    )
    tab.edit(key=keys["page"], edit="set_attribute", attribute="agility", level="Good", label="")
    _some_growth(tab, keys["spy"])
    for name, roll in (
        ("spy", "stealth"),
        ("spy", "attribute:perception"),
        ("spy", "swimming"),
        ("fighter", "attribute:agility"),
    ):
        tab.pin_roll(key=keys[name], roll=roll, name=roll, pinned=True)
    tab.create_campaign(game="vers", name="Ashes of Vael" + suffix)
    keys["vers"] = tab.app.navigation.key
    for name in ("fighter", "mage"):
        tab.seat(character=keys[name])
    tab.write(keys["vers"], "rules.options.rounding", "up")
    tab.adopt_rules(keys=[keys["mage"]], rules=keys["vers"])
    tab.add_npc(name="Ghoul" + suffix, stamina=3, resolve=1)
    tab.play(
        key=keys["mage"],
        move="act",
        ability={"name": "Ward", "pool": "energy", "size": "complex", "sustained": True},
    )
    tab.play(move="end_turn")
    tab.play(key=keys["mage"], move="suffer", condition="flustered")
    tab.play(key=keys["mage"], move="act", ability={"pool": "energy", "size": "complex"})
    tab.play(key=keys["mage"], move="act", ability={"pool": "fatigue"})
    for _ in range(KEPT_WHOLE):
        tab.end_session()
    keys |= _an_ambush(tab, suffix) | _a_vers_conflict(tab, suffix) | _a_fudge_game(tab, suffix)
    shared = shared_tables(tab, suffix)
    # Far ahead, so that whatever the browser's date, these have not expired.
    tab.time = 4_000_000_000
    tab.add_npc(key=keys["deryni"], name="Ferryman" + suffix)
    tab.delete(key=key_of(tab.named("Ferryman" + suffix)))
    tab.write(keys["page"], "kit.notes", "Owes the miller two shillings, and has lost his cap.")
    tab.write(keys["page"], "kit.notes", "Owes the miller.")
    tab.remind_later()
    for key in keys.values():
        if suffix and key.startswith("character:"):
            tab.set_field(key=key, path=["name"], label="Name", value=tab.app.item(key).title + suffix)
    addresses = {name: address_of(key) for name, key in keys.items()}
    backup = _from_a_phone(tab, keys["page"])
    tab.app.undos.clear()
    tab.app.redos.clear()
    return tab, addresses | shared | {"backup": backup, "bandit": bandit}


def _a_vers_conflict(tab, suffix):
    """A table in mid-conflict, a hurt player alone, and one who tracks only the pools."""
    keys, concepts = {}, {each["name"]: each["build"] for each in starter.content("vers-concepts")}
    tab.create_campaign(game="vers", name="The Salt Road" + suffix)
    keys["conflict"] = road = tab.app.navigation.key
    for name, concept, rules in (
        ("Maud", "Sellsword", road),
        ("Ilse", "Arcanist", road),
        ("Corin", "Charmer", "vers"),
    ):
        tab.create(rules=rules, name=name, edit="suggest", concept=concepts[concept])
        keys[name] = tab.app.navigation.key
    tab.play(move="suffer", condition="wounded")
    tab.play(move="award", experience=9)
    tab.play(move="raise_trait", trait="skill:parry")
    tab.create(rules="vers", name="Tam", edit="pools_only", stamina=3, resolve=3)
    keys["Tam"] = tab.app.navigation.key
    tab.go(address=address_of(road))
    for name in ("Thug", "Soldier", "Ogre"):
        tab.add_npc(line=name)
    maud, ilse, thug, soldier, ogre = (
        tab.named(each).id for each in ("Maud", "Ilse", "Thug", "Soldier", "Ogre")
    )
    tab.play(move="strike", who=[ogre], target=ilse, total=18)
    tab.play(move="change_roll", who=[ilse], way="reroll", roll=17)
    tab.play(move="strike", who=[maud], target=soldier, total=5)
    tab.play(move="change_roll", who=[maud], way="trip", roll=18)
    for each in (thug, ogre):
        tab.play(move="suffer", who=[each], condition="disabled")
    tab.play(move="roll_discipline", who=[thug], total=18)
    return keys


def _a_fudge_game(tab, suffix):
    """A Five-Point party in its second round, and someone alone in a fight who was built by levels."""
    tab.create(
        rules="fudge-modern", name="Ines", edit="suggest", concept=starter.content("fudge-modern-concepts")[0]
    )
    keys = {"Ines": tab.app.navigation.key}
    tab.play(move="start_combat")
    tab.play(move="fight_alone", weapon="bare-hands", level="Good", offence=2, roll=-1, their_roll=1)
    tab.create_campaign(game="fudge", name="Stonebridge" + suffix)
    keys["stonebridge"] = table = tab.app.navigation.key
    for name, concept in zip(("Aldo", "Wren"), starter.content("fudge-concepts"), strict=False):
        tab.create(rules=table, name=name, edit="suggest", concept=concept)
        keys[name] = tab.app.navigation.key
    tab.remove(key=keys["Aldo"], path=["build", "purchases", "0", "picks", "1"], label="")
    tab.add_npc(key=table, line="Ruffian x2\nGiant")
    aldo, wren, first, second, giant = (
        tab.named(e).id for e in ("Aldo", "Wren", "Ruffian", "Ruffian 2", "Giant")
    )
    tab.go(address=address_of(table))
    tab.play(move="start_combat", who=[aldo, wren, first, second, giant])
    tab.play(move="strike", who=[aldo], target=first, joining=[second], rolls={aldo: 0})
    tab.play(move="strike", who=[giant], target=wren, rolls={giant: 2, wren: -1})
    tab.play(move="end_round", number=1)
    tab.play(move="mark_wound", who=[wren], level="scratch")
    return keys | _a_fudge_march(tab, suffix)


def _a_fudge_march(tab, suffix):
    """With fatigue switched on, and a Power pool."""
    tab.create_campaign(game="fudge", name="The High Pass" + suffix)
    keys = {"march": tab.app.navigation.key}
    for option, attribute in (("fatigue", "vigour"), ("power", "will")):
        tab.write(keys["march"], f"rules.options.{option}", attribute)
    for name, concept in zip(("Orla", "Piers"), starter.content("fudge-concepts")[2:], strict=False):
        tab.create(rules=keys["march"], name=name, edit="suggest", concept=concept)
        keys[name] = tab.app.navigation.key
    tab.go(address=address_of(keys["march"]))
    tab.play(move="timed", cost=1, every=180, minutes=540, cause="March")
    return keys


def _some_growth(tab, key):
    """Gains of each kind, points for some more, and birthdays up to one that takes a level."""
    tab.play(key=key, move="award", experience=9)
    for trait in ("skill:riding", "skill:riding", "attribute:stamina"):
        tab.play(key=key, move="raise_trait", trait=trait)
    tab.play(key=key, move="raise_trait", trait="gift:patron", free=True)
    while not tab.app.item(key).growth_reminders():
        tab.play(key=key, move="birthday")


def _an_ambush(tab, suffix):
    """Ten fighters in the second round, with tests due and some down."""
    tab.create_campaign(game="deryni", name="The Ford" + suffix)
    keys = {"fight": tab.app.navigation.key}
    for example, name in (("knight", "Knight"), ("adept", "Adept"), ("spy", "Priest"), ("page", "Page")):
        keys[name] = tab.example(example)
        tab.write(keys[name], "name", name)
        for _ in range(5 * (name == "Adept")):
            tab.play(move="spend", cost=6, kind="magic", cause="Healing the sick")
            tab.play(move="pass_days", days=6)
        tab.adopt_rules(keys=[keys[name]], rules=keys["fight"])
        tab.seat(key=keys["fight"], character=keys[name])
    tab.go(address=address_of(keys["fight"]))
    tab.play(move="change_fudge_points", by=3)
    _last_week(tab, suffix)
    tab.begin_scene(title="Ambush at the ford" + suffix)
    tab.add_npc(line="Outlaw x6, Spear Fair, leather")
    ids = [each.id for each in tab.app.library.seated(tab.here)]
    adept, knight, page, priest, *outlaws = ids
    for number, id in enumerate(outlaws if suffix else ()):
        tab.write(f"character:{id}", "name", f"Outlaw {number}{suffix}")
    tab.play(move="start_combat", who=ids)
    tab.play(move="strike", who=[knight], target=outlaws[1], roll=1, their_roll=1)
    tab.play(move="roll_test", who=[outlaws[1]], test="death", roll=0)
    tab.play(move="strike", who=[outlaws[2]], target=page, roll=1, their_roll=0, verdict="hurt")
    tab.play(move="buy_test", who=[page], test="death")
    tab.play(move="use_power", who=[adept], power="compulsion", roll=1)
    tab.play(move="end_round", number=1)
    tab.play(move="strike", who=[outlaws[0]], target=priest, defence="-", roll=1)
    tab.play(move="mark_wound", who=[page], level="scratch")
    return keys


def _last_week(tab, suffix):
    knight, priest = (tab.named(name).id for name in ("Knight", "Priest"))
    tab.play(move="timed", cost=1, every=180, minutes=240, cause="March")
    tab.add_line(text="The ferryman will not cross after dark, and will not say why." + suffix)
    tab.add_line(text="He is in the bishop's pay." + suffix, private=True)
    tab.add_npc(line="Wolf")
    wolf = tab.named("Wolf").id
    tab.play(move="start_combat", who=[knight, priest, wolf])
    tab.play(move="strike", who=[wolf], target=priest, roll=0, their_roll=0, verdict="scratch")
    tab.play(move="strike", who=[knight], target=wolf, roll=2, their_roll=-2, verdict="mortal")
    tab.play(move="end_combat", who=[knight, priest, wolf], cost=1)
    tab.put_away(who=[wolf])
    tab.play(move="pass_days", days=1)
    recap = "They rode out with the bishop's letter, and a wolf found their camp. Nobody trusts the ferryman."
    tab.end_session(experience=3, title="The road north" + suffix, recap=recap + suffix, deleting=[wolf])
    tab.go(address=address_of(tab.app.navigation.key))


def _from_a_phone(gm, key):
    phone = Tab()
    phone.receive(gm.file_of(key))
    phone.write(key, "kit.notes", "Owes the miller. Saw the bishop's clerk by the mill at dusk.")
    phone.write(key, "build.age", 14)
    phone.play(move="sleep")
    return phone.backup()


@dataclass(frozen=True)
class Scene:
    address: str
    # What to do there: the name of a button to press, a choice's label, or a field's label and its text.
    steps: tuple[str | tuple[str, ...], ...] = ()
    # The name of a region that appears only once the typing has paused.
    awaits: str = ""
    # The steps are for a laptop. A phone shows only the address.
    wide: bool = False

    def visit(self, page, addresses):
        if page.get_by_role("dialog").count():
            page.keyboard.press("Escape")
        address = self.address.format(**addresses)
        page.evaluate(
            """(address) => new Promise((done) => {
                if (location.hash == address) return done();
                addEventListener("hashchange", done, { once: true });
                location.hash = address;
            }).then(() => scrollTo(0, 0))""",
            address,
        )
        view = User(page).view
        for step in () if self.wide and page.viewport_size["width"] < 900 else self.steps:
            if isinstance(step, str):
                # A laptop shows the budgets whole, and has no button for them.
                button = view.get_by_role(
                    "button", name=step.format(**addresses), exact=self.wide, include_hidden=True
                )
                button.first.dispatch_event("click")
            elif len(step) == 1:
                view.get_by_role("radio", name=step[0], exact=True).check()
            else:
                field = view.get_by_label(step[0], exact=True)
                field.fill(step[1].format(**addresses))
                field.blur()
        if self.awaits:
            view.get_by_role("region", name=self.awaits).scroll_into_view_if_needed()


SCENES = {
    "roster": Scene("#/"),
    "new": Scene("#/", ("New character",)),
    "new-campaign": Scene("#/", ("New campaign",)),
    "manage": Scene("#/", ("More for Brother Osric",)),
    "save-page": Scene("#/", ("Save an offline copy",)),
    "import": Scene("#/import"),
    "data": Scene("#/data"),
    "deleted": Scene("#/deleted"),
    "empty-deleted": Scene("#/deleted", ("Empty Recently deleted",)),
    "about": Scene("#/about"),
    "shortcuts": Scene("#/about", ("Keyboard shortcuts",)),
    "trouble": Scene("#/c/nobody"),
    "tracker": Scene("{adept}/play"),
    "tracker-human": Scene("{knight}/play"),
    "tracker-exhausted": Scene("{page}/play"),
    "tracker-fighting": Scene("{Knight}/play"),
    "tracker-pinned": Scene("{spy}/play"),
    "why": Scene("{adept}/play", ("Why?",)),
    "spend": Scene("{adept}/play", ("Spend more…",)),
    "rest": Scene("{adept}/play", ("Rest…",)),
    "time": Scene("{adept}/play", ("Pass time…",)),
    "recover": Scene("{adept}/play", ("Recover…",)),
    "roll": Scene("{knight}/play", ("Sword",)),
    "any-skill": Scene("{knight}/play", ("Another skill…",)),
    "stay-awake": Scene("{page}/play", ("Stay awake…",)),
    "modifier": Scene("{knight}/play", ("Change Wound",)),
    "notes": Scene("{fight}/long-term", ("All 5 notes…",)),
    "effect": Scene("{knight}/play", ("Give an effect…",)),
    **{
        step: Scene("{spy}/build/" + step)
        for step in ("background", "blood", "skills", "gifts", "attributes", "review")
    },
    "budgets": Scene("{spy}/build/skills", ("Character Points",)),
    "buy": Scene("{spy}/build/skills", ("Spend points",)),
    "change-purchase": Scene("{spy}/build/skills", ("2 points, fewer but better",)),
    "skill": Scene("{spy}/build/skills", ("Forgery",)),
    "trait": Scene("{spy}/build/gifts", ("Add a Gift",)),
    "growth": Scene("{spy}/growth"),
    "gain": Scene("{spy}/growth", ("The GM grants…",)),
    "award": Scene("{spy}/growth", ("Award or correct",)),
    "owed": Scene("{spy}/growth", ("Pay it…",)),
    "sheet": Scene("{adept}/sheet"),
    "coat": Scene("{adept}/sheet", ("Coat of arms…",)),
    "vers-emblem": Scene("{mage}/sheet", ("Emblem…",)),
    "share": Scene("{adept}/share"),
    "link": Scene("{adept}/share", ("Link and QR code",)),
    "rules": Scene("{adept}/rules"),
    "adopt": Scene("{fighter}/play", ("See the new rules",)),
    "table": Scene("{deryni}/table"),
    "timed": Scene("{deryni}/table", ("March…",)),
    "npc": Scene("{deryni}/table", ("New NPC",)),
    "npc-line": Scene(
        "{deryni}/table",
        ("New NPC", ("Name, or a whole line", "Bandit x3, Sword Fair, leather, sneaky\nWolf x2")),
    ),
    "encounter": Scene("{deryni}/table", ("Change Ambush",)),
    "band-member": Scene("{deryni}/table", ("{bandit}",)),
    "npc-member": Scene("{deryni}/table", ("More for Guide",)),
    "member": Scene("{deryni}/table", ("More for Lady",)),
    "groups": Scene("{deryni}/table", ("Groups…",)),
    "seat": Scene("{deryni}/table", ("Add a character",)),
    "night": Scene("{deryni}/table", ("Rest…", "Until…")),
    "ritual": Scene("{deryni}/table", ("Spend…", "Share the cost")),
    "power": Scene("{Adept}/play", ("Use Truth-Reading",)),
    "fight": Scene("{fight}/table"),
    "attack": Scene("{fight}/table", ("Attack with Knight",)),
    "order": Scene("{fight}/table", ("Order…",)),
    "tracker-wounded": Scene("{Priest}/play"),
    "wounds": Scene("{Page}/play", ("Wounds:",)),
    "treat": Scene("{Page}/play", ("Wounds:", "Treat Hurt")),
    "arms": Scene("{knight}/play", ("Weapons…",)),
    "sheet-wounded": Scene("{Page}/sheet"),
    # The search keeps it short, as each of its buttons gets a double tap.
    "best": Scene("{fight}/best", (("Find any skill", "sw"),)),
    "roll-together": Scene("{deryni}/best", ("Roll Power",)),
    "chronicle": Scene("{fight}/chronicle"),
    "line": Scene("{fight}/chronicle", ("Change the line",)),
    "scene": Scene("{fight}/table", ("New scene…",)),
    "chapter": Scene("{fight}/chronicle", ("Change the title",)),
    "end-session": Scene("{fight}/table", ("End the session",)),
    "fold": Scene("{vers}/chronicle", ("Fold the old",)),
    "long-term": Scene("{deryni}/long-term"),
    "approvals": Scene("{deryni}/approvals"),
    "request": Scene("{deryni}/approvals", ("Ask for changes",)),
    "campaign-rules": Scene("{deryni}/rules"),
    "content": Scene("{deryni}/content"),
    "entry": Scene("{deryni}/content/gifts", ("Edit Blocker",)),
    "content-scores": Scene("{deryni}/content/scores"),
    "prices": Scene("{deryni}/content/prices"),
    "weapons": Scene("{deryni}/content/weapons"),
    "weapon": Scene("{deryni}/content/weapons", ("Edit Club",)),
    "power-entry": Scene("{deryni}/content/scores", ("Edit Setting wards",)),
    "wound-table": Scene("{deryni}/content/wounds"),
    "wound-row": Scene("{deryni}/content/wounds", ("Edit Hurt",)),
    "pasted-wounds": Scene(
        "{deryni}/content/wounds",
        ("Paste a table", ("The list", "Hurt (damage 2, penalty -1, 5 days)\nMaimed (damage 5)")),
        awaits="Preview",
    ),
    "paste": Scene("{deryni}/content", ("Paste a list",)),
    "pasted": Scene(
        "{deryni}/content",
        (
            "Paste a list",
            ("The list", "Fenland: Punting, Eeling\nThese are for the marsh folk, and nobody else."),
        ),
        awaits="Preview",
    ),
    "new-vers": Scene("#/", ("New character", ("VERS",))),
    "vers-pools-only": Scene("{Tam}/play"),
    "vers-conflict": Scene("{conflict}/table"),
    "vers-attack": Scene("{Maud}/play", ("Attack…",)),
    "vers-attack-alone": Scene("{Corin}/play", ("Attack…",)),
    "vers-defend": Scene("{Corin}/play", ("Defend…",)),
    "vers-discipline": Scene("{conflict}/table", ("Discipline",)),
    "vers-momentum": Scene("{Corin}/play", ("Momentum 6",)),
    "vers-recovery": Scene("{conflict}/table", ("Recover…",)),
    "vers-arms": Scene("{Corin}/play", ("Weapons and armour…",)),
    "vers-attributes": Scene("{Corin}/build/attributes"),
    "vers-skills": Scene("{Corin}/build/skills"),
    "vers-gear": Scene("{Corin}/build/gear"),
    "vers-growth": Scene("{Corin}/growth"),
    "vers-gain-ability": Scene("{Corin}/growth", ("A new ability…",)),
    "vers-gain-advantage": Scene("{Corin}/growth", ("A new advantage…",)),
    "vers-tracker": Scene("{mage}/play"),
    "vers-stuck": Scene("{mage}/play", ("Complex 3 Energy",)),
    "vers-action": Scene("{mage}/play", ("Other…",)),
    "vers-roll-3d6": Scene("{mage}/play", ("Roll Spellcraft",)),
    "vers-group-roll": Scene("{vers}/table", ("Roll…",)),
    "vers-correct": Scene("{mage}/play", ("Correct the points",)),
    "vers-why": Scene("{mage}/play", ("Why?",)),
    "vers-character": Scene("{Corin}/build/character"),
    "vers-abilities": Scene("{Corin}/build/abilities"),
    "vers-sheet": Scene("{Ilse}/sheet"),
    "vers-rules": Scene("{mage}/rules"),
    "vers-table": Scene("{vers}/table"),
    "vers-npc": Scene("{vers}/table", ("New NPC",)),
    "vers-member": Scene("{vers}/table", ("More for Teodric",)),
    "invite": Scene("{deryni}/players"),
    "carrier": Scene("{deryni}/players", ("Use my own relay…",)),
    "players": Scene("{hosted}/players"),
    "shared-table": Scene("{hosted}/table"),
    "invitation": Scene("{hosted}/players", ("Show the invitation…",)),
    "admit": Scene("{hosted}/players", ("Admit…",)),
    "hand-over": Scene("{hosted}/players", ("Hand a character to",)),
    "remove-device": Scene("{hosted}/players", ("Remove the device of",)),
    "moves": Scene("{hosted}/players", ("See them",)),
    "opened-post": Scene("{letter}"),
    "join": Scene("{invitation}"),
    "joined": Scene("{joined}/players"),
    "joined-tracker": Scene("{guest}/play"),
    "joined-fight": Scene("{fighting_guest}/play"),
    "my-attack": Scene("{fighting_guest}/play", ("Attack…",)),
    "treat-companion": Scene("{fighting_guest}/play", ("Treat…",)),
    "restore": Scene("{fighting_guest}/play", ("Restore…",)),
    "oppose": Scene("{fighting_guest}/play", ("Oppose…",)),
    "attacked": Scene("{attacked_guest}/play"),
    "answer": Scene("{attacked_guest}/play", ("Own dice…",)),
    "notes-with-gm": Scene("{attacked_guest}/play", ("Read it",)),
    "called": Scene("{called_guest}/play"),
    "waiting": Scene("{waiting}/table"),
    "notes-with-players": Scene("{waiting}/table", ("Read it",)),
    "alias": Scene("{hosted}/table", ("More for Poacher", "Go by an alias…")),
    "call": Scene("{hosted}/best", ("Roll Perception",)),
    "waiting-vers": Scene("{hosted_vers}/table"),
    "call-vers": Scene("{hosted_vers}/best", ("Roll Logic",)),
    "post": Scene("{guest}/play", ("Send to the GM…",)),
    "declined": Scene("{guest}/play", ("See why",)),
    "leave": Scene("{joined}/players", ("Leave the table…",)),
    "scan": Scene("#/import", ("Scan a code…",)),
    "fudge-tracker": Scene("{Wren}/play"),
    "fudge-wounds": Scene("{Wren}/play", ("Wounds: ",)),
    "heal": Scene("{Wren}/play", ("Wounds: ", "Roll to heal…")),
    "fudge-table": Scene("{stonebridge}/table"),
    "fudge-attack": Scene("{stonebridge}/table", ("Attack…",)),
    "fight-alone": Scene("{Ines}/play", ("Attack…",)),
    "fudge-slots": Scene("{Aldo}/build/skills"),
    "add-skill": Scene("{Ines}/build/skills", ("Add a skill…",)),
    "fudge-ladder": Scene("{stonebridge}/content/ladder"),
    "fudge-march": Scene("{march}/table"),
    "fudge-my-attack": Scene("{fudge_guest}/play", ("Attack…",)),
    "heal-companion": Scene("{fudge_guest}/play", ("Heal…",)),
    # Last, as they change what is stored.
    "news": Scene("{knight}/play", ("Spend 1 Stamina", "Spend 1 Stamina", "Undo")),
    "result": Scene("{knight}/play", ("Another skill…", "Roll Riding")),
    "vers-change-roll": Scene("{Corin}/play", ("Attack…", "3 ", "Stunt…")),
    "vers-result": Scene("{mage}/play", ("Spark", "Roll and pay")),
    "who-passed": Scene("{deryni}/best", ("Roll Power", "Roll openly")),
    "end-combat": Scene("{deryni}/table", ("Start a fight", "End the fight…")),
    "vers-beside": Scene("{vers}/table", ("Teodric Vane",), wide=True),
    "first-steps": Scene("#/", ("New campaign", ("Campaign name", "Gwynedd"), "Make the campaign")),
    "example": Scene("#/", ("New campaign", "The Drowned Bell")),
    "beside": Scene("{fight}/table", ("Priest",), wide=True),
    # These two follow on, as an import waits until it is answered.
    "merging": Scene("#/import", (("A file's text, or a link", "{backup}"), "Import the text")),
    "replace": Scene("#/import", ("Replace everything",)),
}
