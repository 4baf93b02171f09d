"""What is the GM's own stays out of the files that she gives her players."""

from secondwind.core.parts import history_key
from secondwind.files import documents
from secondwind.files.records import key_of
from tests.support import Tab


def test_the_gms_numbers_for_a_blow_are_not_in_the_attackers_file():
    gm = Tab()
    knight = gm.example("knight")
    gm.create_campaign(game="deryni", name="The Ford")
    table = key_of(gm.here)
    gm.seat(key=table, character=knight)
    gm.add_npc(key=table, line="Bandit, Sword Fair")
    attacker, bandit = gm.named("Sir Aldric Thorne").id, gm.named("Bandit").id
    gm.play(key=table, move="start_combat", who=[attacker, bandit])
    gm.play(key=table, move="strike", who=[attacker], target=bandit, verdict="miss", to_defence=3)
    before, file = gm.everything, gm.file_of(knight)
    assert before[knight].play.combat.aim.to_defence == 3
    assert documents.read(file).items[0].play.combat.aim.to_defence == 0

    gm.receive(file)
    assert not gm.app.pending_import.opened_files, "there is nothing to ask about"
    assert gm.everything[knight].play == before[knight].play

    gm.duplicate(key=knight)
    gm.unseat(character=knight)
    for unseated in (knight, gm.named("Sir Aldric Thorne 2")):
        assert documents.read(gm.file_of(unseated)).items[0].play.combat.aim.to_defence == 0


def test_the_players_file_does_not_name_an_entry_that_the_gm_has_taken_out_again():
    gm = Tab()
    gm.create_campaign(game="deryni", name="The Ford")
    for name in ("Falconer", "Werewolf"):
        gm.add(path=["rules", "gifts"], label="", value={"name": name})
    gm.undo()
    file = gm.file_of(gm.here)
    assert history_key("rules", "gifts/falconer") in documents.read(file).items[0].history
    assert "werewolf" not in file.lower()
