"""Undo and Restore at a table to which others have come meanwhile."""

from secondwind.app.seating import table_at
from secondwind.files.records import key_of
from tests.support import Tab


def a_table(line):
    gm = Tab()
    gm.create_campaign(game="deryni")
    gm.add_npc(line=line)
    return gm, gm.app.navigation.key


def restore(tab):
    view = tab.view_of("#/deleted")
    tab.restore(entries=list([*view.whole, *view.partial][0].names))


def test_undoing_the_end_of_a_round_takes_back_whoever_has_joined_since():
    gm, key = a_table("Wolf x2")
    gm.delete(key=key_of(gm.named("Wolf 2")))
    gm.play(move="start_combat", who=[gm.named("Wolf").id])
    gm.play(move="end_round", number=1)
    table = gm.app.navigation.address
    gm.go(address="#/deleted")
    restore(gm)
    gm.go(address=table)
    for action, round in ((gm.undo, 1), (gm.redo, 2)):
        action()
        assert [each.round for each in table_at(gm.app, key)[0].characters] == [round] * 2


def test_an_npc_that_undo_seats_again_takes_a_free_name():
    gm, _ = a_table("Wolf x2")
    gm.unseat(character=key_of(gm.named("Wolf 2")))
    gm.beside().add_npc(line="Wolf")
    assert gm.undo() == "Undone: Removed Wolf 2 from the campaign. Wolf 2 is now Wolf 3"


def test_an_npc_that_is_restored_with_its_campaigns_rules_is_under_them():
    gm, key = a_table("Wolf")
    backup = gm.backup()
    gm.amend(amendment="save_entry", list_id="gifts", row={"name": "Howl"}, label="")
    gm.add_npc(line="Bandit")
    gm.receive(backup)
    gm.replace_everything()
    restore(gm)
    rules = gm.app.item(key).rules
    assert "Howl" in [each.name for each in rules.gifts]
    assert gm.named("Bandit").rules == gm.named("Wolf").rules == rules
