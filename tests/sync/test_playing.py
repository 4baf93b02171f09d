"""Moves on two devices: live, apart, and taken back."""

import pytest

from secondwind.app.navigation import address_of
from secondwind.core.move import Move
from secondwind.files.records import key_of
from secondwind.games import GAMES
from secondwind.sync.merging import phone_sync
from tests.chronicled import ADEPT, headlines
from tests.games.deryni.fighters import KNIGHT, PRIEST
from tests.party import RELAY, Device, Party
from tests.support import plain, vers
from tests.ui.user import User

MARCH = {"cost": 1, "every": 180, "minutes": 180, "cause": "March"}


def marked(party, phone):
    return phone.character.play.stamina_marked, party.at_the_table(phone).play.stamina_marked


def test_the_gms_one_and_the_players_two_make_three(live):
    phone = live.joins(KNIGHT)
    live.gm_moves(phone, "spend", cost=1)
    phone.move("spend", cost=2)
    assert marked(live, phone) == (2, 1)
    live.settle()
    assert marked(live, phone) == (3, 3)
    assert live.gm.app.notice.text.startswith("Knight: ")


def test_moves_made_apart_apply_if_the_gm_has_changed_nothing(apart):
    phone = apart.joins(KNIGHT)
    phone.move("spend", cost=1)
    apart.gm.import_text(text=phone.post())
    apart.gm_moves(phone, "roll_check", trait="attribute:stamina", difficulty="Fair")
    phone.move("spend", cost=1)
    apart.by_hand(phone)
    assert (marked(apart, phone), apart.held(phone)) == ((2, 2), [])


def test_otherwise_the_gm_ticks_them_with_time_unticked_and_the_player_is_told(apart):
    phone = apart.joins(KNIGHT)
    apart.gm.play(key=apart.key, move="timed", **MARCH)
    phone.move("timed", **MARCH)
    phone.move("spend", cost=1, cause="Climbing")
    apart.by_hand(phone)
    assert "2 moves with the GM" in User(phone).view.text

    gm = User(apart.gm)
    gm.tap("See them")
    ticks = [each for each in gm.view.all("input") if each.attributes["type"] == "checkbox"]
    assert ["checked" in each.attributes for each in ticks] == [False, True]
    assert "Climbing: 1 Stamina, now Tired" in gm.view.text
    assert gm.tap("Make the ticked moves") == "Knight: made 1 of 2 moves"
    apart.by_hand(phone)
    assert marked(apart, phone) == (2, 2)

    player = User(phone)
    player.tap("See why")
    assert "March" in player.view.text
    player.tap("Got it")
    apart.by_hand(phone)
    assert "did not count" not in player.view.text


def test_a_move_that_waited_on_a_locked_phone_is_not_taken_for_live(live):
    phone = live.joins(KNIGHT)
    phone.go_offline()
    phone.move("spend", cost=1)
    live.gm_moves(phone, "spend", cost=1)
    live.time, phone.online = live.time + 600, True
    live.settle()
    assert (marked(live, phone), len(live.held(phone))) == ((1, 1), 1)


def test_the_two_need_not_be_online_together(live):
    phone = live.joins(KNIGHT)
    live.gm.go_offline()
    live.settle()
    assert phone.word == "waiting"
    phone.move("spend", cost=1)
    phone.go_offline()
    live.gm.online = True
    live.settle()
    live.gm.go_offline()
    phone.online = True
    live.settle()
    live.assert_agreed(phone)
    assert marked(live, phone) == (1, 1)


def test_one_relay_of_two_is_enough_and_two_double_nothing(live):
    live.gm.choose_carrier(key=live.key, carrier="own", own=f"{RELAY} wss://other.test")
    phone = live.joins(KNIGHT)
    phone.move("spend", cost=1)
    live.settle()
    live.relay.restart()
    assert phone.word == "live"
    phone.move("spend", cost=1)
    live.settle()
    assert marked(live, phone) == (2, 2)


def test_while_live_the_clock_is_the_gms(live):
    phone = live.joins(KNIGHT)
    assert "the GM passes the time" in phone.attempt("play", move="sleep").text
    assert "Rest…" not in User(phone).view.text
    live.gm.play(key=live.key, move="timed", **MARCH)
    live.settle()
    assert phone.character.now == live.at_the_table(phone).now == "Day 1, 11:00"
    assert "March" in phone.app.notice.text


def test_a_rest_apart_does_not_move_the_tables_clock(apart):
    phone = apart.joins(KNIGHT)
    phone.move("spend", cost=1)
    phone.move("rest", minutes=120)
    apart.by_hand(phone)
    apart.rule_on(phone)
    apart.by_hand(phone)
    assert marked(apart, phone) == (0, 0)
    assert phone.character.now == "Day 1, 08:00"


def test_in_vers_the_turn_is_the_gms():
    party = Party("vers")
    phone, other = party.joins(vers(id="ann")), party.joins(vers(id="bea"))
    phone.move("act", ability={"pool": "fatigue", "size": "complex"})
    other.move("breather")
    assert phone.attempt("play", move="end_turn").tone == "refused"
    party.settle()
    assert other.character.now == "Turn 1"
    party.gm.play(key=party.key, move="end_turn")
    party.settle()
    assert {phone.character.now, other.character.now} == {"Turn 2"}
    party.assert_agreed(phone, other)


def test_undo_takes_a_move_back_at_the_table_and_out_of_the_chronicle(party):
    phone = party.joins(KNIGHT)
    before = headlines(party.gm)
    phone.move("mark_wound", level="hurt")
    party.exchange(phone)
    assert headlines(party.gm) != before
    phone.undo()
    assert not phone.character.play.wounds
    party.exchange(phone)
    assert (party.at_the_table(phone).play.wounds, headlines(party.gm)) == ((), before)


def test_redo_has_the_same_dice(party):
    phone = party.joins(KNIGHT)
    phone.move("roll_check", trait="skill:sword", difficulty="Fair")
    log = phone.character.play.log
    phone.undo()
    party.exchange(phone)
    phone.redo()
    party.exchange(phone)
    assert party.at_the_table(phone).play.log == log


def test_undo_never_takes_back_the_gms_move_and_redo_then_doubles_nothing(live):
    phone = live.joins(KNIGHT)
    phone.move("spend", cost=1)
    live.settle()
    live.gm_moves(phone, "spend", cost=1)
    phone.undo()
    phone.redo()
    live.settle()
    assert marked(live, phone) == (2, 2)
    assert "so the move stays" in phone.side.membership.unread[0]


def test_the_gms_undo_never_takes_back_a_players_move(live):
    phone = live.joins(KNIGHT)
    live.gm.go(address=address_of(live.key))
    live.gm.play(move="spend", cost=1)
    live.settle()
    phone.move("spend", cost=2)
    live.settle()
    assert "has changed the same thing since" in live.gm.attempt("undo").text
    assert marked(live, phone) == (3, 3)
    phone.undo()
    live.settle()
    live.gm.undo()
    live.settle()
    assert marked(live, phone) == (0, 0)


def test_a_players_roll_does_not_block_the_gms_undo(live):
    phone = live.joins(KNIGHT)
    live.gm.go(address=address_of(live.key))
    live.gm.play(move="pass_days", days=30)
    live.settle()
    phone.move("roll_check", trait="skill:sword", difficulty="Fair")
    roll = phone.character.play.log[-1]
    live.settle()
    live.gm.undo()
    live.settle()
    assert (phone.character.now, phone.character.play.log) == ("Day 1, 08:00", (roll,))


def test_news_that_comes_behind_a_dialog_is_told_when_it_closes(live):
    phone = live.joins(KNIGHT)
    reader = User(phone)
    reader.tap("Spend more…")
    assert "March" not in reader.view.text
    live.gm_moves(phone, "spend", cost=1, cause="Fording")
    live.settle()
    assert not phone.app.notice.text
    assert "Meanwhile: Fording" in reader.tap("Effort 1")


def test_a_copy_of_the_table_sleeps_until_it_takes_over_and_then_the_first_sleeps(live):
    phone, first, copy = live.joins(KNIGHT), live.gm, Device(live)
    copy.receive(first.backup())
    assert (live.settle(), copy.lines, phone.word) == (0, [], "live")
    assert copy.attempt("send_by_hand", key=live.key).tone == "refused"

    for new, old, cost in ((copy, first, 1), (first, copy, 2)):
        new.go(address=address_of(live.key))
        User(new).tap("Run it from here")
        live.gm = new
        live.settle()
        new.admit(key=live.key, device=phone.tag)
        live.settle()
        phone.move("spend", cost=1)
        live.settle()
        assert (old.side.host.dormant, old.lines, marked(live, phone)) == (True, [], (cost, cost))


def test_the_gms_undo_reaches_the_phone_with_a_word(live):
    phone = live.joins(KNIGHT)
    live.gm.go(address=address_of(live.key))
    live.gm.play(move="spend", cost=2)
    live.settle()
    live.gm.undo()
    live.settle()
    assert (marked(live, phone), phone.app.notice.text) == ((0, 0), "As the table has it: Fit")


def test_an_old_file_imported_on_the_phone_does_not_overwrite_tonight(live):
    phone = live.joins(KNIGHT)
    old = phone.backup()
    live.gm_moves(phone, "spend", cost=2)
    live.settle()
    phone.receive(old)
    phone.replace_everything()
    live.settle()
    assert marked(live, phone) == (2, 2)


def test_a_table_restored_from_a_backup_gets_tonight_back_from_the_phones(live):
    phone = live.joins(ADEPT)
    backup = live.gm.backup()
    phone.move("spend", cost=4, kind="magic")
    live.settle()
    live.gm.shut()
    live.gm = Device(live)
    live.gm.receive(backup)
    live.gm.take_over(key=live.key)
    live.settle()
    assert phone.character.play.power_marked == 4
    live.gm.admit(key=live.key, device=phone.tag)
    live.settle()
    assert live.at_the_table(phone).play.power_marked == 4
    live.assert_agreed(phone)


def test_more_moves_than_a_letter_holds_are_compared_instead(apart, monkeypatch):
    monkeypatch.setattr(phone_sync, "MOST_MOVES", 3)
    phone = apart.joins(PRIEST)
    for _ in range(5):
        phone.move("change_fudge_points", by=1)
    apart.by_hand(phone)
    apart.gm.admit(key=apart.key, device=phone.tag)
    apart.by_hand(phone)
    assert apart.at_the_table(phone).play.fudge_points == 10
    apart.assert_agreed(phone)


def test_two_tabs_act_on_a_letter_once_and_both_say_live(live):
    phone = live.joins(KNIGHT)
    first, second = live.gm, live.gm.beside()
    for tab in (second, first):
        tab.go(address=address_of(live.key))
        phone.move("spend", cost=1)
        live.settle()
        assert [len(each.lines) for each in (first, second)] == [tab is first, tab is second]
        assert {first.word, second.word} == {"live"}
    assert marked(live, phone) == (2, 2)


def test_a_move_costs_a_letter_an_update_and_a_receipt(live):
    phone, _ = live.joins(KNIGHT), live.joins(PRIEST)
    phone.move("change_fudge_points", by=1)
    assert live.settle() <= 4
    assert live.settle() == 0


@pytest.mark.parametrize("game", GAMES)
def test_every_move_is_either_a_players_or_known_to_be_the_gms(game):
    gms = {
        "deryni": "set_clock rejoin rule_on_warning delete_note strike reorder roll_tests rule_on_death "
        "award birthday take_back_birthday pass_year withdraw call_roll propose_ritual",
        "vers": "rejoin withdraw call_roll award strike give_momentum back_in",
        "fudge": "set_clock rejoin rule_on_warning delete_note strike reorder rule_on_death award withdraw "
        "call_roll",
    }
    party = Party(game, live=False)
    phone = party.joins({"deryni": KNIGHT, "vers": vers(), "fudge": plain()}[game])
    refused = {
        name
        for name in GAMES[game].moves
        for move in [Move(name, (phone.character.id,), {})]
        if not any(GAMES[game].as_made_by_a_player(move, intent=intent) for intent in (False, True))
    }
    assert refused == set(gms[game].split())
    assert "for the GM to do" in phone.attempt("play", key=key_of(phone.character), move="rejoin").text


def test_messages_do_not_grow_with_notes_and_awards(live):
    phone, sizes = live.joins(ADEPT), []
    for _ in range(2):
        for _ in range(30):
            live.gm.play(key=live.key, move="spend", cost=6, kind="magic", cause="Healing the sick")
            live.gm.play(key=live.key, move="award", experience=1)
            live.gm.play(key=live.key, move="pass_days", days=8)
        live.settle()
        live.relay.carried.clear()
        phone.move("change_fudge_points", by=1)
        live.settle()
        sizes.append(sum(len(data) for _, data in live.relay.carried))
    assert len(phone.character.play.long_term) == len(phone.character.growth.awards) == 60
    assert sizes[1] < 1.03 * sizes[0]

    live.gm_moves(phone, "delete_note", note=3)
    live.settle()
    assert len(phone.character.play.long_term) == 59
    live.assert_agreed(phone)
