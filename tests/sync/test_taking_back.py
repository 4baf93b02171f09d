"""What a player takes back stays taken back, whatever waits for the GM or has gone ahead by file."""

from dataclasses import replace

import pytest

from secondwind.core.entry_refs import refs_of
from secondwind.files.records import key_of
from tests.games.deryni.fighters import KNIGHT
from tests.party import Party
from tests.support import vers

KEY = key_of(KNIGHT)
MOVES = {
    "points": {"move": "change_fudge_points", "by": -1},
    "gain": {"move": "raise_trait", "trait": "skill:juggling"},
    "modifier": {"move": "add_modifier", "name": "Drunk", "value": -1},
    "marks": {"move": "spend", "cost": 2},
}


@pytest.fixture
def phone(apart):
    phone = apart.joins(KNIGHT)
    apart.gm_moves(phone, "award", experience=9, fudge_points=5)
    apart.by_hand(phone)
    return phone


def state(character):
    play = character.play
    return play.fudge_points, character.growth.gains, play.modifiers, play.stamina_marked


def take_file(gm, text):
    gm.import_text(text=text)
    if gm.app.pending_import.opened_files:
        gm.finish_import()
    gm.close()


def overtaken(party, phone, **move):
    """The GM does something after that move, and the phone hears of it before the table has the move."""
    phone.move(**move)
    party.gm_moves(phone, "award", experience=1)
    phone.import_text(text=party.gm.post())


def test_a_refund_waits_behind_its_purchase(apart, phone):
    overtaken(apart, phone, **MOVES["gain"])
    phone.move("take_back_gain", gain=refs_of(phone.character.growth.gains)[0])
    apart.by_hand(phone)
    assert len(apart.held(phone)) == 2
    apart.rule_on(phone)
    apart.by_hand(phone)
    assert (phone.character.growth.gains, phone.character.growth.points) == ((), 10)
    assert phone.side.membership.unread == ()


def test_marking_up_to_a_box_waits_behind_the_cost_before_it(apart, phone):
    overtaken(apart, phone, **MOVES["marks"])
    phone.move("mark_up_to", pool="stamina", box=3)
    expected = phone.character.play.stamina_marked
    apart.by_hand(phone)
    apart.rule_on(phone)
    assert apart.at_the_table(phone).play.stamina_marked == expected == 3


def test_a_fudge_point_waits_behind_the_roll_that_it_improves(apart, phone):
    phone.move("roll_check", trait="attribute:stamina", difficulty="Superb")
    apart.by_hand(phone)
    overtaken(apart, phone, move="roll_check", trait="attribute:agility", difficulty="Superb")
    phone.move("improve_roll")
    shown = phone.character.play.log[-2:]
    apart.by_hand(phone)
    assert len(apart.held(phone)) == 2
    apart.rule_on(phone)
    assert apart.at_the_table(phone).play.log[-2:] == shown


@pytest.mark.parametrize("first", ["marks", "modifier"])
def test_ordinary_play_does_not_wait_behind_a_held_move(apart, phone, first):
    overtaken(apart, phone, **MOVES[first])
    phone.move("spend", cost=1)
    phone.move("add_modifier", name="Cold", value=-1)
    phone.move("roll_check", trait="attribute:stamina", difficulty="Fair")
    phone.move(**MOVES["points"])
    apart.by_hand(phone)
    assert (len(apart.held(phone)), phone.side.membership.unread) == (1, ())


@pytest.mark.parametrize(
    ("kind", "order"), [*((each, "f") for each in MOVES), ("marks", "fl"), ("points", "af"), ("gain", "alf")]
)
def test_undo_takes_back_a_move_that_a_file_brought_first(apart, phone, kind, order):
    before = state(phone.character)
    phone.move(**MOVES[kind])
    steps = {
        "f": lambda: take_file(apart.gm, phone.file_of(KEY)),
        "l": lambda: apart.gm.import_text(text=phone.post()),
        "a": lambda: apart.gm_moves(phone, "change_fudge_points", by=1),
    }
    for step in order:
        steps[step]()
    phone.undo()
    apart.by_hand(phone)
    assert state(phone.character) == (before[0] + order.count("a"), *before[1:])
    assert (phone.side.membership.unread, apart.held(phone)) == ((), [])
    apart.assert_agreed(phone)


def test_marks_from_a_file_stay_once_the_gm_has_added_to_them(apart, phone):
    phone.move(**MOVES["marks"])
    take_file(apart.gm, phone.file_of(KEY))
    apart.gm_moves(phone, "spend", cost=1)
    phone.undo()
    apart.by_hand(phone)
    assert phone.character.play.stamina_marked == 3
    assert "so the move stays" in phone.side.membership.unread[0]


@pytest.mark.parametrize(
    "before", [{"growth.awards": [{"points": 99}]}, {"play.fudge_points": 7}, {"play.log": 1}]
)
def test_an_undo_with_a_false_footprint_changes_nothing(apart, phone, before):
    phone.move(**MOVES["marks"])
    take_file(apart.gm, phone.file_of(KEY))
    expected = apart.at_the_table(phone)
    phone.undo()
    move, undo = phone.side.membership.moves
    false = {"id": move.id, "before": {"play.stamina_marked": 0, **before}, "kept": {"play.log": 0}}
    phone.side.store(moves=(move, replace(undo, move={**undo.move, "footprint": false})))
    apart.by_hand(phone)
    assert (state(phone.character), phone.character.growth) == (state(expected), expected.growth)


def test_no_file_brings_a_point_that_the_gm_has_left_out(apart, phone):
    apart.gm_moves(phone, **MOVES["points"])
    phone.move(**MOVES["points"])
    file, expected = phone.file_of(KEY), phone.character.play.fudge_points
    apart.by_hand(phone)
    apart.rule_on(phone, [])
    take_file(apart.gm, file)
    assert apart.at_the_table(phone).play.fudge_points == expected


@pytest.mark.parametrize(("taps", "marked"), [("u", 1), ("ur", 3), ("uru", 1)])
def test_a_move_that_is_undone_after_leaving_does_not_count_on_rejoining(apart, phone, taps, marked):
    phone.move("spend", cost=1)
    phone.move("spend", cost=2)
    phone.leave_table(key=apart.key)
    for tap in taps:
        phone.undo() if tap == "u" else phone.redo()
    apart.asks(KEY, phone)
    apart.gm.admit(key=apart.key, device=phone.tag, take={"play-tracks": "mine"})
    for _ in range(2):
        apart.by_hand(phone)
    assert (phone.character.play.stamina_marked, phone.side.membership.unread) == (marked, ())
    apart.assert_agreed(phone)


def test_a_table_that_has_gone_back_to_a_backup_keeps_each_line_of_both_logs_once():
    party = Party("vers", live=False)
    phone = party.joins(vers())
    backup = party.gm.backup()

    def act(device, name):
        device.play(
            key=key_of(phone.character), move="act", ability={"name": name, "pool": "fatigue"}, allow=True
        )

    act(phone, "Leap")
    party.by_hand(phone)
    party.gm.receive(backup)
    party.gm.replace_everything()
    act(party.gm, "Climb")
    act(party.gm, "Dive")
    act(phone, "Swim")
    assert "has yet to admit" in phone.import_text(text=party.gm.post())
    party.by_hand(phone)
    party.gm.admit(key=party.key, device=phone.tag)
    party.by_hand(phone)
    party.rule_on(phone)
    log = repr(party.at_the_table(phone).play.log)
    assert [log.count(each) for each in ("Leap", "Climb", "Dive", "Swim")] == [1, 1, 1, 1]
