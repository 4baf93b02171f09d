"""NPCs follow their campaign's rules without being rewritten, and a campaign's name is not a rule."""

import pytest

from secondwind.app.navigation import address_of
from secondwind.files import documents
from secondwind.files.records import key_of
from secondwind.ui.render import draw
from tests.support import Tab


@pytest.fixture
def gm():
    tab = Tab()
    tab.create_campaign(game="deryni", name="Marches")
    tab.campaign = tab.app.navigation.key
    tab.add_npc(name="Guide")
    tab.guide = key_of(tab.named("Guide"))
    tab.write(tab.campaign, "rules.options.rest", "each-pool")
    return tab


def rest_of(tab, name="Guide"):
    return tab.named(name).rules.options.rest


@pytest.mark.parametrize(
    ("path", "text"),
    [("rules.name", "Fens"), ("table.notes", "Rain"), ("rules.options.rest", "stamina-first")],
)
def test_a_change_to_the_campaign_writes_no_npc(gm, path, text):
    before = gm.shared.texts[gm.guide]
    gm.write(gm.campaign, path, text)
    assert gm.shared.texts[gm.guide] == before
    for tab in (gm, gm.beside()):
        assert tab.named("Guide").rules == gm.here.rules
        assert tab.named("Guide").edition == gm.here.edition


def test_the_rules_tab_reads_no_npc(gm, monkeypatch):
    gm.go(address=gm.app.navigation.address.replace("/table", "/rules"))
    tab, read = gm.reloaded(), []
    item_in = tab.app.library.item_in
    monkeypatch.setattr(tab.app.library, "item_in", lambda text: read.append(text) or item_in(text))
    tab.write(gm.campaign, "rules.name", "Fens")
    assert "Fens" in draw(tab.app).page
    assert [text for text in read if "Guide" in text] == []


def test_typing_notes_at_the_table_looks_up_no_npc(gm, monkeypatch):
    gm.app.navigation.go(address_of(gm.campaign, "table"))
    draw(gm.app)
    get, asked = gm.app.library.get, []
    monkeypatch.setattr(gm.app.library, "get", lambda key: asked.append(key) or get(key))
    gm.write(gm.campaign, "table.notes", "Rain")
    assert "Guide" in draw(gm.app).page
    assert gm.guide not in asked


def test_the_table_shows_a_change_of_rules_from_any_tab(gm):
    for tab, rest in ((gm, "stamina-first"), (gm.beside(), "each-pool")):
        gm.app.library.seated(gm.here)
        tab.write(gm.campaign, "rules.options.rest", rest)
        gm.catch_up()
        assert [each.rules.options.rest for each in gm.app.library.seated(gm.here)] == [rest]


def test_renaming_puts_no_player_behind_and_asks_for_nothing_to_be_sent(gm):
    gm.create(rules=gm.campaign, name="Ann")
    gm.export(key=gm.campaign)
    gm.write(gm.campaign, "rules.name", "Fens")
    view = gm.view_of(address_of(gm.campaign))
    assert (view.behind, view.send_again) == ([], False)
    assert gm.view_of(address_of(key_of(gm.named("Ann")), "sheet")).rules_name == "Fens"
    gm.write(gm.campaign, "rules.options.rest", "stamina-first")
    view = gm.view_of(address_of(gm.campaign))
    assert ([each.name for each in view.behind], view.send_again) == (["Ann"], True)


def test_an_npc_with_an_option_of_its_own_keeps_it(gm):
    gm.write(gm.guide, "rules.options.significant", "three-quarters")
    gm.write(gm.campaign, "rules.options.rest", "stamina-first")
    assert (rest_of(gm.beside()), gm.named("Guide").rules.options.significant) == (
        "each-pool",
        "three-quarters",
    )


def test_its_file_and_a_backup_hold_the_present_rules(gm):
    assert documents.read(gm.file_of(gm.guide)).items[0].rules == gm.here.rules
    (elsewhere := Tab()).receive(gm.backup())
    assert elsewhere.everything == gm.everything


def test_it_keeps_the_rules_when_it_leaves_the_table(gm):
    gm.unseat(character=gm.guide)
    gm.write(gm.campaign, "rules.options.rest", "stamina-first")
    assert rest_of(gm.beside()) == "each-pool"


def test_it_outlasts_the_campaign(gm):
    gm.delete(key=gm.campaign)
    gm.empty_deleted()
    assert rest_of(gm.beside()) == "each-pool"


def test_undoing_the_campaigns_deletion_has_it_follow_again(gm):
    gm.delete(key=gm.campaign)
    gm.undo()
    gm.undo()
    assert rest_of(gm.beside()) == "stamina-first"
    gm.undo()
    assert list(gm.everything) == [gm.campaign]


def test_one_that_was_deleted_before_its_campaign_is_restored_with_the_rules(gm):
    gm.delete(key=gm.guide)
    gm.delete(key=gm.campaign)
    gm.restore(entries=[key for key in gm.shared.texts if key.endswith(gm.guide)])
    gm.empty_deleted()
    assert rest_of(gm.beside()) == "each-pool"


def test_it_has_the_rules_of_a_campaign_whose_record_is_cut_off(gm):
    gm.shared.texts[gm.campaign] = gm.shared.texts[gm.campaign][:-30]
    assert rest_of(gm.beside()) == "each-pool"


def test_its_pools_follow_the_rules_too():
    tab = Tab()
    tab.create_campaign(game="vers")
    tab.write(tab.app.navigation.key, "rules.options.minimum_pool", 8)
    tab.add_npc(name="Ghoul")
    tab.play(move="act", ability={}, who=[tab.named("Ghoul").id])
    tab.write(tab.app.navigation.key, "rules.options.minimum_pool", 3)
    assert [each.named("Ghoul").pool("fatigue").available for each in (tab, tab.beside())] == [2, 2]
