"""What the screens say of the connection is true, and a relay keeps no more than it must."""

from dataclasses import replace

import pytest

from secondwind.app.navigation import address_of
from secondwind.files.records import key_of
from secondwind.sync import gm as gms
from secondwind.sync.protocol import packing, relays
from secondwind.ui.sync.in_play import status_of
from tests.games.deryni.fighters import KNIGHT, PRIEST
from tests.party import RELAY, Device, Party
from tests.ui.user import User

HIVEMQ = "wss://broker.hivemq.com:8884/mqtt"


def wait(party, seconds):
    """Each page beats once a second."""
    for _ in range(seconds):
        party.time += 1
        for device in party.devices:
            device.app.sync.live.tick()
        party.settle()


def drop_silently(device):
    device.online = False
    for line in device.lines:
        line.relay.lines.remove(line)


def said(device):
    status = status_of(device.app)
    return status.word, status.detail


def kept(party):
    return sorted(tuple(topic.split("/")[2:]) for topic in party.relay.retained)


def both_ways(phone):
    return [("letter", phone.tag), ("update", phone.tag)]


def test_a_quiet_table_stays_live_and_sends_no_post(live):
    phone = live.joins(KNIGHT)
    live.relay.carried.clear()
    for _ in range(30):
        wait(live, 1)
        assert (phone.word, live.gm.word) == ("live", "live")
    assert live.relay.carried == []


@pytest.mark.parametrize("quiet", [0, 3])
@pytest.mark.parametrize("who", ["phone", "gm"])
def test_neither_side_is_live_15_seconds_after_a_silent_drop(live, who, quiet):
    phone = live.joins(KNIGHT)
    wait(live, quiet)
    drop_silently(dropped := phone if who == "phone" else live.gm)
    phone.move("spend", cost=1)
    wait(live, 13)
    assert (phone.word, live.gm.word) == ("waiting", "waiting")
    dropped.online = True
    live.settle()
    assert (phone.word, live.gm.word) == ("live", "live")
    live.assert_agreed(phone)


def test_a_page_whose_timers_are_held_back_still_answers(live):
    phone = live.joins(KNIGHT)
    for _ in range(20):
        live.time += 1
        phone.app.sync.live.tick()
        live.settle()
    live.gm.app.sync.live.tick()
    assert (phone.word, live.gm.word) == ("live", "live")


@pytest.mark.parametrize("seconds", [0, 60])
@pytest.mark.parametrize("who", ["phone", "gm"])
def test_nothing_repeated_or_reflected_turns_waiting_into_live(live, who, seconds):
    phone = live.joins(KNIGHT)
    wait(live, 5)
    away, here = (phone, live.gm) if who == "phone" else (live.gm, phone)
    away.go_offline()
    live.settle()
    wait(live, seconds)
    recorded = [*live.relay.carried, *live.relay.pulses]
    (line,) = here.lines
    for topic in {topic for topic, _ in recorded if line.wants(topic) and "/gone/" not in topic}:
        for _, data in recorded:
            here.hear(line, (topic, data, False))
            assert here.word == "waiting"


def test_a_clock_that_is_put_back_keeps_nobody_live_and_nobody_waiting(live):
    phone = live.joins(KNIGHT)
    live.time -= 3600
    wait(live, 5)
    assert (phone.word, live.gm.word) == ("live", "live")
    drop_silently(live.gm)
    live.time -= 3600
    wait(live, 1)
    assert phone.word == "waiting"


@pytest.mark.parametrize("who", ["phone", "gm"])
def test_post_that_is_too_big_is_said_so_until_it_fits(live, who, monkeypatch):
    phone = live.joins(KNIGHT)
    writer = phone if who == "phone" else live.gm
    with monkeypatch.context() as patch:
        patch.setattr(packing, "MOST_SEALED", 100)
        writer.write(key_of(KNIGHT), "kit.notes", "Far too long")
        assert said(writer) == ("waiting", "too much to send")
        assert "have not gone. That is more than a table can send" in User(writer).view.text
        wait(live, 13)
        assert (phone.word, live.gm.word) == ("waiting", "waiting")
    writer.write(key_of(KNIGHT), "kit.notes", "Short")
    live.settle()
    assert (phone.word, live.gm.word, status_of(writer.app).trouble) == ("live", "live", None)
    live.assert_agreed(phone)


def test_a_phone_is_not_live_with_a_table_that_cannot_save(live):
    phone = live.joins(KNIGHT)
    live.gm.shared.quota = live.gm.shared.used
    phone.move("mark_wound", level="scratch")
    live.settle()
    wait(live, 13)
    assert said(phone) == ("waiting", "1 move to send")


@pytest.mark.parametrize(
    ("failure", "cause", "banner"),
    [
        ("unreachable", "relay unreachable", ""),
        ("password", "wrong relay password", "does not accept the name and password"),
        ("refused", "relay refuses to connect", "turns the connection down"),
        ("subscription", "relay refuses to subscribe", "refuses to subscribe this device"),
        ("insecure", "relay blocked by HTTPS", "begins wss://"),
    ],
)
def test_each_failure_names_its_cause_on_both_sides(live, failure, cause, banner):
    phone = live.joins(KNIGHT)
    for device in (phone, live.gm):
        drop_silently(device)
        device.lines[0].listener.lost(failure)
        assert said(device) == ("waiting", cause)
        assert banner in User(device).view.text if banner else not status_of(device.app).trouble
        device.online = True
    live.settle()
    assert said(live.gm) == ("live", "1 of 1 connected")


def test_a_relay_that_https_forbids_is_named_without_being_dialled():
    party = Party(relay="ws://127.0.0.1/mqtt")
    party.gm.side.store(replace(party.gm.side.host, relays=("ws://relay.test/mqtt",)))
    party.gm.device.site_url = "https://site.test/"
    party.settle()
    assert (said(party.gm), party.gm.lines) == (("apart", "relay blocked by HTTPS"), [])


def test_the_relay_keeps_nothing_of_a_phone_that_has_turned_live_off(live):
    phone, other = live.joins(KNIGHT), live.joins(PRIEST)
    assert kept(live) == sorted(both_ways(phone) + both_ways(other))
    phone.go(address=address_of(live.key, "players"))
    assert "keeps the last sealed message" in User(phone).view.text
    phone.agree_to_relays(key=live.key, relays=[])
    live.gm_moves(phone, "spend", cost=1)
    live.settle()
    live.gm = live.gm.reloaded()
    live.gm_moves(phone, "spend", cost=1)
    live.settle()
    assert kept(live) == both_ways(other)
    phone.agree_to_relays(key=live.key, relays=[RELAY])
    live.settle()
    assert (phone.word, phone.character.play.stamina_marked) == ("live", 2)


@pytest.mark.parametrize("gm_online", [True, False])
def test_the_relay_keeps_nothing_of_a_player_who_has_left(live, gm_online):
    phone = live.joins(KNIGHT)
    if not gm_online:
        live.gm.go_offline()
    phone.leave_table(key=live.key)
    assert [kind for kind, _ in kept(live)] == ["letter"]
    live.gm.online = True
    live.settle()
    assert (kept(live), [each.standing for each in live.gm.side.members]) == ([], ["left"])


@pytest.mark.parametrize("offline", ["nobody", "phone", "gm"])
def test_the_relay_keeps_nothing_of_a_removed_device_which_is_still_told(live, offline):
    phone = live.joins(KNIGHT)
    away = {"phone": phone, "gm": live.gm}.get(offline)
    if away:
        away.go_offline()
    live.gm.remove_device(key=live.key, device=phone.tag)
    live.gm.online = True
    live.settle()
    assert kept(live) == []
    phone.online = True
    live.settle()
    assert (kept(live), phone.side.membership.standing) == ([], "removed")


def test_the_gm_turning_live_off_clears_the_relay_and_can_turn_it_on_again(live):
    phone = live.joins(KNIGHT)
    live.gm.choose_carrier(key=live.key, carrier="hand")
    wait(live, 20)
    assert kept(live) == []
    phone.move("spend", cost=1)
    live.gm.choose_carrier(key=live.key, carrier="own", own=RELAY)
    live.settle()
    assert phone.word == "live"
    live.assert_agreed(phone)


def test_closing_a_page_or_changing_tabs_clears_nothing(live):
    phone = live.joins(KNIGHT)
    expected = both_ways(phone)
    second = live.gm.beside()
    second.go(address=address_of(live.key))
    live.gm.app.sync.live.sync()
    for device in (phone, second):
        device.shut()
        assert kept(live) == expected


@pytest.mark.parametrize("rejoins", [False, True])
def test_a_player_who_leaves_while_offline_is_heard_once_she_is_online(live, rejoins):
    phone = live.joins(KNIGHT)
    phone.go_offline()
    phone.leave_table(key=live.key)
    if rejoins:
        live.asks(key_of(KNIGHT), phone)
    phone.online = True
    live.settle()
    assert [each.standing for each in live.gm.side.members] == ["asking" if rejoins else "left"]
    assert (len(kept(live)), len(phone.lines)) == ((2, 1) if rejoins else (0, 0))


def test_a_second_tab_says_what_the_first_does_and_carries_on_when_that_crashes(live):
    second = live.joins(KNIGHT)
    first = second.beside()
    first.go(address=address_of(key_of(KNIGHT)))
    wait(live, 14)
    assert (second.word, second.lines) == ("live", [])
    first.go_offline()
    first.app.sync.live.sync()
    assert said(second) == ("waiting", "relay unreachable")
    first.online = True
    live.settle()
    first.shut(crash=True)
    second.online = False
    wait(live, 13)
    assert second.word == "waiting"
    second.online = True
    live.settle()
    assert (second.word, live.gm.word) == ("live", "live")


@pytest.mark.parametrize("rejection", ["closed", "replaced"])
def test_a_phone_is_told_that_its_invitation_no_longer_works(live, rejection):
    phone = Device(live)
    phone.go(address=live.invitation)
    live.gm.close_invitation(key=live.key) if rejection == "closed" else live.gm.replace_invitation(
        key=live.key
    )
    before = dict(live.gm.shared.texts)
    phone.join(character="handed", live=True)
    live.settle()
    assert said(phone) == ("waiting", f"invitation {rejection}")
    text = User(phone).view.text
    assert (f"The GM has {rejection} this invitation" in text, "yet to admit" in text) == (True, False)
    assert (live.gm.shared.texts, kept(live)) == (before, [("letter", phone.tag)])

    answers = [each for each in live.relay.carried if "/update/" in each[0]]
    live.gm.replace_invitation(key=live.key)
    live.asks("handed", phone)
    for answer in answers:
        phone.hear(phone.lines[0], (*answer, False))
    assert said(phone) == ("waiting", "not yet admitted")


def test_a_phone_is_told_that_too_many_ask_and_asks_again(live, monkeypatch):
    monkeypatch.setattr(gms, "MOST_ASKING", 1)
    first, phone = live.asks(), live.asks()
    assert (said(phone), phone.app.sync.live.unanswered) == (("waiting", "too many asking"), True)
    live.gm.admit(key=live.key, device=first.tag)
    phone.app.sync.live.resend()
    live.settle()
    assert (said(phone), phone.app.sync.live.unanswered) == (("waiting", "not yet admitted"), False)


def test_hivemq_is_not_offered_or_dialled_even_for_a_table_that_stored_it(live):
    stored = (relays.public()[0], HIVEMQ, *relays.public()[1:])
    assert HIVEMQ not in relays.public()
    live.gm.side.store(replace(live.gm.side.host, relays=stored))
    gm = live.gm.reloaded()
    gm.go(address=address_of(live.key, "players"))
    assert HIVEMQ not in live.relays
    assert gm.side.relays == relays.public()
    assert "hivemq" not in User(gm).view.text
    assert "only for trials" in gm.attempt("choose_carrier", key=live.key, carrier="own", own=HIVEMQ).text


OLD, NEW = "http://10.0.0.7:8642/", "http://10.0.0.9:8642/"


def phone_at(party, site):
    phone = Device(party)
    phone.device.site_url = site
    party.relays[relays.address_of(relays.LAPTOP, site)] = party.relay
    return phone


@pytest.fixture
def laptop():
    party = Party(relay="ws://127.0.0.1:8642/relay")
    party.gm.device.site_url = "http://127.0.0.1:8642/"
    party.gm.choose_carrier(key=party.key, carrier="laptop")
    party.gm.close()
    return party


def test_the_gm_dials_the_laptop_though_it_was_down_when_her_page_loaded(laptop):
    (line,) = laptop.gm.lines
    line.listener.lost("unreachable")
    assert said(laptop.gm) == ("waiting", "laptop unreachable")
    assert "secondwind table" in User(laptop.gm).view.text
    laptop.joins(KNIGHT, phone_at(laptop, OLD))
    assert said(laptop.gm) == ("live", "1 of 1 connected")


def test_a_phone_carries_its_seat_and_its_moves_to_the_laptops_new_address(laptop):
    gm = laptop.gm
    gm.device.wire.table_site = OLD
    old = laptop.joins(KNIGHT, phone_at(laptop, OLD))
    old.go_offline()
    gm.device.wire.table_site = NEW
    old.move("spend", cost=1)
    laptop.settle()
    assert said(old) == ("waiting", "laptop unreachable, 1 move to send")
    assert "Keep this page open" in User(old).view.text
    old.go(address=address_of(laptop.key, "players"))
    assert "back up here" in User(old).view.text
    assert "This laptop has a new address" in User(gm).view.text

    new = phone_at(laptop, NEW)
    new.receive(old.backup())
    laptop.settle()
    assert (new.word, laptop.at_the_table(new).play.stamina_marked) == ("live", 1)
    assert (len(gm.side.members), status_of(gm.app).trouble) == (1, None)
