"""An event counts once however it travels, and nothing is taken back unseen."""

import pytest

from secondwind.app.navigation import address_of
from secondwind.app.undo_redo import next_step
from secondwind.files.records import key_of
from secondwind.storage import deleted
from tests.games.deryni.fighters import KNIGHT
from tests.party import Device, Party
from tests.support import Tab, vers
from tests.ui.user import User

MARCH = {"cost": 1, "every": 180, "minutes": 180, "cause": "March"}
KEY = key_of(KNIGHT)


def marked(party, phone):
    return phone.character.play.stamina_marked, party.at_the_table(phone).play.stamina_marked


def modifiers(character):
    return [each.name for each in character.play.modifiers]


def with_a_waiting_move(party, **move):
    phone = party.joins(KNIGHT)
    party.gm_moves(phone, "spend", cost=1)
    phone.move(**move or {"move": "spend", "cost": 2})
    party.by_hand(phone)
    assert len(party.held(phone)) == 1
    return phone


def test_a_march_that_is_read_before_the_partys_is_paid_once(apart):
    phone = apart.joins(KNIGHT)
    phone.move("timed", **MARCH)
    apart.by_hand(phone)
    assert "The GM has 1 move of yours to rule on" in phone.app.notice.text
    apart.gm.play(key=apart.key, move="timed", **MARCH)
    gm = User(apart.gm)
    gm.tap("See it")
    assert gm.tap("Make the ticked moves") == "Knight: made 0 of 1 move"
    apart.by_hand(phone)
    assert marked(apart, phone) == (1, 1)


def test_a_turn_that_is_ended_during_an_outage_waits_for_the_gm():
    party = Party("vers")
    phone = party.joins(vers())
    phone.move("act", ability={"pool": "fatigue", "size": "complex"})
    party.settle()
    before = party.at_the_table(phone)
    phone.go_offline()
    phone.move("end_turn")
    phone.online = True
    party.settle()
    assert (party.at_the_table(phone).play, len(party.held(phone))) == (before.play, 1)


def test_what_came_after_a_rest_stays_after_it(apart):
    phone = apart.joins(KNIGHT)
    phone.move("rest", minutes=120)
    phone.move("spend", cost=1)
    apart.by_hand(phone)
    apart.rule_on(phone)
    apart.by_hand(phone)
    assert marked(apart, phone) == (1, 1)


@pytest.mark.parametrize("phones_clock", [-3600, 0, 90, 3600])
@pytest.mark.parametrize(("stall", "marks", "waiting"), [(1, 2, 0), (90, 1, 1)])
def test_the_table_judges_a_live_letters_age_by_its_own_clock(live, phones_clock, stall, marks, waiting):
    phone = Device(live)
    phone.app._now = lambda: live.time + phones_clock
    live.joins(KNIGHT, phone)
    phone.move("spend", cost=1)
    live.time += stall
    live.gm_moves(phone, "spend", cost=1)
    live.settle()
    assert (marked(live, phone), len(live.held(phone))) == ((marks, marks), waiting)


@pytest.mark.parametrize("file_first", [True, False])
def test_a_modifier_that_comes_by_file_and_by_letter_is_there_once(apart, file_first):
    phone = apart.joins(KNIGHT)
    phone.move("add_modifier", name="Drunk", value=-1)
    file, letter = phone.file_of(KEY), phone.post()
    for text in (file, letter) if file_first else (letter, file):
        said = apart.gm.import_text(text=text)
        if apart.gm.app.pending_import.opened_files:
            said = apart.gm.finish_import()
    apart.by_hand(phone)
    assert (modifiers(phone.character), apart.held(phone), "Drunk" in said) == (["Drunk"], [], False)
    apart.assert_agreed(phone)


def test_a_joined_phone_refuses_a_file_that_would_change_its_play(apart):
    phone, tablet = apart.joins(KNIGHT), Tab()
    tablet.receive(phone.file_of(KEY))
    tablet.play(key=KEY, move="add_modifier", name="Drunk", value=-1)
    notice = phone.attempt("import_text", text=tablet.file_of(KEY))
    if notice.tone != "refused":
        notice = phone.attempt("finish_import")
    assert "play and growth change only by moves" in notice.text
    assert modifiers(phone.character) == []


def test_deleting_the_character_first_lets_no_such_file_in_and_can_be_undone(apart):
    phone, tablet = apart.joins(KNIGHT), Tab()
    tablet.receive(phone.file_of(KEY))
    tablet.play(key=KEY, move="add_modifier", name="Drunk", value=-1)
    phone.delete(key=KEY)
    assert (
        "play and growth change only by moves" in phone.attempt("import_text", text=tablet.file_of(KEY)).text
    )
    phone.go(address="#/")
    phone.undo()
    assert modifiers(phone.character) == []


def test_a_joined_phone_takes_a_file_that_changes_only_the_sheet(apart):
    phone, tablet = apart.joins(KNIGHT), Tab()
    tablet.receive(phone.file_of(KEY))
    tablet.write(KEY, "kit.notes", "Owes the miller.")
    phone.receive(tablet.file_of(KEY))
    if phone.app.pending_import.opened_files:
        phone.finish_import()
    apart.by_hand(phone)
    assert apart.at_the_table(phone).kit.notes == "Owes the miller."


def test_a_joined_phone_refuses_to_restore_play_and_keeps_the_row(apart):
    phone = Device(apart)
    phone.receive(apart.gm.file_of(apart.gm.example("knight")))
    key = phone.app.navigation.key
    apart.gm.seat(key=apart.key, character=key)
    apart.gm.play(key=key, move="spend", cost=1)
    phone.play(key=key, move="mark_wound", level="hurt")
    apart.joins(key, phone)
    rows = [each.key for each in deleted.entries(phone.app.store.texts) if "play.tracks" in each.parts]
    assert "play and growth change only by moves" in phone.attempt("restore", entries=rows).text
    assert not phone.character.play.wounds
    assert set(rows) <= phone.app.store.texts.keys()


def test_a_joined_phone_may_lower_a_pool_under_its_marks_and_undo_that(apart):
    phone = apart.joins(KNIGHT)
    apart.gm_moves(phone, "spend", cost=3)
    apart.by_hand(phone)
    phone.write(KEY, "build.attributes.stamina", "Poor")
    apart.by_hand(phone)
    assert max(marked(apart, phone)) < 3
    phone.undo()
    apart.by_hand(phone)
    assert marked(apart, phone) == (3, 3)


def test_a_backup_on_a_joined_phone_says_that_play_stays(apart):
    phone = apart.joins(KNIGHT)
    backup = phone.backup()
    phone.move("spend", cost=2)
    phone.write(KEY, "kit.notes", "Later.")
    phone.receive(backup)
    assert "so those stay as they were" in phone.replace_everything()
    assert (phone.character.play.stamina_marked, phone.character.kit.notes) == (2, "")


def test_a_phone_offers_no_undo_that_the_table_would_decline(party):
    phone = Device(party)
    key = phone.example("knight")
    phone.play(key=key, move="spend", cost=1)
    party.joins(key, phone)
    assert next_step(phone.app, phone.app.undos) is None
    phone.move("change_fudge_points", by=1)
    party.exchange(phone)
    assert next_step(phone.app, phone.app.undos).sent
    party.gm_moves(phone, "spend", cost=1)
    party.exchange(phone)
    assert next_step(phone.app, phone.app.undos) is None


def test_a_move_that_waits_for_the_gm_can_be_taken_back(apart):
    phone = with_a_waiting_move(apart)
    phone.undo()
    apart.by_hand(phone)
    assert (marked(apart, phone), apart.held(phone)) == ((1, 1), [])


@pytest.mark.parametrize("removed_first", [False, True])
def test_a_lost_phones_waiting_moves_still_wait(apart, removed_first):
    lost, new = with_a_waiting_move(apart), apart.asks()
    if removed_first:
        apart.gm.remove_device(key=apart.key, device=lost.tag)
    apart.gm.hand_over(key=apart.key, device=new.tag, character=KEY, alone=True)
    apart.gm.go(address=address_of(apart.key))
    gm = User(apart.gm)
    gm.tap("See it")
    gm.tap("Make the ticked moves")
    apart.by_hand(new)
    assert marked(apart, new) == (3, 3)


def test_the_gms_undo_of_a_ruling_lets_its_moves_wait_again(apart):
    phone = with_a_waiting_move(apart, move="add_modifier", name="Drunk", value=-1)
    apart.gm.go(address=address_of(apart.key))
    apart.rule_on(phone)
    apart.by_hand(phone)
    apart.gm.undo()
    apart.gm.redo()
    assert (modifiers(apart.at_the_table(phone)), apart.held(phone)) == (["Drunk"], [])
    apart.gm.undo()
    apart.by_hand(phone)
    assert "The GM has 1 move of yours to rule on" in phone.app.notice.text
    assert modifiers(phone.character) == []
    apart.rule_on(phone)
    apart.by_hand(phone)
    assert modifiers(phone.character) == ["Drunk"]


def test_a_move_that_a_restored_backup_has_made_waits_no_longer(apart):
    phone = with_a_waiting_move(apart, move="spend", cost=1)
    apart.gm.go(address=address_of(apart.key))
    apart.rule_on(phone)
    apart.by_hand(phone)
    backup, marked = apart.gm.backup(), phone.character.play.stamina_marked
    apart.gm.undo()
    apart.gm.receive(backup)
    apart.gm.replace_everything()
    assert (apart.at_the_table(phone).play.stamina_marked, apart.held(phone)) == (marked, [])


@pytest.mark.parametrize("has_left_the_second", [False, True])
def test_an_old_tables_copy_does_not_replace_a_character_that_has_moved_on(has_left_the_second):
    first, second = Party(live=False), Party(live=False, name="The Fens", seed=100)
    phone = first.joins(KNIGHT)
    phone.leave_table(key=first.key)
    phone.party = second
    second.joins(KEY, phone)
    phone.write(KEY, "kit.notes", "Sold the Marches.")
    phone.move("spend", cost=2)
    second.by_hand(phone)
    if has_left_the_second:
        phone.leave_table(key=second.key)
    before, phone.party = phone.app.character(KEY), first

    first.asks("handed", phone)
    first.gm.hand_over(key=first.key, device=phone.tag, character=KEY)
    for _ in range(2):
        first.by_hand(phone)
    assert phone.app.character(KEY) == before
    assert first.gm.app.character(KEY).kit.notes == ""
    assert "your own copy has been at another table" in User(phone).view.text


def test_a_player_who_leaves_is_shown_as_having_left(live):
    phone = live.joins(KNIGHT)
    phone.leave_table(key=live.key)
    live.settle()
    live.gm.go(address=address_of(live.key, "players"))
    text = User(live.gm).view.text
    assert ("Has left the table" in text, "Not connected" in text) == (True, False)


def test_a_player_who_comes_back_is_the_same_device_and_loses_no_unsent_move(party):
    phone = party.joins(KNIGHT)
    party.gm_moves(phone, "spend", cost=1)
    party.exchange(phone)
    phone.go_offline()
    phone.move("spend", cost=2)
    phone.leave_table(key=party.key)
    phone.online = True
    party.asks(KEY, phone)
    party.gm.go(address=address_of(party.key, "players"))
    gm = User(party.gm)
    gm.tap("Admit…")
    assert "another device" not in gm.view.text
    gm.tap("Admit")
    for _ in range(2):
        party.exchange(phone)
    assert (marked(party, phone), len(party.gm.side.members)) == ((3, 3), 1)


def test_the_party_sees_a_vers_condition_without_its_number():
    party = Party("vers")
    phone, _ = party.joins(vers()), party.joins(vers(id="bea", play={"conditions": {"wounded": 2}}))
    assert party.gm.named("Bea").penalty
    assert not any(each.isdigit() for each in phone.side.membership.party[0].status)
