"""The three ways in which a GM and her players keep in step, each with the same steps for a test."""

from contextlib import contextmanager

from secondwind.app.navigation import address_of
from secondwind.files.records import key_of
from tests.party import Device, Party
from tests.support import Tab

DAY_OF_REAL_TIME = 24 * 60 * 60


class Carrier:
    """Phones and characters go by the characters' names."""

    def __init__(self, gm):
        self.gm, self.key, self.phones = gm, gm.app.navigation.key, {}

    def phone_for(self, name):
        """With the campaign's file, which the GM has sent to everyone."""
        self.phones[name] = phone = self.new_phone()
        phone.receive(self.gm.file_of(self.key))
        return phone

    def at_the_table(self, name):
        return self.gm.named(name)

    def on_the_phone(self, name):
        return self.phones[name].named(name)

    def gm_plays(self, move, *names, **arguments):
        """For the whole party, if nobody is named."""
        who = [self.at_the_table(name).id for name in names or self.phones]
        self.gm.play(key=self.key, move=move, who=who, **arguments)

    def player_plays(self, name, move, **arguments):
        self.phones[name].play(key=key_of(self.on_the_phone(name)), move=move, **arguments)

    @contextmanager
    def locked(self, name, minutes):
        """That phone hears nothing meanwhile."""
        phone = self.phones.pop(name)
        yield
        self.wait(60 * minutes)
        self.phones[name] = phone

    def reopen_after(self, days):
        self.wait(days * DAY_OF_REAL_TIME)
        self.gm = self.reopened(self.gm)
        self.phones = {name: self.reopened(phone) for name, phone in self.phones.items()}


class Files(Carrier):
    """Characters' files, imported with whatever the preview has chosen."""

    def __init__(self):
        gm = Tab()
        gm.create_campaign(game="deryni", name="The Marches")
        super().__init__(gm)

    def new_phone(self):
        return Tab()

    def bring(self, *names):
        self.gm.go(address=address_of(self.key, "approvals"))
        self._import(self.gm, *(self.phones[name].file_of(self.on_the_phone(name)) for name in names))

    def hand_over(self, name):
        self.phones[name] = phone = self.new_phone()
        self._import(phone, self.gm.file_of(self.at_the_table(name)))

    def exchange(self):
        self.bring(*self.phones)
        for name, phone in self.phones.items():
            self._import(phone, self.gm.file_of(self.at_the_table(name)))

    def _import(self, tab, *files):
        tab.receive(*files)
        assert not tab.app.pending_import.unread
        if tab.app.pending_import.opened_files:
            # In neither evening do two people change one thing.
            assert [part for part, (relation, _) in tab.offers.items() if relation == "diverged"] == []
            tab.finish_import()

    def wait(self, seconds):
        for tab in (self.gm, *self.phones.values()):
            tab.time += seconds

    def reopened(self, tab):
        again = tab.beside()
        again.time = tab.time
        return again


class Codes(Carrier):
    """A shared table whose letters and updates are carried by hand."""

    live = False

    def __init__(self):
        self.party = Party(live=self.live)
        super().__init__(self.party.gm)

    def new_phone(self):
        return Device(self.party)

    def bring(self, *names):
        for name in names:
            self.party.joins(key_of(self.on_the_phone(name)), self.phones[name])

    def hand_over(self, name):
        self.phones[name] = self.party.hands(key_of(self.at_the_table(name)))

    def exchange(self):
        self.party.exchange(*self.phones.values())
        self.party.assert_agreed(*self.phones.values())

    def wait(self, seconds):
        self.party.time += seconds

    def reopened(self, device):
        device.shut()
        again = device.beside()
        if device is self.party.gm:
            self.party.gm = again
        return again


class Live(Codes):
    live = True

    @contextmanager
    def locked(self, name, minutes):
        phone = self.phones[name]
        phone.go_offline()
        with super().locked(name, minutes):
            yield
        phone.online = True
