"""A player's moves that touch others, which the GM's table makes."""

from dataclasses import replace

import pytest

from secondwind.sync.merging.move_receiver import MOST_LATE, MOST_SENT
from secondwind.sync.protocol.messages import NumberedMove
from secondwind.ui.render import draw
from tests.sync.test_secrets import forge
from tests.sync.together import Together, attempt, feed, unread
from tests.ui.user import User


@pytest.fixture
def fight(table):
    return table.fight()


def test_an_attack_is_resolved_at_the_table_and_shown_on_every_device(party):
    fight = Together(party).fight()
    user = User(fight.knight)
    user.tap("Attack…")
    user.type("Bandit 2", fight.bandits[1])
    user.tap("+1")
    assert "On its way: Attack Bandit 2" in user.view.text
    fight.sync()
    (struck,) = fight.logged(fight.bandits[1], "struck")
    assert (struck.blow.roll, struck.blow.faces, len(struck.blow.their_faces)) == (1, (), 2)
    assert struck.blow.armour.name == "Leather"
    assert f"real dice against app's dice {struck.throws()[0].word}" in User(fight.gm).view.text
    for phone in fight.phones:
        assert phone.app.notice.news.roll.headline() == struck.headline()
        assert phone.side.membership.table.feed[0].dice == "real dice against app's dice"
    assert fight.priest.side.membership.has_the_go
    party.assert_agreed(*fight.phones)


def test_a_power_is_an_opposed_roll_that_is_paid_for_uses_the_go_and_is_told_only_to_its_caster(fight):
    fight.tap(fight.knight, "Pass")
    fight.tap(fight.priest, "Pass")
    user = User(fight.adept)
    user.tap("Attack…")
    user.type("With", "Compulsion, costs 3")
    fight.tap(fight.adept, "+2")
    (rolled,) = fight.logged("adept", "contests-rolled")
    assert (rolled.check.trait, rolled.roll, rolled.their_check.trait) == ("Compulsion", 2, "Stamina")
    assert fight.at_the_table(fight.bandits[0]).play.wounds == ()
    assert (fight.adept.character.play.combat.queued, fight.adept.side.may_go) == (3, False)
    assert feed(fight.adept)[0] == rolled.headline()
    assert [each for each in feed(fight.knight) if each == rolled.headline()] == []


def test_one_who_waits_goes_last_and_only_once(fight):
    fight.tap(fight.knight, "Wait")
    assert fight.priest.side.membership.has_the_go
    fight.play("pass_go", who=["priest", "adept", *fight.bandits])
    assert "your go. Attack… Pass" in User(fight.knight).view.text


def test_foes_are_out_of_reach_until_the_gm_shows_them(table):
    table.play("start_combat", who=["knight", *table.bandits])
    table.play("reorder", order=["knight", *table.bandits])
    User(table.knight).tap("Attack…")
    assert [each.name for each in User(table.knight).view.all("button")] == ["Close"]
    table.tap(table.gm, "Show them")
    table.tap(table.knight, "Roll")
    assert len(table.logged(table.bandits[0], "struck")) == 1


def test_a_companion_is_treated_against_the_wounds_own_difficulty(table):
    table.play("mark_wound", who=["knight"], level="very-hurt")
    table.play("buy_test", who=["knight"], test="death")
    table.tap(table.priest, "Treat…", "−1")
    assert [each.level for each in table.knight.character.play.wounds] == ["very-hurt"]
    table.tap(table.priest, "+1 2 Fudge Points")
    assert [each.level for each in table.knight.character.play.wounds] == ["hurt"]
    assert table.priest.character.play.fudge_points == 3
    assert len([each for each in feed(table.adept) if "First Aid" in each]) == 1
    assert "Treat…" not in User(table.priest).view.text


def test_only_a_caster_restores_a_companion_and_nobody_else_hears_of_it(table):
    table.play("spend", who=["knight"], cost=3)
    assert "Restore…" not in User(table.priest).view.text
    User(table.adept).tap("Restore…")
    User(table.adept).type("Points", 2)
    table.tap(table.adept, "Restore them")
    assert (table.knight.character.play.stamina_marked, table.adept.character.play.power_marked) == (1, 1)
    assert [each for phone in (table.knight, table.priest) for each in feed(phone) if "Adept" in each] == []


def test_a_fudge_point_changes_an_attack_until_something_else_has_happened(fight):
    fight.play("strike", who=[fight.bandits[0]], target="priest", roll=1, their_roll=1, defence="dodge")
    assert [each.level for each in fight.priest.character.play.wounds] == ["very-hurt"]
    fight.tap(fight.priest, "+1 2 Fudge Points")
    assert [each.level for each in fight.priest.character.play.wounds] == ["hurt"]
    User(fight.priest).tap("+1 2 Fudge Points")
    fight.gm.play(key=fight.party.key, move="roll_test", who=["priest"], test="death", roll=3)
    fight.sync()
    assert "can no longer be changed" in unread(fight.priest)
    assert fight.priest.character.play.fudge_points == 3


@pytest.mark.parametrize("ticked", [True, False])
def test_an_intent_that_comes_after_its_go_is_offered_to_the_gm(fight, ticked):
    fight.knight.go_offline()
    User(fight.knight).tap("Attack…", "Roll")
    fight.play("pass_go", who=["knight"])
    fight.knight.online = True
    fight.sync()
    assert fight.logged("knight", "struck") == []
    gm = User(fight.gm)
    gm.tap("See it")
    if ticked:
        gm.type("Attack Bandit. It came too late to count by itself.", fight.party.held(fight.knight)[0])
    fight.tap(fight.gm, "Make the ticked moves")
    assert (len(fight.logged("knight", "struck")), "left it out" in unread(fight.knight)) == (
        ticked,
        not ticked,
    )


def test_outside_a_fight_a_stalled_intent_is_offered_too(table):
    table.play("mark_wound", who=["knight"], level="scratch")
    User(table.priest).tap("Treat…", "Treat it")
    table.party.time += 90
    table.sync()
    assert (len(table.knight.character.play.wounds), len(table.party.held(table.priest))) == (1, 1)


def test_the_gm_undoes_an_intent_and_the_phone_is_told(fight):
    before = fight.gm.everything
    fight.tap(fight.knight, "Attack…", "+2")
    fight.tap(fight.gm, "Undo")
    assert [each.play for each in fight.gm.everything.values() if hasattr(each, "play")] == [
        each.play for each in before.values() if hasattr(each, "play")
    ]
    assert unread(fight.knight) == "“Attack Bandit” did not count. The GM took it back."
    assert (fight.knight.side.may_go, fight.knight.app.notice.news) == (True, None)
    fight.tap(fight.gm, "Redo")
    assert len(fight.logged("knight", "struck")) == 1
    fight.party.assert_agreed(*fight.phones)


def test_the_gm_takes_back_a_players_own_move_and_the_phone_is_told(table):
    table.knight.move("spend", cost=2)
    table.sync()
    table.tap(table.gm, "Take it back")
    assert (table.knight.character.play.stamina_marked, feed(table.priest)) == (0, [])
    assert "The GM took it back" in unread(table.knight)
    assert "Take it back" not in User(table.gm).view.text
    table.party.assert_agreed(table.knight)


@pytest.mark.parametrize("held", [False, True])
def test_the_gm_sees_a_roll_that_was_undone_and_made_again(party, held):
    table = Together(party)
    if held:
        table.knight.go_offline()
        table.gm.play(key=party.key, move="spend", who=["knight"], cost=1)
    for roll in (-3, 2):
        table.knight.move("roll_check", trait="skill:sword", difficulty="Good", roll=roll)
        roll < 0 and table.knight.undo()
    table.knight.online = True
    table.sync()
    assert "Knight: Undid a roll: Failure against Good: Good Sword, dice −3" in User(table.gm).view.text
    assert [each for each in feed(table.priest) if "Undid" in each] == []


def test_a_phone_sends_one_intent_at_a_time_and_only_on_its_go(fight):
    assert attempt(fight.priest, "attack", target=fight.bandits[0]) == "It is not your go."
    fight.knight.move("attack", target=fight.bandits[0])
    assert "yet to get your last move" in attempt(fight.knight, "attack", target=fight.bandits[0])


def test_a_phone_that_is_needed_says_so_and_one_in_a_fight_stays_on(fight):
    assert draw(fight.knight.app).title == "Your go · Knight · Second Wind"
    assert [tuple(draw(each.app).attention) for each in (fight.priest, fight.gm)] == [("", True), ("", False)]
    fight.play("end_combat", who=["knight", "priest", "adept", *fight.bandits], cost=0)
    assert tuple(draw(fight.knight.app).attention) == ("", False)


def test_a_phone_that_swaps_codes_by_hand_is_left_in_peace(apart):
    assert tuple(draw(Together(apart).fight().knight.app).attention) == ("", False)


def forged(phone, *written, go=None):
    own = phone.side.membership
    first = own.acknowledged.get(own.writer, 0) + 1
    moves = tuple(
        NumberedMove(own.writer, number, each, intent=True, go=own.table.go if go is None else go)
        for number, each in enumerate(written, first)
    )
    return lambda letter: replace(letter, moves=moves)


def attack(target, who="knight", **more):
    return {"move": "attack", "who": [who], "arguments": {"target": target, **more.pop("given", {})}, **more}


@pytest.mark.parametrize(
    ("phone", "written", "reason"),
    [
        ("knight", attack("nobody"), "can see nobody like that"),
        ("knight", attack("lurker"), "can see nobody like that"),
        ("knight", attack("knight"), "Choose whom"),
        ("knight", attack("adept", who="priest"), "only their own character"),
        ("priest", attack("adept", who="priest"), "not the go of Priest"),
        ("knight", attack("adept", dice=[1, 1, -1, -1]), "rolled at the GM's table"),
        ("knight", attack("adept", given={"verdict": "mortal"}), "takes no “verdict”"),
        ("knight", attack("adept", given={"weapon": "spear"}), "does not carry"),
        ("knight", attack("adept", given={"roll": 3}), "cannot show +3"),
        ("knight", attack("adept", given={"luck": 6}), "has 5 Fudge Points"),
        ("knight", attack("adept") | {"move": "strike"}, "for the GM to do"),
        (
            "knight",
            attack("adept", given={"pool": "stamina", "points": 1}) | {"move": "restore_companion"},
            "Power",
        ),
        ("knight", {"move": "answer", "who": ["knight"], "arguments": {"request": "x"}}, "no longer waits"),
    ],
)
def test_a_forged_intent_is_refused_with_its_reason_and_changes_nothing(fight, phone, written, reason):
    lurker = replace(fight.at_the_table(fight.bandits[0]), id="lurker", name="Lurker")
    fight.gm.save("", [replace(lurker, seat=replace(lurker.seat, shown=False))])
    phone, before = getattr(fight, phone), fight.gm.everything
    forge(fight.party, phone, forged(phone, written))
    fight.sync()
    assert reason in unread(phone)
    assert fight.gm.everything == before


def test_an_intent_that_is_sent_again_counts_once(fight):
    letter = forged(fight.knight, attack(fight.bandits[0]))
    for _ in range(2):
        forge(fight.party, fight.knight, letter)
    assert (len(fight.logged("knight", "struck")), fight.party.held(fight.knight)) == (1, [])


def test_a_flood_is_refused_whole(fight):
    before = fight.gm.everything
    forge(fight.party, fight.knight, forged(fight.knight, *[attack(fight.bandits[0])] * (MOST_SENT + 1)))
    fight.sync()
    assert unread(fight.knight).count("in ten seconds") == MOST_SENT + 1
    assert (fight.gm.everything, fight.party.held(fight.knight)) == (before, [])


def test_the_gm_is_offered_only_a_few_late_intents(fight):
    forge(fight.party, fight.knight, forged(fight.knight, *[attack(fight.bandits[0])] * 5, go="old"))
    assert len(fight.party.held(fight.knight)) == MOST_LATE
    assert fight.logged("knight", "struck") == []
