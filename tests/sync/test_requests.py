"""What the table asks of a player: a defence, a called roll, a contest or a part in a ritual."""

import json

import pytest

from secondwind.app.navigation import address_of
from secondwind.files.records import key_of
from secondwind.mechanics.requests import MOST_WAITING, waiting
from secondwind.ui.render import draw
from tests.games.deryni.fighters import wounds
from tests.party import Party
from tests.support import Tab, vers
from tests.sync.test_secrets import readable_by
from tests.sync.together import Together, feed, unread
from tests.ui.user import User


@pytest.fixture
def attacked(table):
    table.fight().play("strike", who=[table.bandits[0]], target="knight", roll=2)
    return table


def question(phone):
    return next((each.text for each in User(phone).view.all("section") if each.name == "The table asks"), "")


def answer(phone, choice):
    user = User(phone)
    user.press(user.view.find("section", "The table asks").find("button", choice))


def test_the_defender_chooses_and_rolls_and_the_attackers_go_is_over_meanwhile(attacked):
    assert (
        question(attacked.knight)
        == "Defend against Bandit Own dice… Shield Good Dodge Poor Sword Good No defence"
    )
    assert draw(attacked.knight.app).title.startswith("Defend against Bandit · ")
    assert attacked.at_the_table(attacked.bandits[0]).play.combat.gone
    attacked.tap(attacked.knight, "Own dice…", "−1")
    (struck,) = attacked.logged("knight", "struck")
    assert (struck.blow.roll, struck.blow.defence.trait, struck.blow.their_roll) == (2, "Shield", -1)
    assert (wounds(attacked.knight.character), question(attacked.knight)) == (["scratch"], "")
    assert [each.side.membership.table.feed[0].outcome for each in attacked.phones] == ["failed", "", ""]
    attacked.party.assert_agreed(*attacked.phones)


def test_the_gm_answers_in_one_tap_and_the_question_goes(attacked):
    attacked.tap(attacked.gm, "Dodge for Knight")
    assert (attacked.logged("knight", "struck")[0].blow.defence.trait, question(attacked.knight)) == (
        "Dodge",
        "",
    )


def test_if_the_gm_answers_first_both_are_told(attacked):
    answer(attacked.knight, "Shield")
    attacked.tap(attacked.gm, "Dodge for Knight")
    assert [each.blow.defence.trait for each in attacked.logged("knight", "struck")] == ["Dodge"]
    told = "“Defend against Bandit” did not count. The GM answered first, and that answer counts"
    assert told in unread(attacked.knight)
    assert told in attacked.gm.app.notice.text


def test_if_the_player_answers_first_the_gm_is_told(attacked):
    gm = User(attacked.gm)
    button = gm.view.find("button", "Dodge for Knight")
    answer(attacked.knight, "Shield")
    attacked.sync()
    notice = attacked.gm.attempt("play", **json.loads(button.attributes["data-do"])[1])
    assert notice.text == "The player of Knight answered first, and that answer counts."
    assert [each.blow.defence.trait for each in attacked.logged("knight", "struck")] == ["Shield"]


def test_a_test_that_both_make_counts_once(table):
    table.fight().play("mark_wound", who=["knight"], level="hurt")
    table.play("buy_test", who=["knight"], test="death")
    table.play("end_round", number=1)
    User(table.knight).tap("Roll the Consciousness Test")
    table.gm.play(key=table.party.key, move="roll_test", who=["knight"], test="consciousness", roll=3)
    table.sync()
    assert [each.roll for each in table.logged("knight", "tested")] == [3]
    assert "has been made, and that result counts" in unread(table.knight)


def test_a_request_survives_reloads_a_locked_phone_and_a_new_relay(attacked):
    party = attacked.party
    attacked.knight.go_offline()
    party.relay.restart()
    party.time += 600
    party.gm, knight = attacked.gm.reloaded(crash=True), attacked.knight.reloaded(crash=True)
    answer(knight, "Shield")
    assert question(knight) == ""
    party.settle()
    assert [each.tag for each in party.at_the_table(knight).play.log].count("struck") == 1


def test_undoing_an_answer_asks_again_and_undoing_the_attack_takes_the_question_away(attacked):
    answer(attacked.knight, "Shield")
    attacked.sync()
    attacked.tap(attacked.gm, "Undo")
    assert "Defend against Bandit" in question(attacked.knight)
    attacked.tap(attacked.gm, "Undo")
    assert question(attacked.knight) == ""
    assert not attacked.at_the_table(attacked.bandits[0]).play.combat.gone


def test_a_late_defence_does_not_use_the_attackers_next_go_and_none_outlasts_the_fight(attacked):
    attacked.play("end_round", number=1)
    answer(attacked.knight, "Shield")
    attacked.sync()
    assert not attacked.at_the_table(attacked.bandits[0]).play.combat.gone
    attacked.play("strike", who=[attacked.bandits[0]], target="priest")
    attacked.play("end_combat", who=["knight", "priest", "adept", *attacked.bandits], cost=0)
    assert question(attacked.priest) == ""


def test_a_standing_choice_is_used_without_asking(table):
    table.fight().knight.write(key_of(table.knight.character), "kit.defence", "sword")
    table.sync()
    table.play("strike", who=[table.bandits[0]], target="knight")
    assert (table.logged("knight", "struck")[0].blow.defence.trait, question(table.knight)) == ("Sword", "")


@pytest.mark.parametrize("how", ["by hand", "offline", "at once"])
def test_play_does_not_wait_for_a_phone_that_is_not_there(how):
    table = Together(Party(live=how != "by hand")).fight()
    if how == "offline":
        table.knight.go_offline()
        table.sync()
    table.gm.show(dialog="attack", args={"who": [table.bandits[0]]})
    User(table.gm).tap("Roll for both" if how == "at once" else "Roll")
    assert len(table.logged("knight", "struck")) == 1


def test_a_gm_with_real_dice_is_asked_for_her_npcs_defence(table):
    table.fight().tap(table.gm, "Roll my own dice for NPCs")
    table.tap(table.knight, "Attack…", "+1")
    table.tap(table.gm, "Own dice for Bandit", "+1")
    assert feed(table.priest)[0] == "Knight hits Bandit (Critical)"


def test_only_so_many_requests_wait_for_one_character(table):
    table.fight()
    for _ in range(MOST_WAITING + 1):
        notice = table.gm.attempt("play", move="strike", who=[table.bandits[0]], target="knight")
    assert (notice.tone, len(waiting(table.at_the_table("knight")))) == ("refused", MOST_WAITING)


def call(table, *, shown=False):
    gm = User(table.gm)
    table.gm.go(address=address_of(table.party.key, "best"))
    gm.tap("Roll Perception")
    gm.type("Difficulty", "Great")
    shown and gm.type("Show the players the difficulty", "true")
    table.tap(table.gm, "Ask the players")


def board(gm):
    return [each.text for each in User(gm).view.find("ol", "Answers").all("li")]


def test_answers_to_a_called_roll_arrive_best_first(table):
    call(table, shown=True)
    assert question(table.priest) == "Roll Perception against Great Own dice… Roll Fair"
    table.tap(table.knight, "Own dice…", "+1")
    table.tap(table.priest, "Own dice…", "+3")
    starts = ["Superb Priest: Success", "Good Knight: Failure", "Adept Own dice"]
    assert [text[: len(start)] for text, start in zip(board(table.gm), starts, strict=True)] == starts
    table.tap(table.knight, "+1 2 Fudge Points")
    assert board(table.gm)[1].startswith("Great Knight: Success")
    table.tap(table.gm, "Roll for Adept")
    assert [len(each.character.play.log) for each in table.phones] == [3, 1, 1]
    assert [question(each) for each in table.phones] == [""] * 3
    table.tap(table.gm, "Done")
    assert [table.at_the_table(id).seat.requests for id in ("knight", "priest", "adept")] == [()] * 3


def test_a_hidden_difficulty_and_its_outcome_stay_with_the_gm(table):
    table.party.relay.carried.clear()
    call(table)
    table.tap(table.knight, "Own dice…", "+1")
    assert board(table.gm)[0].startswith("Good Knight: Failure against Great")
    known = readable_by(table.knight, table.party) + table.gm.file_of("character:knight")
    assert [
        word
        for word in ('"difficulty":"Great"', '"difficulty": "Great"', "against Great", "failed")
        if word in known
    ] == []


def test_a_secret_roll_sends_nothing(table):
    table.sync()
    table.party.relay.carried.clear()
    table.gm.go(address=address_of(table.party.key, "best"))
    table.tap(table.gm, "Roll Perception", "Roll in private")
    assert (len(table.logged("knight", "checked")), table.party.relay.carried) == (1, [])


@pytest.mark.parametrize("shown", [True, False])
def test_a_vers_gm_calls_for_a_roll(shown):
    party = Party("vers")
    phone = party.joins(vers())
    party.gm.play(key=party.key, move="call_roll", attribute="stamina", modifier=-7, shown=shown)
    party.settle()
    User(phone).tap("Own dice…", "9")
    party.settle()
    party.gm.go(address=address_of(party.key))
    assert board(party.gm)[0].startswith("9 Ann: Failure by 3")
    assert ("-7" in json.dumps(phone.shared.texts).split('"log', 1)[1][:300]) == shown
    assert phone.character.play.log[-1].roll_outcome == ("failed" if shown else "")


def test_a_player_opposes_a_companion_who_chooses_what_to_roll(table):
    user = User(table.knight)
    user.tap("Oppose…")
    user.type("Priest", "priest")
    user.type("With", "skill:sword")
    table.tap(table.knight, "+1")
    assert question(table.priest).startswith("Oppose Knight, who rolls Sword Other, or own dice… Sword Poor")
    User(table.priest).tap("Other, or own dice…")
    User(table.priest).type("With", "attribute:agility")
    table.tap(table.priest, "0")
    assert [feed(each)[0] for each in table.phones] == ["Knight beats Priest by 2"] * 3


def test_a_power_in_a_contest_is_paid_for_and_not_named(table):
    table.adept.move("oppose", target="knight", trait="skill:compulsion", roll=2)
    table.sync()
    assert "ompulsion" not in repr(table.knight.character.seat)
    answer(table.knight, "Stamina")
    table.sync()
    assert (table.adept.character.play.power_marked, feed(table.priest)) == (3, [])


def test_casters_join_a_ritual_from_their_phones(table):
    table.play("propose_ritual", who=["adept", "priest"], cost=4, minutes=60, cause="Wards")
    assert (
        question(table.priest).startswith("Join Wards, and share its cost of 4"),
        question(table.knight),
    ) == (
        True,
        "",
    )
    table.tap(table.adept, "Join")
    table.tap(table.priest, "Stay out")
    table.tap(table.gm, "Cast it")
    assert [each.character.play.marked for each in (table.adept, table.priest)] == [4, 0]
    assert "Cast it" not in User(table.gm).view.text


def test_one_who_is_put_away_is_not_asked_and_a_copy_never_was(attacked):
    attacked.gm.duplicate(key="character:knight")
    assert [
        each.id for each in attacked.gm.everything.values() if hasattr(each, "seat") and waiting(each)
    ] == ["knight"]
    attacked.gm.put_away(key=attacked.party.key, who=["knight"])
    attacked.sync()
    assert question(attacked.knight) == ""


def test_a_request_is_in_a_backup_and_an_old_one_does_not_bring_it_back(attacked):
    backup, laptop = attacked.gm.backup(), Tab()
    laptop.receive(backup)
    assert waiting(laptop.app.character("character:knight")) == waiting(attacked.at_the_table("knight")) != []
    answer(attacked.knight, "Shield")
    attacked.sync()
    attacked.gm.receive(backup)
    if attacked.gm.app.pending_import.opened_files:
        attacked.gm.finish_import()
    assert waiting(attacked.at_the_table("knight")) == []


def test_an_answer_that_the_table_cannot_save_is_not_acknowledged_until_it_can(attacked):
    storage = attacked.gm.shared
    storage.quota = 0
    answer(attacked.knight, "Shield")
    attacked.sync()
    assert attacked.knight.side.membership.on_the_way
    storage.quota = None
    attacked.gm.catch_up()
    attacked.gm.add_line(key=attacked.party.key, text="Room at last")
    attacked.sync()
    assert (len(attacked.logged("knight", "struck")), attacked.knight.side.membership.on_the_way) == (1, [])
