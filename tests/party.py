"""A GM and her players, each on a device of their own, without a browser."""

from collections import defaultdict
from dataclasses import replace
from itertools import count
from random import Random

from secondwind.app.navigation import address_of
from secondwind.files.records import key_of
from secondwind.startup import new_app
from secondwind.sync.merging import play_sync, sheet_sync
from secondwind.sync.record_store import tag_of
from tests.support import Tab
from tests.wires import FakeWire, Relay

RELAY = "wss://relay.test/mqtt"
_MOST_ROUNDS = 30


class Device(Tab):
    """It tends its connections after each action and message, as the page does."""

    def __init__(self, party, shared=None, session=None):
        super().__init__(shared, session)
        self.party, self.online = party, True
        self.device.wire = FakeWire(party.relays)
        self.app = new_app(
            self.shared, self.session, self.device, Random(next(party.seeds)), lambda: party.time
        )
        party.devices.append(self)

    def run(self, command, form=None, labels=None):
        self.party.time += 0.01
        notice = super().run(command, form, labels)
        if command.action != "catch_up":
            self.app.sync.live.take_connection()
        self.app.sync.live.sync()
        return notice

    @property
    def lines(self):
        return self.device.wire.lines

    def hear(self, line, message):
        self.party.time += 0.001
        line.listener.received(*message)
        assert not self.device.errors, self.device.errors
        self.app.sync.live.sync()

    def go_offline(self):
        self.online = False
        for line in self.lines:
            line.cut()

    def shut(self, *, crash=False):
        if not crash:
            self.app.sync.live.close()
        self.go_offline()
        self.party.devices.remove(self)

    def reloaded(self, *, crash=False):
        self.shut(crash=crash)
        return self._opened(self.session)

    def beside(self):
        return self._opened(None)

    def _opened(self, session):
        tab = Device(self.party, self.shared, session)
        tab.take_embedded(keep_dialog=True)
        return tab

    @property
    def side(self):
        self.app.store.sync()
        return self.app.sync.tables.side(self.party.campaign_id)

    @property
    def character(self):
        return self.side.character

    @property
    def tag(self):
        return tag_of(self.side.membership.key)

    @property
    def word(self):
        return self.app.sync.live.state(self.side)

    def post(self):
        """A letter or an update, as a link."""
        self.send_by_hand(key=self.party.key)
        address = self.app.navigation.dialog_args["address"]
        self.close()
        return self.device.site_url + address

    def move(self, move, **arguments):
        return self.play(key=key_of(self.character), move=move, **arguments)


class Party:
    def __init__(
        self, game="deryni", *, live=True, name="The Marches", storage=None, seed=0, key="", relay=RELAY
    ):
        """`storage` is the GM's, if her browser is in use already, and `key` a campaign in it to share."""
        self.time, self.live, self.devices, self.relays = 1_800_000_000, live, [], defaultdict(Relay)
        self.seeds = count(seed)
        self.gm = Device(self, storage)
        self.gm.go(address=address_of(key)) if key else self.gm.create_campaign(game=game, name=name)
        self.key, self.campaign_id = self.gm.app.navigation.key, self.gm.here.id
        self.gm.choose_carrier(carrier="own" if live else "hand", own=relay)
        self.gm.close()
        self.relay = self.relays[relay] if live else None

    @property
    def invitation(self):
        return self.gm.side.invitation()

    def asks(self, character="handed", phone=None, **values):
        """`character` is the name of an example, a character, or "new" or "handed"."""
        phone = phone or Device(self)
        if not isinstance(character, str):
            phone.save("", [replace(character, rules=self.gm.side.campaign.rules)])
            character = key_of(character)
        elif character not in ("new", "handed") and ":" not in character:
            character = phone.example(character)
        phone.go(address=self.invitation)
        phone.join(character=character, live=self.live, **values)
        phone.close()
        self.exchange(phone)
        return phone

    def joins(self, character="handed", phone=None, **values):
        phone = self.asks(character, phone, **values)
        self.gm.admit(key=self.key, device=phone.tag)
        self.exchange(phone)
        if phone.character:
            phone.go(address=address_of(key_of(phone.character)))
        return phone

    def hands(self, key):
        """A new phone, with a character that the GM holds."""
        phone = self.asks()
        self.gm.hand_over(key=self.key, device=phone.tag, character=key)
        for _ in range(2):
            self.exchange(phone)
        phone.go(address=address_of(key))
        return phone

    def exchange(self, *phones):
        """By the table's own carrier."""
        return self.settle() if self.live else self.by_hand(*phones)

    def by_hand(self, *phones):
        for phone in phones:
            self.gm.import_text(text=phone.post())
        update = self.gm.post()
        for phone in phones:
            phone.import_text(text=update)

    def settle(self):
        """Delivers all that is under way, in order, and returns how many messages that was."""
        delivered = 0
        for _ in range(_MOST_ROUNDS):
            online = [each for each in self.devices if each.online]
            for device in online:
                device.app.sync.live.sync()
                for line in device.lines:
                    line.dial()
                device.app.sync.live.sync()
            waiting = [(device, line) for device in online for line in device.lines if line.inbox]
            if not waiting:
                return delivered
            for device, line in waiting:
                while line.inbox:
                    device.hear(line, line.inbox.pop(0))
                    delivered += 1
        raise AssertionError("The devices answer each other for ever.")

    def at_the_table(self, phone):
        """The GM's copy of that phone's character."""
        self.gm.app.store.sync()
        return self.gm.app.character(key_of(phone.character))

    def gm_moves(self, phone, move, **arguments):
        return self.gm.play(key=key_of(phone.character), move=move, **arguments)

    def held(self, phone):
        return [each.id for each in self.gm.side.member(phone.tag).held]

    def rule_on(self, phone, ticked=None):
        held = self.held(phone)
        ticked = held if ticked is None else [held[index] for index in ticked]
        return self.gm.settle_moves(key=self.key, device=phone.tag, offered=held, ticked=ticked)

    def assert_agreed(self, *phones):
        for phone in phones:
            assert not phone.side.membership.moves
            assert shared_of(phone.character) == shared_of(self.at_the_table(phone))


def shared_of(character):
    """All that both copies must have alike."""
    character = character.as_its_player_sees()
    sections = {each: play_sync.to_fields(character, each) for each in play_sync.SECTIONS}
    return sheet_sync.to_fields(character) | sections | {"rules": replace(character.rules, name="")}
