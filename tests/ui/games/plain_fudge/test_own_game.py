"""A GM's own game shows her words, and only what she has switched on."""

import json
import re
from functools import cache

import pytest

from secondwind.app.navigation import address_of
from secondwind.files import starter
from secondwind.files.records import key_of
from secondwind.files.stat_block import stat_block
from secondwind.fudge.ladder import Level
from secondwind.games.plain_fudge.rules import PlainRules
from secondwind.ui.render import draw
from tests.party import Party
from tests.support import Tab, example
from tests.ui.controls import Controls
from tests.ui.user import User

WORDS = ("Awful", "Weak", "Meh", "Okay", "Handy", "Ace", "Peerless", "Mythic")
DERYNIS = r"(?i)deryni|blood|character.?point|death.?test|ritual|\bCP\b"
USUAL_LADDER = rf"\b({'|'.join(map(str, Level))})\b"
FATIGUES = r"(?i)fatigue|stamina|\btired|weary|exhaust|long-term|\bmarch|\bsleep\b|power pool"


def own_game(preset="fudge", **options):
    """The GM's tab, her campaign's key, and those of its two characters."""
    tab = Tab()
    tab.create_campaign(game=preset, name="Mine")
    key, keys = tab.app.navigation.key, []
    for level, word in zip(Level, WORDS, strict=True):
        tab.write(key, f"rules.ladder.{level.name.lower()}", word)
    for option, value in options.items():
        tab.write(key, f"rules.options.{option}", value)
    for name, concept in zip(("Aldo", "Wren"), starter.content(f"{preset}-concepts"), strict=False):
        tab.create(rules=key, name=name, edit="suggest", concept=concept)
        keys.append(tab.app.navigation.key)
    tab.go(address=address_of(key))
    return tab, key, keys


def everything_shown(tab, *keys):
    """By address and dialog, the words on whatever links and buttons lead to from those items."""
    homes = tuple(map(address_of, keys))
    shown, waiting = {}, list(homes)

    def read(html):
        screen = Controls(html)
        named = (
            each.get(key) or "" for each in screen.controls for key in ("aria-label", "placeholder", "title")
        )
        shown[address, tab.app.navigation.dialog] = " ".join([re.sub("<[^>]*>", " ", html), *named])
        return screen

    def open_dialogs(screen):
        for name, values, *_ in (
            json.loads(each["data-do"]) for each in screen.controls if "data-do" in each
        ):
            if name == "show" and (address, values["dialog"]) not in shown:
                tab.show(**values)
                open_dialogs(read(draw(tab.app).dialog))
                tab.close()

    for address in waiting:
        tab.go(address=address)
        screen = read(draw(tab.app).page)
        open_dialogs(screen)
        links = dict.fromkeys(each.get("href", "") for each in screen.controls)
        waiting += [each for each in links if each.startswith(homes) and each not in waiting]
    assert not tab.device.errors
    return shown


@cache
def an_evening(preset, fatigue):
    """All that its screens, files and sheets say, before a fight, in it and after it."""
    attribute = starter.rules(preset).attributes[0].id
    tab, key, keys = own_game(preset, **dict.fromkeys(("fatigue", "power") * fatigue, attribute))
    tab.add_npc(line="Brute x2, Scale 1")
    aldo, wren, brute = (tab.named(each).id for each in ("Aldo", "Wren", "Brute"))
    tab.play(move="award", experience=9)
    tab.play(move="start_combat", who=[aldo, wren, brute])
    tab.play(move="strike", who=[brute], target=aldo, rolls={brute: 4, aldo: -3})
    tab.play(move="mark_wound", who=[aldo], level="hurt")
    said = {("fight", *where): text for where, text in everything_shown(tab, key).items()}
    tab.play(key=key, move="end_combat", who=[aldo, wren, brute])
    said |= everything_shown(tab, key, keys[0])
    said["sheet as text", ""] = stat_block(tab.named("Aldo"))
    return said, [tab.file_of(keys[0]), tab.file_of(key), tab.backup()]


def places_with(pattern, said, but=()):
    """Where it is said, unless the address has that ending."""
    found = {where: re.findall(pattern, text) for where, text in said.items() if not where[-2].endswith(but)}
    return {where: words for where, words in found.items() if words}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preset", "fatigue"), [("fudge", False), ("fudge-modern", True), ("fudge-bare", False)]
)
def test_no_word_of_derynis_and_none_of_the_usual_ladder(preset, fatigue):
    said, files = an_evening(preset, fatigue)
    assert len(said) > 50
    assert places_with(DERYNIS, said) == {}
    assert re.findall(DERYNIS, " ".join(files)) == []
    assert places_with(USUAL_LADDER, said) == {}


@pytest.mark.slow
def test_with_fatigue_off_only_its_switch_speaks_of_it():
    assert places_with(FATIGUES, an_evening("fudge", False)[0], but="/rules") == {}
    assert len(places_with(FATIGUES, an_evening("fudge-modern", True)[0], but="/rules")) > 10


def change(tab, key, option, value):
    tab.write(key, f"rules.options.{option}", value)
    tab.adopt_rules(keys=[key_of(each) for each in tab.app.library.seated(tab.app.item(key))], rules=key)


def test_fatigue_switched_off_and_on_again_loses_nothing():
    tab, key, _ = own_game(fatigue="vigour", power="will")
    tab.play(move="timed", cost=1, every=180, minutes=540, cause="March")
    tab.play(move="spend", cost=2, kind="magic")
    before = tab.named("Wren")
    assert (before.play.stamina_marked, before.play.power_marked, before.penalty) == (3, 2, -3)
    change(tab, key, "fatigue", "off")
    assert tab.named("Wren").penalty == 0
    assert tab.attempt("play", move="spend", cost=1).tone == "refused"
    tab.play(move="pass_days", days=2)
    other = Tab()
    other.receive(tab.backup())
    change(other, key, "fatigue", "vigour")
    after = other.named("Wren")
    assert (after.play.stamina_marked, after.play.power_marked, after.penalty) == (3, 2, -3)
    assert after.play.long_term == before.play.long_term != ()


def test_a_deleted_skill_and_attribute_say_whom_they_affect_and_stay_on_the_sheet():
    tab, key, keys = own_game()
    tab.add_npc(line="Poacher")
    before = tab.named("Wren")
    tab.go(address=address_of(key) + "/content/skills")
    User(tab).tap("Edit Archery")
    assert "A change affects Wren and Poacher." in User(tab).view.text
    for list_id, entry in (("skills", "archery"), ("attributes", "grace"), ("weapons", "bow")):
        tab.amend(amendment="remove_entry", list_id=list_id, entry=entry, label="")
    tab.adopt_rules(keys=keys, rules=key)
    after = tab.named("Wren")
    assert (after.build, after.grown.level("archery")) == (before.build, Level.GREAT)
    assert "Grace" in stat_block(after)


@pytest.mark.parametrize("setting", [title for title, _ in PlainRules.PRESETS.values()])
def test_a_campaign_from_a_preset(setting):
    user = User(Tab())
    user.tap("For the Game Master")
    user.type("Plain Fudge", "fudge")
    user.tap(setting)
    assert PlainRules.PRESETS[user.tab.here.rules.preset][0] == setting


def test_another_games_character_is_refused_with_the_reason():
    tab, key, keys = own_game()
    (phone := Tab()).example("knight")
    knight = phone.here
    reason = f"{knight.title} is a FUDGE Deryni character, and Mine plays Plain Fudge."
    tab.receive(phone.file_of(knight))
    assert reason in " ".join(tab.app.pending_import.unread)
    assert key_of(knight) not in tab.everything
    tab.save("", [knight])
    assert tab.attempt("seat", key=key, character=key_of(knight)).text == reason
    tab.create_campaign(game="vers", name="Vael")
    assert "plays VERS" in tab.attempt("seat", character=keys[0]).text


def test_a_phone_cannot_join_with_another_games_character():
    party, phone = Party("fudge"), Tab()
    phone.save("", [knight := example("knight")])
    phone.go(address=party.invitation)
    notice = phone.attempt("join", character=key_of(knight), live=False)
    assert (notice.tone, "Plain Fudge" in notice.text) == ("refused", True)
