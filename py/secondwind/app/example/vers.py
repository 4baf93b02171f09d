"""The Toll Bridge: an argument that has just become a fight."""

from secondwind.app.example.stage import Stage
from secondwind.core.campaign import GmTable

_TABLE = GmTable(
    notes="Reeve Crake calls off his men once he is Disheartened. His warrant ran out last winter.",
)


def played(id: str) -> Stage:
    stage = Stage(id, "vers", "The Toll Bridge", _TABLE)
    stage.prepare("The far bank", "Soldier x2\nHound")
    party = {"Maud Harrow": "Sellsword", "Ilse Tarn": "Arcanist", "Corin Lark": "Charmer"}
    maud, _, corin = (stage.suggested(*each) for each in party.items())
    stage.write(
        "Three travellers carry a fever cure to Stannow. The only bridge for forty miles has a new gate."
    )
    stage.end_session("The road to Stannow", "Nine days of rain, and one bridge to go.", experience=3)

    stage.scene("The toll bridge")
    stage.write("The toll, says the reeve, is whatever is in the box. Corin asks to see his warrant.")
    reeve = stage.foe("Reeve Crake", "Magistrate")
    stage.play("strike", corin, target=reeve, aim={"means": "ability:cutting-remark"}, total=9)
    stage.play("strike", reeve, target=corin, aim={"means": "morale"}, total=8)
    stage.play("end_turn")

    stage.write("Crake has no answer, and so he whistles.")
    sergeant, _ = stage.foe("Sergeant Pell", "Soldier"), stage.foe("Big Odo", "Thug")
    stage.play("strike", sergeant, target=maud, total=16)
    return stage
