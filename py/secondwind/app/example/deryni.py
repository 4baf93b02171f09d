"""The Drowned Bell: one session, and the start of the next."""

from secondwind.app.example.stage import Stage
from secondwind.core.campaign import GmTable
from secondwind.core.moment import Moment
from secondwind.core.text.formatting import HOUR

_TABLE = GmTable(
    moment=Moment(clock=11 * HOUR),
    notes="Captain Sallow yields once she is Very Hurt. The five who vanished are alive, in the tithe barn.",
)


def played(id: str) -> Stage:
    stage = Stage(id, "deryni", "The Drowned Bell", _TABLE)
    stage.prepare("The tithe barn", "Watchman x2\nRenegade adept")
    knight, adept, page = map(stage.player, ("knight.json", "adept.json", "page.json"))
    spy = stage.player("spy.json", approved=False)
    _the_road(stage, knight, adept, page, spy)
    _the_belfry(stage, knight, adept, page, spy)
    return stage


def _the_road(stage: Stage, knight: str, adept: str, page: str, spy: str) -> None:
    party = knight, adept, page, spy
    stage.write(
        "Ottermere Abbey has lain under its lake for forty years. This spring its bell began to ring, and "
        "whoever goes out to look does not come home. The bishop sends four people he can spare."
    )
    stage.play("timed", *party, cost=1, every=3 * HOUR, minutes=6 * HOUR, cause="March")
    stage.scene("The alder woods")
    stage.write("At dusk, in the alder woods, something takes an interest in Wat, who is lagging.")

    wolf = stage.foe("Lean wolf", "Wolf")
    stage.play("start_combat", *party, wolf)
    stage.play("strike", wolf, target=page, roll=-1, their_roll=2)
    stage.play("strike", knight, target=wolf, roll=1, their_roll=0)
    stage.play("end_combat", *party, wolf, minutes=5)
    stage.leave(wolf)

    stage.scene("The ferryman's loft")
    stage.write("The ferryman gives them his loft. He has heard no bell, he says, before anyone has asked.")
    stage.play("use_power", adept, power="truth-reading", difficulty="Fair", roll=1)
    stage.write(
        "Salt smugglers ring the bell to keep the village indoors. They hold the ferryman's daughter.",
        private=True,
    )
    stage.play("sleep_until", *party, hour="4:00")
    stage.end_session(
        "The road to Ottermere",
        "A long march, a hungry wolf and a poor liar. An hour before dawn the bell rang, and Wat's bed was "
        "empty.",
        experience=4,
        fudge_points=1,
    )
    stage.play("raise_trait", page, trait="skill:stealth")


def _the_belfry(stage: Stage, knight: str, adept: str, page: str, spy: str) -> None:
    stage.scene("The belfry")
    stage.write(
        "Wat is back, wet to the neck and very pleased. There is a causeway a foot under the water, and it "
        "runs straight to the belfry."
    )
    stage.play("spend", knight, adept, page, spy, cost=1, cause="Wading the causeway")
    stage.play("roll_check", knight, trait="skill:stealth", difficulty="Fair", roll=-1)
    stage.write("Mail is not quiet. A lantern opens overhead, on forty sacks of salt and three drawn blades.")

    captain = stage.foe("Captain Sallow", "Mercenary captain")
    tall, short = stage.foe("Long Hob", "Brigand"), stage.foe("Dunnock", "Cutthroat")
    stage.play("start_combat", knight, adept, page, spy, captain, tall, short)
    stage.play("reorder", order=[short, spy, knight, captain, adept, tall, page])
    stage.play("strike", short, target=spy, roll=-1, their_roll=1)
    stage.play("strike", spy, target=short, roll=2, their_roll=-1)
