"""What a phone shows of a fight that is rolled at the GM's table."""

import json
from functools import partial

import pytest

from secondwind.app.navigation import address_of
from secondwind.files.records import key_of
from secondwind.fudge.attacks import state
from tests.games.deryni.fighters import KNIGHT, PRIEST
from tests.ui.reading import screen
from tests.ui.user import User


class Fight:
    def __init__(self, party):
        self.party, self.knight, self.priest = party, party.joins(KNIGHT), party.joins(PRIEST)
        party.gm.add_npc(key=party.key, line="Bandit, Halberd Fair, Agility Superb")
        self.bandit = party.gm.named("Bandit").id
        self.play("start_combat", who=[self.bandit, "knight", "priest"])

    def play(self, move, **arguments):
        self.party.gm.play(key=self.party.key, move=move, **arguments)
        self.party.exchange(self.knight, self.priest)

    def strike(self, attacker, target, verdict):
        self.play("strike", who=[attacker], target=target, verdict=verdict)


@pytest.fixture
def fight(party):
    return Fight(party)


def tracker(phone):
    phone.go(address=address_of(key_of(phone.character), "play"))
    return screen(phone)


def news(phone):
    page = tracker(phone)
    go = (each.text for each in page.all("div") if each.attributes.get("id") == "go")
    return " ".join([*go, page.region("The fight").text])


def attacks_told(phone):
    return [each.text for each in phone.side.membership.table.feed if each.sides]


def test_every_phone_hears_of_an_attack_with_none_of_the_foes_dice_or_skills(fight):
    fight.strike(fight.bandit, "knight", "miss")
    for phone in (fight.knight, fight.priest):
        assert "Bandit misses Knight" in news(phone)
        assert [len(each.faces) for each in phone.side.membership.table.feed[0].sides] == [0, 2]
        assert phone.character.play.log[-1].tag == "combat-begun"
        assert "Halberd" not in json.dumps(phone.shared.texts)


def test_a_phone_says_whose_go_it_is_and_who_is_next(fight):
    assert "Bandit" not in news(fight.knight) + news(fight.priest)
    fight.strike(fight.bandit, "priest", "miss")
    assert "Round 1: your go. Next: Priest. Attack… Wait Pass" in news(fight.knight)
    assert "Round 1: Knight's go. Next: you." in news(fight.priest)
    assert "Attack…" not in news(fight.priest)


def test_attacks_are_told_newest_first_with_the_foes_state(fight):
    for verdict in ("scratch", "miss", "hurt"):
        fight.strike("knight", fight.bandit, verdict)
    told = ["Knight hits Bandit (Hurt)", "Knight misses Bandit", "Knight hits Bandit (Scratch)"]
    assert attacks_told(fight.knight) == told
    assert "Bandit NPC Hurt" in news(fight.knight)


def test_an_attack_goes_with_the_gms_undo_and_with_its_scene(fight):
    fight.strike("knight", fight.bandit, "miss")
    fight.strike("knight", fight.bandit, "scratch")
    fight.party.gm.undo()
    fight.party.exchange(fight.knight)
    assert attacks_told(fight.knight) == ["Knight misses Bandit"]
    fight.play("end_round", number=1)
    fight.strike("knight", fight.bandit, "miss")
    fight.party.gm.begin_scene(key=fight.party.key, title="The chase")
    fight.party.exchange(fight.knight)
    assert (attacks_told(fight.knight), fight.knight.side.membership.table.scene) == ([], "The chase")


def test_an_attack_that_a_fudge_point_changes_is_told_once(fight):
    fight.play("strike", who=["knight"], target=fight.bandit, roll=-2, their_roll=2)
    fight.play("improve_roll", who=["knight"])
    assert len(attacks_told(fight.knight)) == 1
    fight.play("strike", who=["knight"], target=fight.bandit, roll=-2, their_roll=2)
    assert len(attacks_told(fight.knight)) == 2


def test_the_gms_numbers_for_a_blow_stay_at_her_table(fight):
    bonuses = {"to_attack": 1, "to_defence": 3, "to_damage": 2, "defence": "halberd", "armour": "plate"}
    fight.play("strike", who=["knight"], target=fight.bandit, verdict="miss", **bonuses)
    fight.knight.move("spend", cost=1)
    fight.party.exchange(fight.knight)
    stored = json.dumps(fight.knight.shared.texts) + json.dumps(fight.knight.session.texts)
    assert [name for name in ("to_attack", "to_defence", "to_damage") if name in stored] == []
    assert (
        fight.knight.character.play.combat.aim.defence,
        fight.knight.character.play.combat.aim.armour,
    ) == ("", "")
    assert fight.party.at_the_table(fight.knight).play.combat.aim.to_defence == 3


def test_an_npc_who_has_struck_can_be_hidden_and_shown_again(fight):
    party, gm = fight.party, fight.party.gm
    fight.strike(fight.bandit, "knight", "miss")
    gm.go(address=address_of(party.key))
    gm.app.navigation.selections[party.campaign_id] = [fight.bandit]
    for button, listed in (("Hide the ticked NPCs", False), ("Show the players", True)):
        User(gm).tap(button)
        party.exchange(fight.knight)
        assert ("Bandit" in [each.name for each in fight.knight.side.membership.party]) == listed


def test_a_phone_that_joins_the_fight_takes_nobodys_go(party):
    knight = party.joins(KNIGHT)
    party.gm.add_npc(key=party.key, line="Bandit x2, Agility Terrible")
    first, second = (party.gm.named(name).id for name in ("Bandit", "Bandit 2"))
    party.gm.play(key=party.key, move="start_combat", who=[first, second])
    party.gm.play(key=party.key, move="pass_go", who=[first])
    party.exchange(knight)
    knight.move("start_combat")
    party.exchange(knight)
    assert (knight.character.round, knight.side.membership.has_the_go) == (1, False)


def test_a_weapon_that_is_drawn_on_the_phone_is_in_hand_at_the_table(fight):
    fight.strike("knight", fight.bandit, "miss")
    for change in (
        partial(fight.knight.edit, edit="arm", label="Armed", weapons=["club"]),
        fight.knight.undo,
    ):
        before = state.in_hand(fight.knight.character)
        change()
        fight.party.exchange(fight.knight)
        assert state.in_hand(fight.party.at_the_table(fight.knight)) != before
        fight.party.assert_agreed(fight.knight)


def test_the_dying_are_told_what_can_save_them(fight):
    assert "Dying" not in tracker(fight.priest).text
    fight.strike(fight.bandit, "priest", "mortal")
    assert "Dying. Only Deryni healing can mend a mortal wound." in tracker(fight.priest).text
