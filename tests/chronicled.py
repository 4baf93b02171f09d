"""A GM's tab with the second evening's party seated, and its chronicle as text."""

from dataclasses import replace

from secondwind.app.chronicle_reading import ChapterFilter, ChronicleReader
from secondwind.app.navigation import address_of
from secondwind.files.records import key_of
from tests.games.deryni.fighters import KNIGHT, PRIEST, fighter
from tests.support import Tab

ADEPT = fighter("adept", power="Good", stamina="Mediocre", skills={"Compulsion": "Good"})
PAGE = fighter("page", age=13, stamina="Poor", skills={"Riding": "Fair"})


def at_the_table(party=(KNIGHT, PRIEST, ADEPT, PAGE), tab=None, **options):
    tab = tab or Tab()
    tab.create_campaign(game=party[0].game, name="The Marches")
    for name, value in options.items():
        tab.write(key_of(tab.here), f"rules.options.{name}", value)
    for each in party:
        tab.save("", [replace(each, rules=tab.here.rules)])
        tab.seat(character=key_of(each))
    tab.go(address=address_of(key_of(tab.here), "table"))
    return tab


def the_fight(tab):
    """The second evening's, to its end."""
    tab.add_npc(line="Bandit x3, Sword Fair, leather")
    one, two, three = (tab.named(name).id for name in ("Bandit", "Bandit 2", "Bandit 3"))
    everyone = [each.id for each in tab.app.library.seated(tab.here)]
    tab.play(move="start_combat", who=everyone)
    tab.play(move="strike", who=["knight"], target=two, roll=1, their_roll=1)
    tab.play(move="roll_test", who=[two], test="death", roll=0)
    tab.play(move="strike", who=[three], target="knight", roll=2, their_roll=-1)
    tab.play(move="end_round", number=1)
    tab.play(move="strike", who=[one], target="priest", defence="-", roll=-1)
    tab.play(move="buy_test", who=["priest"], test="death")
    tab.play(move="spend", who=["adept"], cost=3, kind="magic", cause="Compulsion")
    tab.play(move="end_combat", who=everyone, cost=1)
    tab.put_away(who=[one, two, three])


def reading(tab, **choice):
    tab.app.store.sync()
    return ChronicleReader(tab.app, tab.named("The Marches"), ChapterFilter(**{"chapters": "all", **choice}))


def told(tab, **choice):
    return [each for chapter in reading(tab, **choice).chapters() for each in chapter.passages]


def headlines(tab, **choice):
    return [each.headline for each in told(tab, **choice)]


def markdown(tab, **choice):
    choice = {"chapters": "all", "in_detail": True, **choice}
    tab.copy_chronicle(
        key=key_of(tab.named("The Marches")), choice=choice, with_secrets=not choice.get("for_players")
    )
    return tab.device.given[-1]
