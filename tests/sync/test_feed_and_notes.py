"""What phones are told of the table: the feed, the recap, an alias, and notes."""

import json

import pytest

from secondwind.files.records import key_of
from secondwind.sync.protocol.messages import LONGEST_NOTE
from secondwind.sync.protocol.records import NOTES_KEPT
from tests.chronicled import markdown
from tests.sync.test_secrets import readable_by
from tests.sync.together import Together, feed
from tests.ui.user import User


def known_to(phone, party):
    return readable_by(phone, party) + json.dumps([phone.shared.texts, phone.session.texts])


def test_the_feed_has_public_lines_and_no_private_one_or_typed_cause(table):
    table.gm.add_line(key=table.party.key, text="The ford is in flood")
    table.gm.add_line(key=table.party.key, text="The guide sold them", private=True)
    table.play("spend", who=["priest"], cost=1, cause="Forging the letter")
    assert feed(table.knight)[1:] == ["The ford is in flood"]
    assert [each for each in ("sold them", "Forging") if each in known_to(table.knight, table.party)] == []


@pytest.mark.parametrize("meanwhile", ["add_line", "begin_scene", "end_session"])
def test_a_private_fight_stays_so_however_long_it_is(table, meanwhile):
    table.fight()
    first = next(iter(table.gm.app.library.chronicles.newest(table.party.campaign_id)))
    table.gm.mark_private(key=table.party.key, entries=[json.loads(first)["id"]], private=True)
    table.play("end_round", number=1)
    table.play("strike", who=[table.bandits[0]], target="priest", verdict="miss", defence="dodge")
    getattr(table.gm, meanwhile)(key=table.party.key, title="Later", text="Later", private=True)
    for _ in range(50):
        table.gm.play(
            key=table.party.key, move="strike", who=[table.bandits[0]], target="priest", verdict="miss"
        )
    table.sync()
    assert (feed(table.knight), feed(table.priest)[0]) == ([], "Bandit misses Priest")


def test_the_next_evening_opens_with_the_recap(party):
    table = Together(party)
    table.gm.end_session(key=party.key, title="The ford", recap="Three bandits fell.")
    table.sync()
    knight = User(table.knight.reloaded())
    assert "Last time: The ford Got it Three bandits fell." in knight.view.text
    knight.tap("Got it")
    assert "Three bandits" not in knight.view.text


def test_no_phone_holds_a_true_name_until_it_is_revealed(table):
    gm, party = table.gm, table.party
    gm.add_npc(key=party.key, line="Sir Corwin, Sword Good")
    rider = gm.named("Sir Corwin")
    table.play("start_combat", who=["knight", rider.id, *table.bandits])
    table.play("strike", who=[rider.id], target=table.bandits[0], verdict="scratch")
    gm.give_alias(character=key_of(rider), alias="A hooded rider")
    table.tap(gm, "Show them")
    table.play("strike", who=[rider.id], target="knight", verdict="scratch")
    assert feed(table.priest)[0] == "A hooded rider hits Knight (Scratch)"
    assert "A hooded rider is Sir Corwin" in User(gm).view.text
    files = gm.file_of("character:knight") + markdown(gm, for_players=True)
    assert "Corwin" not in files + "".join(known_to(each, party) for each in table.phones)
    gm.reveal_name(character=key_of(rider))
    table.sync()
    assert feed(table.priest)[0] == "“A hooded rider” is Sir Corwin"
    assert "Sir Corwin" in [each.name for each in table.priest.side.membership.party]


def test_an_npc_whom_nobody_has_seen_is_revealed_to_nobody(table):
    key = f"character:{table.bandits[0]}"
    table.gm.give_alias(character=key, alias="A shadow")
    table.gm.reveal_name(character=key)
    table.sync()
    assert feed(table.knight) == []


def test_a_note_and_its_answer_reach_only_those_addressed(party):
    table, gm = Together(party), User(party.gm)
    gm.tap("Pass a note…")
    gm.type("Knight", table.knight.tag)
    gm.type("Your note", "He is <b>forsworn</b>")
    table.tap(table.gm, "Send")
    knight = User(table.knight)
    knight.tap("Read it")
    assert "He is <b>forsworn</b>" in knight.view.text
    knight.type("Your answer", "I say nothing")
    table.tap(table.knight, "Send")
    gm.tap("Read it")
    assert "I say nothing" in gm.view.text
    gm.tap("Got it")
    assert ["A note from" in each.view.text for each in (gm, knight)] == [False, False]
    others = json.dumps(table.priest.shared.texts) + markdown(table.gm, for_players=True)
    assert [each for each in ("forsworn", "say nothing") if each in others] == []


def test_a_note_to_all_reaches_all_and_the_chronicle_keeps_every_one(table):
    for number in range(NOTES_KEPT + 1):
        table.gm.send_note(key=table.party.key, device="everyone", text=f"Omen {number}")
    table.sync()
    assert [len(each.side.unread_notes) for each in table.phones] == [NOTES_KEPT] * 3
    assert "Note to everyone: Omen 0" in markdown(table.gm, for_players=False)


@pytest.mark.parametrize(("text", "reason"), [(" ", "Write something"), ("x" * (LONGEST_NOTE + 1), "500")])
def test_a_blank_or_long_note_is_refused(table, text, reason):
    assert reason in table.gm.attempt("send_note", key=table.party.key, device="everyone", text=text).text
    assert reason in table.knight.attempt("write_to_gm", key=table.party.key, text=text).text


def test_a_note_goes_to_nobody_by_default(table):
    assert (
        table.gm.attempt("send_note", key=table.party.key, text="Psst").text == "Choose whom the note is for."
    )
