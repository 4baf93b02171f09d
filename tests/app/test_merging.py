"""Two devices that were both right. With the choices that the preview makes, nothing is lost or doubled."""

import os
from itertools import permutations
from random import Random

import pytest

from secondwind.app import chronicle_reading
from secondwind.app.navigation import address_of
from secondwind.core import parts, versioning
from secondwind.core.entry_refs import refs_of
from secondwind.files.records import key_of
from secondwind.games.deryni.ageing import state
from secondwind.storage import deleted
from tests.app.test_exchanging import Group
from tests.app.test_growth_exchange import Growing, names
from tests.party import Party
from tests.support import Tab, deryni
from tests.ui.user import User


def take(tab, text):
    """The parts that it asked about."""
    tab.receive(text)
    if not tab.app.pending_import.opened_files:
        return []
    asked = [part for part, (standing, _) in tab.offers.items() if standing == "diverged"]
    tab.finish_import()
    return asked


def swap(one, other, key=None, *, crossing):
    """Files of `key`, or else backups. Ones that are `crossing` were both made before either was read."""

    def text(tab):
        return tab.file_of(key) if key else tab.backup()

    second = text(other) if crossing else None
    asked = take(other, text(one))
    return asked + take(one, second or text(other))


@pytest.fixture(params=["to the GM first", "to the phone first", "crossing"])
def group(request):
    group = Growing()
    tabs = (group.gm, group.phone) if "phone" in request.param else (group.phone, group.gm)
    group.swap = lambda: swap(*tabs, group.page, crossing=request.param == "crossing")
    return group


@pytest.fixture(params=[False, True], ids=["in turn", "crossing"])
def laptops(request):
    """One GM's campaign on two devices."""
    laptops = Group()
    laptops.one, laptops.other = laptops.gm, Tab()
    laptops.one.add_npc(key=laptops.campaign, line="Guard x3, Sword Good")
    laptops.one.save_foe(character=key_of(laptops.one.named("Guard 2")))
    laptops.one.save_encounter(key=laptops.campaign, name="Ford", line="Wolf")
    laptops.other.receive(laptops.one.backup())
    laptops.both = laptops.one, laptops.other
    laptops.swap = lambda: swap(*laptops.both, crossing=request.param)
    laptops.copies = lambda: [tab.app.item(laptops.campaign) for tab in laptops.both]
    return laptops


def test_spent_fudge_points_stay_spent(group):
    group.at_the_table("award", fudge_points=2)
    group.to_the_phone()
    group.on_the_phone("change_fudge_points", by=-2)
    group.at_the_table("award", fudge_points=1)
    assert group.swap() == []
    assert [each.play.fudge_points for each in group.copies] == [1, 1]


def test_item_points_and_what_they_cost_arrive_together(group):
    group.at_the_table("award", fudge_points=10)
    group.to_the_phone()
    group.on_the_phone("buy_item_point")
    group.at_the_table("buy_item_point")
    group.at_the_table("use_item_point")
    assert group.swap() == []
    assert [(each.play.fudge_points, each.play.item_points) for each in group.copies] == [(0, 1)] * 2


@pytest.mark.parametrize("who", ["on_the_phone", "at_the_table"])
def test_a_gain_that_either_takes_back_stays_gone(group, who):
    group.on_the_phone("raise_trait", trait="skill:bow")
    group.carry("GP")
    getattr(group, who)("take_back_gain", gain="0")
    for trait in ("riding", "riding", "sword"):
        group.on_the_phone("raise_trait", trait=f"skill:{trait}")
    group.at_the_table("raise_trait", trait="attribute:rank", free=True)
    assert group.swap() == []
    for page in group.copies:
        assert (names(page.growth.gains), page.growth.points) == (["Rank", "Riding", "Riding", "Sword"], 2)


@pytest.mark.parametrize("theirs", [["attribute:agility"], ["attribute:strength"], ["skill:bow"] * 2])
def test_a_level_owed_to_age_is_paid_once(group, theirs):
    group.phone.write(group.page, "build.age", 39)
    for _ in range(2):
        group.on_the_phone("raise_trait", trait="skill:bow")
    group.on_the_phone("birthday")
    group.carry("GP")
    group.at_the_table("lower_trait", trait="attribute:strength")
    for trait in theirs:
        group.on_the_phone("lower_trait", trait=trait)
    assert set(group.swap()) == ({"growth.gains"} if theirs != ["attribute:strength"] else set())
    assert [state.unpaid_skill_levels(each.grown) for each in group.copies] == [0, 0]
    assert group.copies[0].growth == group.copies[1].growth


def test_awards_on_two_devices_add_up(group):
    group.at_the_table("award", experience=1)
    group.on_the_phone("award", experience=4)
    for trait in ("bow", "bow", "riding", "riding"):
        group.on_the_phone("raise_trait", trait=f"skill:{trait}")
    assert group.swap() == []
    assert [each.growth.points for each in group.copies] == [5 + 1, 5 + 1]


def test_a_modifier_that_both_entered_counts_once_and_others_add_up(group):
    for play, own in ((group.at_the_table, "Cold"), (group.on_the_phone, "Afraid")):
        play("add_modifier", name="Drunk", value=-1)
        play("add_modifier", name=own, value=-1)
    assert group.swap() == []
    assert [names(each.play.modifiers) for each in group.copies] == [["Afraid", "Cold", "Drunk"]] * 2


def test_different_choices_in_one_build_need_no_question(group):
    for tab, attribute, gift in ((group.gm, "agility", "Healer"), (group.phone, "strength", "Ambidextrous")):
        tab.edit(key=group.page, edit="set_attribute", attribute=attribute, level="Good", label="")
        tab.edit(key=group.page, edit="take_trait", list_id="gifts", name=gift, label="")
    assert group.swap() == []
    for page in group.copies:
        assert (set(page.build.attributes), names(page.build.gifts)) == (
            {"agility", "strength"},
            ["Ambidextrous", "Healer"],
        )


def test_the_choice_that_loses_can_be_restored_and_the_rest_arrives_either_way():
    group = Growing()
    group.gm.edit(key=group.page, edit="set_attribute", attribute="agility", level="Great", label="")
    group.gm.edit(key=group.page, edit="set_attribute", attribute="stamina", level="Good", label="")
    group.phone.edit(key=group.page, edit="set_attribute", attribute="agility", level="Poor", label="")
    assert take(group.phone, group.gm.file_of(group.page)) == ["build.attributes"]
    assert group.copies[1].build.attributes == {"agility": -2, "stamina": 1}
    group.phone.restore(entries=[next(deleted.entries(group.phone.app.store.texts)).key])
    assert group.copies[1].build.attributes == {"agility": 2, "stamina": 1}


@pytest.mark.parametrize("days", [0, 2])
def test_what_only_the_player_marked_is_taken_however_the_tables_clock_has_moved(group, days):
    group.on_the_phone("spend", cost=1)
    group.on_the_phone("mark_wound", level="very-hurt")
    if days:
        group.gm.add_npc(key=group.campaign, name="Guide")
        group.gm.play(key=key_of(group.gm.named("Guide")), move="wait", minutes=days * 24 * 60)
    assert group.swap() == []
    for page in group.copies:
        assert (page.play.stamina_marked, [each.level for each in page.play.wounds]) == (1, ["very-hurt"])


@pytest.mark.parametrize("fighting", [False, True])
@pytest.mark.parametrize(("wounding", "tiring"), list(permutations(["at_the_table", "on_the_phone"])))
def test_a_wound_from_one_and_fatigue_from_the_other_both_count(group, fighting, wounding, tiring):
    if fighting:
        group.at_the_table("start_combat")
        group.to_the_phone()
    getattr(group, wounding)("mark_wound", level="scratch")
    getattr(group, tiring)("spend", cost=1)
    assert group.swap() == group.swap() == []
    for page in group.copies:
        owed = page.play.combat.queued if fighting else page.play.stamina_marked
        assert (owed, [each.level for each in page.play.wounds]) == (1, ["scratch"])


def test_fatigue_that_both_have_marked_is_a_question_and_the_gms_stands(group):
    group.at_the_table("spend", cost=2)
    group.on_the_phone("spend", cost=1)
    group.on_the_phone("mark_wound", level="scratch")
    assert set(group.swap()) == {"play.tracks"}
    assert [each.play.stamina_marked for each in group.copies] == [2, 2]


def test_two_versions_of_an_encounter_and_of_a_foe_are_both_kept(laptops):
    for tab, line in zip(laptops.both, ("Wolf x2", "Bandit x3"), strict=True):
        (pin,) = refs_of(tab.app.item(laptops.campaign).table.encounters)
        tab.save_encounter(key=laptops.campaign, name="Ford", line=line, encounter=pin)
        guard = key_of(tab.named("Guard 2"))
        tab.write(guard, "gm.notes", f"Afraid of {line}")
        tab.save_foe(character=guard)
    laptops.swap()
    one, other = (each.table for each in laptops.copies())
    assert one == other
    assert sorted(each.lines for each in one.encounters) == ["Bandit x3", "Wolf x2"]
    assert names(one.encounters) == ["Ford", "Ford (version 2)"]
    assert sorted(each.notes for each in one.foes) == ["Afraid of Bandit x3", "Afraid of Wolf x2"]
    assert laptops.swap() == []


def test_a_gift_and_a_fault_added_apart_are_both_kept_and_the_npcs_follow(laptops):
    for tab, list_id in zip(laptops.both, ("gifts", "faults"), strict=True):
        tab.amend(
            key=laptops.campaign, amendment="save_entry", list_id=list_id, row={"name": "Fey"}, label=""
        )
    laptops.one.amend(
        key=laptops.campaign, amendment="remove_entry", list_id="faults", entry="lame", label=""
    )
    laptops.other.write(laptops.campaign, "rules.options.rest", "each-pool")
    editions = [each.edition for each in laptops.copies()]
    assert laptops.swap() == []
    one, other = laptops.copies()
    assert (one.rules, one.edition) == (other.rules, other.edition)
    assert one.edition > max(editions)
    assert (one.rules.gifts[-1].name, one.rules.faults[-1].name, one.rules.options.rest) == (
        "Fey",
        "Fey",
        "each-pool",
    )
    assert "Lame" not in names(one.rules.faults)
    assert [tab.reloaded().named("Guard 3").rules for tab in laptops.both] == [one.rules] * 2


def test_the_later_clock_stands(laptops):
    for tab, hours in zip(laptops.both, (5, 2), strict=True):
        tab.play(key=key_of(tab.named("Guard 2")), move="wait", minutes=60 * hours)
    assert laptops.swap() == []
    assert [each.table.moment.clock for each in laptops.copies()] == [13 * 60] * 2


def test_a_backup_over_the_players_file_brings_the_tables_clock():
    gm, other = Tab(), Tab()
    gm.open_example_campaign()
    example = gm.here
    other.receive(gm.file_of(example))
    assert take(other, gm.backup()) == []
    assert other.app.item(key_of(example)).table == example.table
    seated = [[each.play for each in tab.app.library.seated(example)] for tab in (gm, other)]
    assert seated[0] == seated[1]


@pytest.mark.parametrize("first", ["file", "letter"])
@pytest.mark.parametrize("gm_marks", [0, 2])
def test_a_move_that_comes_in_a_file_and_in_a_letter_counts_once(first, gm_marks):
    party = Party(live=False)
    phone = party.joins(deryni("Superb"))
    party.gm_moves(phone, "award", experience=3, fudge_points=3)
    party.by_hand(phone)
    phone.move("add_modifier", name="Drunk", value=-1)
    phone.move("change_fudge_points", by=-1)
    phone.move("raise_trait", trait="skill:bow")
    phone.move("spend", cost=1)
    if gm_marks:
        party.gm_moves(phone, "spend", cost=gm_marks)
    texts = {"file": phone.file_of(phone.character), "letter": phone.post()}
    for text in (texts.pop(first), *texts.values()):
        party.gm.import_text(text=text)
        if party.gm.app.pending_import.opened_files:
            party.gm.finish_import()
        if party.held(phone):
            party.rule_on(phone)
    party.by_hand(phone)
    party.assert_agreed(phone)
    bob = phone.character
    assert (names(bob.play.modifiers), bob.play.fudge_points, bob.growth.points) == (["Drunk"], 2, 2)
    assert (bob.play.stamina_marked, phone.side.membership.unread) == (1 + gm_marks, ())


def test_the_preview_says_what_will_change_and_asks_nothing(group):
    group.at_the_table("award", fudge_points=2)
    group.to_the_phone()
    group.on_the_phone("change_fudge_points", by=-2)
    group.at_the_table("award", fudge_points=1)
    group.gm.receive(group.phone.file_of(group.page))
    (card,) = group.gm.view_of("#/import").cards
    assert card.questions == []
    assert [(row.label, row.mine.lead, row.theirs.lead) for row in card.changes] == [
        ("In play: Fudge Points", "3", "1")
    ]


def test_a_condition_that_one_heals_and_the_other_adds_to_is_a_question():
    group = Group("vers")
    group.phone.play(key=group.page, move="suffer", condition="wounded")
    group.to_the_gm()
    group.gm.play(key=group.page, move="suffer", condition="wounded")
    group.phone.play(key=group.page, move="heal", condition="wounded")
    assert swap(group.phone, group.gm, group.page, crossing=False) == ["play.conditions"]
    assert [tab.app.item(group.page).play.conditions for tab in (group.gm, group.phone)] == [
        {"wounded": 2}
    ] * 2


def test_a_preview_that_was_left_does_not_come_back():
    tab = Tab()
    file = tab.file_of(key := tab.example())
    tab.play(move="spend", cost=1)
    tab.receive(file)
    tab.go(address=address_of(key))
    tab.go(address="#/import")
    assert "A file's text, or a link" in User(tab).view.text


def test_the_marks_on_entries_stay_within_their_limit(monkeypatch):
    monkeypatch.setattr(versioning, "MOST_ENTRY_VERSIONS", 3)
    monkeypatch.setattr(versioning, "MOST_TRACK_ENTRY_VERSIONS", 2)
    tab = Tab()
    tab.create(rules="deryni")
    for number in range(6):
        tab.edit(edit="take_trait", list_id="gifts", name=f"Gift {number}", label="")
    kept = [parts.history_key("build.gifts", each.id or each.name) for each in tab.here.build.gifts[3:]]
    assert [name for name in tab.here.history if "/" in name] == kept
    for _ in range(4):
        tab.play(move="mark_wound", level="scratch")
        tab.play(move="change_wound", wound="0")
    assert sum(name.startswith("play.tracks/wounds/") for name in tab.here.history) == 2


def test_a_mark_that_the_gm_undid_gives_way_to_the_players_own(group):
    group.on_the_phone("spend", cost=1)
    group.carry("GP")
    group.at_the_table("spend", cost=1)
    group.gm.undo()
    group.on_the_phone("spend", cost=2)
    group.swap()
    assert [each.play.stamina_marked for each in group.copies] == [3, 3]


@pytest.mark.parametrize("turn_ends", [False, True])
def test_a_vers_action_that_comes_by_file_counts_in_its_own_turn(turn_ends):
    group = Group("vers")
    group.phone.write(group.page, "build.stamina", 3)
    group.to_the_gm()
    group.phone.play(key=group.page, move="act", ability={"size": "simple"})
    if turn_ends:
        group.gm.play(key=group.campaign, move="end_turn")
    assert swap(group.phone, group.gm, group.page, crossing=False) == []
    for tab in (group.gm, group.phone):
        play = tab.app.item(group.page).play
        assert (play.moment.turn, play.acted, play.fatigue.spent) == (1 + turn_ends, not turn_ends, 1)


def test_the_preview_says_that_the_chronicle_will_tell_of_a_gain(group):
    group.on_the_phone("raise_trait", trait="skill:bow")
    group.gm.receive(group.phone.file_of(group.page))
    assert "The chronicle will tell of the gains." in User(group.gm).view.text


def test_the_preview_on_a_joined_phone_says_what_will_be_refused():
    party, tablet = Party(), Tab()
    phone = party.joins(deryni(id="bob"))
    tablet.receive(phone.file_of("character:bob"))
    tablet.play(key="character:bob", move="add_modifier", name="Drunk", value=-1)
    phone.receive(tablet.file_of("character:bob"))
    assert "This will be refused." in User(phone).view.text


def wounds(character):
    return sorted(each.level for each in character.play.wounds)


@pytest.mark.parametrize(("players", "after"), [("scratch", ["hurt", "scratch"]), ("hurt", ["hurt"])])
def test_wounds_from_both_devices_count_and_one_that_both_wrote_down_counts_once(group, players, after):
    group.at_the_table("mark_wound", level="hurt")
    group.on_the_phone("mark_wound", level=players)
    for _ in range(2):
        assert group.swap() == []
        assert [wounds(each) for each in group.copies] == [after] * 2
    assert group.copies[0].play.wounds == group.copies[1].play.wounds


@pytest.mark.parametrize("lowered_to", [None, "scratch"])
def test_a_wound_stays_healed_while_the_other_device_adds_one(group, lowered_to):
    group.at_the_table("mark_wound", level="hurt")
    group.to_the_phone()
    group.on_the_phone("change_wound", wound="0", level=lowered_to)
    group.at_the_table("mark_wound", level="very-hurt")
    assert group.swap() == []
    assert [wounds(each) for each in group.copies] == [[*filter(None, [lowered_to]), "very-hurt"]] * 2


def test_a_wound_that_both_have_changed_is_a_question(group):
    group.at_the_table("mark_wound", level="hurt")
    group.to_the_phone()
    group.on_the_phone("change_wound", wound="0", level="scratch")
    group.at_the_table("change_wound", wound="0", level="critical")
    assert "play.tracks" in group.swap()
    group.swap()
    assert [wounds(each) for each in group.copies] == [["critical"]] * 2


def test_stamina_that_the_gm_marks_and_power_that_the_player_spends_both_count(group):
    group.phone.write(group.page, "build.blood", "full")
    group.carry("GP")
    group.at_the_table("spend", cost=1)
    group.on_the_phone("spend", cost=3, kind="magic")
    assert group.swap() == []
    assert [(each.play.stamina_marked, each.play.power_marked) for each in group.copies] == [(1, 3)] * 2


@pytest.mark.parametrize(
    ("line", "after"), [("Bandit", ["Ford", "Pass"]), ("Wolf", ["Ford", "Pass", "Pass (version 2)"])]
)
def test_encounters_that_two_devices_give_one_name_are_versions_of_one(laptops, line, after):
    laptops.one.save_encounter(key=laptops.campaign, name="Pass", line="Bandit")
    laptops.other.save_encounter(key=laptops.campaign, name="Pass", line=line)
    laptops.swap()
    assert [sorted(names(each.table.encounters)) for each in laptops.copies()] == [after] * 2


def test_npcs_from_two_devices_never_share_a_name(laptops):
    for tab in laptops.both:
        tab.add_npc(key=laptops.campaign, line="Bandit x2")
    assert laptops.swap() == []
    for tab, campaign in zip(laptops.both, laptops.copies(), strict=True):
        bandits = [name for name in names(tab.app.library.seated(campaign)) if "Bandit" in name]
        assert len(bandits) == len(set(bandits)) == 4


def test_a_gain_that_two_of_the_gms_devices_import_is_told_once(group):
    tablet = Tab()
    tablet.receive(group.gm.backup())
    group.on_the_phone("raise_trait", trait="skill:bow")
    for tab in (group.gm, tablet):
        take(tab, group.phone.file_of(group.page))
    swap(group.gm, tablet, crossing=False)
    for tab in (group.gm, tablet):
        entries = chronicle_reading.newest(tab.app, tab.app.item(group.campaign), 100)
        assert sum("Bow" in repr(each.shares) for each in entries) == 1


@pytest.mark.parametrize("seed", range(int(os.environ.get("SECOND_WIND_SEEDS", 3))))
def test_any_wounds_that_come_and_go_on_two_devices_end_as_they_were_counted(seed):
    group, rng, counted = Growing(), Random(seed), set()
    for _ in range(25):
        tab, level = rng.choice([group.gm, group.phone]), rng.choice(["scratch", "hurt", "critical"])
        held = [each.level for each in tab.app.item(group.page).play.wounds]
        if rng.random() < 0.3:
            assert take(tab, (group.phone if tab is group.gm else group.gm).file_of(group.page)) == []
            continue
        if level in held and level in counted:
            tab.play(key=group.page, move="change_wound", wound=str(held.index(level)))
        elif not any(level in wounds(each) for each in group.copies):
            tab.play(key=group.page, move="mark_wound", level=level)
        else:
            continue
        if rng.random() < 0.2:
            tab.go(address="#/")
            tab.undo()
        else:
            counted ^= {level}
    assert swap(group.phone, group.gm, group.page, crossing=bool(seed % 2)) == []
    assert [wounds(each) for each in group.copies] == [sorted(counted)] * 2


def test_a_characters_file_does_not_name_what_was_taken_off_it(group):
    group.gm.edit(key=group.page, edit="take_trait", list_id="faults", name="Traitor", label="")
    group.gm.go(address="#/")
    group.gm.undo()
    assert "traitor" not in group.gm.file_of(group.page).lower()


def test_an_npc_that_was_put_under_other_rules_arrives_under_them(laptops):
    guard = key_of(laptops.one.named("Guard 2"))
    laptops.one.adopt_rules(keys=[guard], rules="deryni")
    assert laptops.swap() == []
    assert [tab.app.item(guard).rules.campaign for tab in laptops.both] == ["", ""]
