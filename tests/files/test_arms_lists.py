"""Weapons, armour and the wound table in files, links and storage, old and new."""

import json

import pytest

from secondwind.app.navigation import address_of
from secondwind.files import documents, links
from secondwind.files.records import fingerprint, key_of, read_rules, write_rules
from secondwind.games.deryni.arms import ARMOUR, WEAPONS, WOUNDS
from tests.files.make_fixtures import FIXTURES, first_browser
from tests.support import Tab
from tests.ui.reading import screen


def stored_rules(tab):
    records = {key: json.loads(text) for key, text in tab.shared.texts.items() if key.startswith("rules:")}
    return {key.removeprefix("rules:"): each for key, each in records.items() if each["game"] == "deryni"}


def test_a_version_1_campaign_gains_the_lists_and_keeps_its_fingerprint():
    rules = documents.read((FIXTURES / "v1/deryni-campaign.json").read_bytes()).items[0].rules
    assert (rules.weapons, rules.armour, rules.wounds) == (WEAPONS, ARMOUR, WOUNDS)
    assert fingerprint(rules) in stored_rules(first_browser())


def test_its_gm_is_asked_to_send_the_rules_again_only_after_changing_them():
    tab = first_browser().reloaded()
    tab.go(address=address_of(key_of(tab.named("Guide"))))
    tab.go(address=address_of(f"campaign:{tab.here.rules.campaign}", "content/weapons"))
    assert "Quarterstaff" in screen(tab).text
    assert "The rules have changed" not in screen(tab).text
    tab.amend(amendment="remove_entry", label="Deleted", list_id="weapons", entry="lance")
    assert "The rules have changed" in screen(tab).text


def test_a_version_1_rule_set_keeps_an_unknown_field_called_weapons():
    record = next(iter(stored_rules(first_browser()).values()))
    record["rules"]["weapons"] = ["my own"]
    rules = read_rules(write_rules(read_rules(record)))
    assert (rules.weapons, rules.unknown["v1_weapons"]) == (WEAPONS, ["my own"])


def edit(gm):
    pastes = {
        "weapons": "Pike (Spear, +2, reach 4)",
        "armour": "Mail (Superb, 3)",
        "wounds": "Hurt (no test, penalty 0, never)",
        "scores": "Ritual (magic, skill: Warding): 8 per hour",
    }
    for list_id, text in pastes.items():
        gm.amend(amendment="paste", label="Pasted", list_id=list_id, text=text)
    rules = gm.here.rules
    assert (rules.weapons[-1].damage, rules.armour[1].stops, rules.wound("hurt").death_test) == (2, 3, None)


def empty(gm):
    for list_id in ("weapons", "armour"):
        for entry in gm.here.rules.entries(list_id):
            gm.amend(amendment="remove_entry", label="Deleted", list_id=list_id, entry=entry.id)
    assert (gm.here.rules.weapons, gm.here.rules.armour) == ((), ())


@pytest.mark.parametrize("change", [edit, empty])
def test_changed_lists_survive_storage_files_and_links(change):
    gm = Tab()
    gm.create_campaign(game="deryni", name="Fens")
    change(gm)
    campaign, rules, knight = gm.app.navigation.key, gm.here.rules, gm.example()
    gm.adopt_rules(keys=[knight], rules=campaign)
    link = links.link(gm.app.item(knight), gm.device.site_url)
    copies = [
        gm.beside().app.item(campaign),
        documents.read(gm.file_of(campaign)).items[0],
        documents.read(gm.file_of(knight)).items[0],
        links.read(links.payload_in(link.url)).items[0],
    ]
    for list_id in ("weapons", "armour", "wounds", "scores"):
        assert [getattr(each.rules, list_id) for each in copies] == [getattr(rules, list_id)] * 4
