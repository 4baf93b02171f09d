"""Joining and leaving a table, and what then travels by itself."""

from dataclasses import replace

import pytest

from secondwind.app.navigation import address_of
from secondwind.files.records import key_of
from secondwind.sync.gm import MOST_ASKING
from secondwind.sync.protocol import offline
from tests.chronicled import ADEPT, PAGE, headlines
from tests.games.deryni.fighters import KNIGHT, PRIEST
from tests.party import RELAY, Device, Party
from tests.support import with_a_rulebook
from tests.ui.user import User


def seated_by_the_gm(party, character):
    party.gm.save("", [replace(character, rules=party.gm.side.campaign.rules)])
    party.gm.seat(key=party.key, character=key_of(character))
    return key_of(character)


def test_nothing_reaches_the_table_until_the_gm_admits_the_device(party):
    phone = party.asks("knight")
    phone.move("spend", cost=1)
    party.exchange(phone)
    assert party.gm.app.library.seated(party.gm.side.campaign) == []

    party.gm.admit(key=party.key, device=phone.tag)
    party.exchange(phone)
    assert party.at_the_table(phone).play.stamina_marked == 1
    assert phone.character.rules.campaign == party.campaign_id
    party.assert_agreed(phone)


def test_a_move_made_between_the_letter_and_the_admission_counts_once(apart):
    phone = apart.asks(KNIGHT)
    phone.move("spend", cost=1)
    apart.gm.admit(key=apart.key, device=phone.tag)
    phone.import_text(text=apart.gm.post())
    assert phone.character.play.stamina_marked == 1
    apart.by_hand(phone)
    assert apart.at_the_table(phone).play.stamina_marked == 1


def test_a_character_is_built_under_the_campaigns_rules_and_comes_by_itself(party):
    party.gm.write(party.key, "rules.options.rest", "each-pool")
    phone = party.joins("new", player="Guest")
    phone.create(rules=party.key, name="Morwen")
    phone.write(key_of(phone.character), "build.age", 31)
    party.exchange(phone)
    assert phone.character.rules.options.rest == "each-pool"
    assert party.at_the_table(phone).build.age == 31
    party.assert_agreed(phone)


def test_a_lost_phone_is_replaced_and_learns_nothing_new(party):
    lost = party.joins(ADEPT)
    party.gm_moves(lost, "spend", cost=2, kind="magic")
    new = party.asks(player="Guest")
    party.gm.hand_over(key=party.key, device=new.tag, character=key_of(ADEPT), alone=True)
    party.gm_moves(lost, "spend", cost=1, kind="magic")
    party.exchange(new)
    assert new.character.play.power_marked == 3

    if not party.live:
        lost.import_text(text=party.gm.post())
    assert lost.side.membership.standing == "removed"
    assert lost.character.play.power_marked < 3
    lost.move("sleep")
    party.exchange(new)
    assert party.at_the_table(new).play.power_marked == 3


def test_a_removed_device_can_ask_again_and_the_gm_compares_the_two_copies(party):
    phone = party.joins(KNIGHT)
    party.gm.remove_device(key=party.key, device=phone.tag)
    party.settle() if party.live else phone.import_text(text=party.gm.post())
    phone.move("spend", cost=2)
    party.asks(key_of(KNIGHT), phone)

    party.gm.go(address=address_of(party.key, "players"))
    reader = User(party.gm)
    reader.tap("Admit…")
    reader.type("Use the phone's", "theirs")
    reader.tap("Admit")
    party.exchange(phone)
    assert party.at_the_table(phone).play.stamina_marked == 2
    party.assert_agreed(phone)


def test_the_tables_copy_stays_unless_the_gm_says_otherwise(party):
    key = seated_by_the_gm(party, KNIGHT)
    phone = Device(party)
    phone.receive(party.gm.file_of(key))
    party.gm.play(key=key, move="spend", cost=2)
    party.joins(key, phone)
    assert phone.character.play.stamina_marked == 2


def test_a_phone_cannot_claim_an_npc(party):
    party.gm.add_npc(key=party.key, name="Spy")
    spy = party.gm.named("Spy")
    phone = party.asks(replace(KNIGHT, id=spy.id))
    assert "an NPC here" in party.gm.attempt("admit", key=party.key, device=phone.tag).text
    assert party.gm.named("Spy") == spy


def test_submissions_verdicts_rules_and_awards_travel(party):
    phone = party.joins(PAGE)
    key, gm = key_of(PAGE), party.gm
    phone.submit(key=key, paper="sheet")
    party.exchange(phone)
    assert party.at_the_table(phone).review.sheet.status == "submitted"

    gm.give_verdict(key=party.key, character=key, papers=["sheet"], status="approved")
    gm.write(party.key, "rules.options.rest", "each-pool")
    gm.end_session(key=party.key, experience=3)
    party.exchange(phone)
    assert phone.app.notice.text
    assert phone.character.review.sheet.status == "approved"
    assert phone.character.rules.options.rest == "each-pool"

    phone.move("raise_trait", trait="skill:riding")
    party.exchange(phone)
    party.assert_agreed(phone)
    assert any("Riding from Fair to Good" in line for line in headlines(gm))


def test_notes_written_on_both_sides_are_both_kept(party):
    phone = party.joins(KNIGHT)
    phone.write(key_of(KNIGHT), "kit.notes", "Owes the miller.")
    party.gm.write(key_of(KNIGHT), "kit.notes", "Has the bishop's letter.")
    party.exchange(phone)
    assert {"miller", "bishop"} == {
        word for word in ("miller", "bishop") if word in phone.character.kit.notes
    }
    party.assert_agreed(phone)


def test_rules_too_long_for_one_code_follow_the_invitation(party):
    campaign = party.gm.side.campaign
    rules = replace(with_a_rulebook(replace(KNIGHT, rules=campaign.rules)).rules, campaign=campaign.id)
    party.gm.save("", [replace(campaign, rules=rules)])
    assert len(offline.in_pieces(party.invitation)) == 1
    assert len(party.invitation) < 1200
    assert party.joins("knight").character.rules.skills == rules.skills


def test_a_character_deleted_on_the_phone_stays_deleted_until_it_is_fetched(party):
    phone = party.joins(KNIGHT)
    party.gm_moves(phone, "spend", cost=1)
    phone.delete(key=key_of(KNIGHT))
    party.exchange(phone)
    assert phone.character is None
    phone.fetch_character(key=party.key)
    party.exchange(phone)
    assert phone.character.play.stamina_marked == 1


def test_after_leaving_a_player_plays_alone(live):
    phone = live.joins(KNIGHT)
    phone.leave_table(key=live.key)
    phone.play(key=key_of(KNIGHT), move="sleep")
    live.settle()
    assert phone.lines == []
    assert live.gm.app.sync.live.present(live.gm.side) == set()


def test_opening_the_invitation_again_keeps_the_seat(party):
    phone = party.joins(KNIGHT)
    party.asks(key_of(KNIGHT), phone)
    assert [each.standing for each in party.gm.side.members] == ["seated"]


def test_opening_the_invitation_again_drops_no_move(party):
    phone = party.hands(seated_by_the_gm(party, PRIEST))
    phone.go_offline()
    phone.move("spend", cost=2)
    phone.go(address=party.invitation)
    assert "yet to rule on 1 move" in phone.attempt("join", character="new", live=party.live).text
    phone.online = True
    party.asks("handed", phone)
    assert party.at_the_table(phone).play.stamina_marked == 2


def test_a_player_changes_to_another_character_on_the_same_device(party):
    phone = party.joins(KNIGHT)
    phone.move("spend", cost=1)
    party.exchange(phone)
    phone.go(address=address_of(party.key, "players"))
    assert User(phone).view.find("a", "Play another character").attributes["href"] == party.invitation
    party.joins(PRIEST, phone)
    phone.move("spend", cost=2)
    party.exchange(phone)
    assert [party.gm.named(name).play.stamina_marked for name in ("Knight", "Priest")] == [1, 2]
    assert len(party.gm.side.members) == 1


def test_a_phone_is_told_that_its_character_has_left_the_table_and_can_bring_it_back(party):
    phone = party.joins(KNIGHT)
    party.gm.delete(key=key_of(KNIGHT))
    party.exchange(phone)
    assert phone.app.notice.text == "Knight is no longer at the GM's table"
    phone.move("spend", cost=1)
    party.joins(key_of(KNIGHT), phone)
    assert party.at_the_table(phone).play.stamina_marked == 1
    party.assert_agreed(phone)


def test_neither_side_offers_other_rules_for_a_character_on_a_phone(live):
    for device in (live.joins(KNIGHT), live.gm):
        device.go(address=address_of(key_of(KNIGHT), "rules"))
        view = User(device).view
        assert "Use other rules" not in view.text
        assert list(view.all("input")) == []


def test_those_who_ask_keep_their_order(live):
    for character in (PRIEST, ADEPT, KNIGHT):
        live.asks(character)
    assert [each.name for each in live.gm.view_of(address_of(live.key, "players")).asking] == [
        "Priest",
        "Adept",
        "Knight",
    ]


def test_the_gm_cannot_join_her_own_table(party):
    party.gm.go(address=party.invitation)
    assert "a table that you run here" in party.gm.attempt("join", character="new", live=False).text


def test_only_so_many_devices_can_ask_at_once(live):
    for _ in range(MOST_ASKING + 1):
        live.asks()
    assert len(live.gm.side.members) == MOST_ASKING


def test_no_device_connects_before_its_own_user_agrees():
    party = Party(live=False)
    phone = party.joins(PRIEST)
    assert not party.relays

    party.gm.choose_carrier(key=party.key, carrier="own", own=RELAY)
    party.by_hand(phone)
    assert (phone.lines, phone.app.sync.live.origins(), phone.word) == ([], [], "apart")

    assert "offers live play" in phone.app.notice.text
    phone.go(address=User(phone).view.find("a", "The GM offers live play").attributes["href"])
    assert "relay.test" in User(phone).view.text
    User(phone).tap("Go live")
    party.settle()
    assert (phone.word, party.gm.word) == ("live", "live")

    party.gm.choose_carrier(key=party.key, carrier="own", own=f"{RELAY} wss://other.test")
    party.settle()
    assert phone.app.sync.live.origins() == ["wss://relay.test"]


@pytest.mark.parametrize(
    ("typed", "relays"),
    [
        (" Example.org:8084/mqtt ", ("wss://Example.org:8084/mqtt",)),
        ("wss://a.test, wss://b.test\nwss://a.test", ("wss://a.test", "wss://b.test")),
        ("wss://gm:word@a.test/mqtt", ("wss://gm:word@a.test/mqtt",)),
        ("ws://127.0.0.1:9001", ("ws://127.0.0.1:9001",)),
    ],
)
def test_a_relay_is_named_as_people_type_it(apart, typed, relays):
    apart.gm.choose_carrier(key=apart.key, carrier="own", own=typed)
    assert apart.gm.side.relays == relays


@pytest.mark.parametrize(
    "typed", ["", "mqtt://a.test", "ws://a.test", "wss://a.test:99999", "wss://*", "wss://a.test;script-src"]
)
def test_an_address_that_cannot_work_is_refused(apart, typed):
    assert apart.gm.attempt("choose_carrier", key=apart.key, carrier="own", own=typed).tone == "refused"
    assert apart.gm.side.relays == ()


@pytest.mark.parametrize(
    ("site", "advised"), [("https://example.org/", True), ("http://192.168.1.9:8000/", False)]
)
def test_the_advice_about_the_installed_app_comes_first_where_there_can_be_one(live, site, advised):
    phone = Device(live)
    phone.device.platform, phone.device.site_url = "ios", site
    phone.go(address=live.invitation)
    before, _, after = User(phone).view.text.partition("Whom will you play?")
    assert ("Home Screen?" in before, "Home Screen?" in after) == (advised, False)
