"""A GM's two laptops and a joined phone edit, undo, restore, and swap files, letters and backups.

They do so in any order, late and twice over. The test keeps its own count, which the app never sees.
"""

import os
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from random import Random

import pytest

from secondwind.app.exchange import part_merge
from secondwind.app.undo_redo import next_step
from secondwind.core.entry_refs import refs_of
from secondwind.files.records import key_of
from secondwind.storage import deleted
from tests.party import Device, Party
from tests.support import FrailStorage, deryni

SEEDS = int(os.environ.get("SECOND_WIND_SEEDS", 6))
STEPS = 70
EXPERIENCE, FUDGE_POINTS = 100, 7
DEVICES = ("gm", "laptop", "phone")


@dataclass
class Deed:
    """What a step added to the count. Undo takes it off again."""

    experience: int = 0
    fudge_points: int = 0
    # By name, whether it is there afterwards.
    things: dict = field(default_factory=dict)

    def reversed(self):
        return Deed(
            -self.experience, -self.fudge_points, {name: not is_ for name, is_ in self.things.items()}
        )


@cache
def a_group():
    party = Party(live=False)
    phone = party.joins(deryni(age=30))
    party.gm_moves(phone, "award", experience=EXPERIENCE, fudge_points=FUDGE_POINTS)
    party.by_hand(phone)
    laptop = Device(party)
    laptop.receive(party.gm.backup())
    stored = [each.shared.texts for each in (party.gm, laptop, phone)]
    return party.key, key_of(phone.character), phone.tag, party.time, stored


class Evenings:
    may_ask = False

    def __init__(self, seed):
        self.rng, self.numbers, self.post = Random(seed), count(), []
        self.campaign, self.bob, self.tag, time, stored = a_group()
        self.party = Party.__new__(Party)
        vars(self.party).update(
            time=time, devices=[], relays={}, seeds=count(10**6 + 3 * seed), key=self.campaign
        )
        self.party.campaign_id = self.campaign.partition(":")[2]
        self.tabs = {}
        for name, texts in zip(DEVICES, stored, strict=True):
            storage = FrailStorage()
            storage.texts = {key: text for key, text in texts.items() if not key.startswith("undo:")}
            self.tabs[name] = Device(self.party, storage)
        self.experience, self.fudge_points, self.things = EXPERIENCE, FUDGE_POINTS, {}
        # So many may be given and spent in all, so that no device ever meets the limits of 0 and 14.
        self.points_left = {1: FUDGE_POINTS, -1: FUDGE_POINTS}
        self.changed_by, self.deeds = defaultdict(set), {}

    def play(self):
        steps = [self.edit] * 5 + [self.send, self.receive, self.hand_over] * 2 + [self.undo, self.undo]
        for _ in range(STEPS):
            self.party.time += 60
            self.rng.choice([*steps, self.redo, self.restore, self.rule])(self.rng.choice(DEVICES))

    def count(self, device, deed):
        self.experience += deed.experience
        self.fudge_points += deed.fudge_points
        for name, is_there in deed.things.items():
            self.changed_by[name] |= {device} if name in self.things else set()
            self.things[name] = is_there

    def store(self, device, stack, deed):
        self.count(device, deed)
        if step := getattr(self.tabs[device].app, stack).newest():
            self.deeds[device, stack, step.number, step.label] = deed

    def held_by(self, device):
        app = self.tabs[device].app
        bob, campaign = app.item(self.bob), app.item(self.campaign)
        lists = bob.growth.gains, bob.play.modifiers, campaign.rules.gifts
        found = [each.name for entries in lists for each in entries]
        found += [each.name for each in campaign.table.encounters] if campaign.table else []
        return sorted(name for name in found if name.partition("-")[0] in ("gain", "cold", "gift", "ambush"))

    def edit(self, device):
        tab, rng = self.tabs[device], self.rng
        kinds = ["points", "gain", "cold", "remove"] + ["award", "gift", "ambush"] * (device != "phone")
        kind = rng.choice(kinds)
        name = f"{kind}-{next(self.numbers)}"
        deed = Deed(things={name: True})
        if kind == "award":
            deed = Deed(experience=rng.choice([1, 3, 4, -2]))
            tab.play(key=self.bob, move="award", experience=deed.experience)
        elif kind == "points" and self.points_left[by := rng.choice([1, -1])]:
            self.points_left[by] -= 1
            deed = Deed(fudge_points=by)
            tab.play(key=self.bob, move="change_fudge_points", by=by)
        elif kind == "gain":
            tab.play(key=self.bob, move="raise_trait", trait=f"skill:{name}")
        elif kind == "cold":
            tab.play(key=self.bob, move="add_modifier", name=name, value=-1)
        elif kind == "gift":
            tab.amend(
                key=self.campaign, amendment="save_entry", list_id="gifts", row={"name": name}, label=""
            )
        elif kind == "ambush":
            tab.save_encounter(key=self.campaign, name=name, line="Wolf")
        elif kind == "remove" and (held := self.removable(device)):
            deed = Deed(things={(name := rng.choice(held)): False})
            self.remove(tab, name)
        else:
            return
        self.store(device, "undos", deed)
        # Later the table might decline a phone's Undo, which the test could not foresee.
        if device == "phone" and rng.random() < 0.2:
            tab.go(address="#/")
            tab.undo()
            self.count(device, deed.reversed())

    def removable(self, device):
        if device != "phone":
            return self.held_by(device)
        # A phone names a modifier by its place, and the table declines that if its list has moved on.
        return [name for name in self.held_by(device) if name.startswith("gain") and self.things[name]]

    def remove(self, tab, name):
        bob, kind = tab.app.item(self.bob), name.partition("-")[0]
        if kind == "gift":
            tab.amend(key=self.campaign, amendment="remove_entry", list_id="gifts", entry=name, label="")
            return
        entries = {"gain": bob.growth.gains, "cold": bob.play.modifiers}.get(kind)
        entries = entries or tab.app.item(self.campaign).table.encounters
        index = [each.name for each in entries].index(name)
        if kind == "gain":
            tab.play(key=self.bob, move="take_back_gain", gain=refs_of(entries)[index])
        elif kind == "cold":
            tab.play(key=self.bob, move="remove_modifier", index=index, title=name)
        else:
            tab.remove_encounter(key=self.campaign, encounter=refs_of(entries)[index])

    def undo(self, device, action="undo", source="undos", target="redos"):
        tab = self.tabs[device]
        tab.go(address="#/")
        step = next_step(tab.app, getattr(tab.app, source))
        if device != "phone" and step and tab.attempt(action).tone != "refused":
            # Taking back an import or a ruling only unlearns something, which will come again.
            deed = self.deeds.pop((device, source, step.number, step.label), Deed())
            self.store(device, target, deed.reversed())

    def redo(self, device):
        self.undo(device, "redo", "redos", "undos")

    def restore(self, device):
        tab, before = self.tabs[device], self.held_by(device)
        counted = {"growth.awards", "play.fudge_points"}
        rows = [each for each in deleted.entries(tab.app.store.texts) if counted.isdisjoint(each.parts)]
        if rows and device != "phone":
            tab.restore(entries=[self.rng.choice(rows).key])
            after = self.held_by(device)
            assert set(before) <= set(after)
            if back := set(after) - set(before):
                # One that nobody had removed is now added twice over, and an Undo here takes back only this.
                for name in filter(self.things.get, back):
                    self.changed_by[name].add("its maker")
                self.store(device, "undos", Deed(things=dict.fromkeys(back, True)))

    def send(self, device):
        tab = self.tabs[device]
        form = self.rng.choice({"gm": "fcbp", "laptop": "fcb", "phone": "fpp"}[device])
        if form == "p":
            self.post.append(([{"gm": "phone", "phone": "gm"}[device]], tab.post()))
        else:
            text = tab.backup() if form == "b" else tab.file_of(self.bob if form == "f" else self.campaign)
            self.post.append((["gm", "laptop"], text))

    def receive(self, _, latest=6):
        if self.post:
            devices, text = self.rng.choice(self.post[-latest:])
            self.take(self.rng.choice(devices), text)

    def hand_over(self, device):
        self.send(device)
        self.receive(device, latest=1)

    def take(self, device, text):
        tab = self.tabs[device]
        tab.import_text(text=text)
        if tab.app.pending_import.opened_files:
            # Nobody here changes a choice or a text that another has changed.
            asked = [part for part, (standing, _) in tab.offers.items() if standing == "diverged"]
            assert self.may_ask or not asked
            tab.finish_import()
        tab.close()
        self.note_declined()

    def rule(self, _=None):
        gm = self.tabs["gm"]
        if held := [each.id for each in gm.side.member(self.tag).held]:
            gm.settle_moves(key=self.campaign, device=self.tag, offered=held, ticked=held)
        self.note_declined()

    def note_declined(self):
        """The GM has undone the import that brought a gain. The phone is told that it cannot take it back."""
        for each in self.tabs["gm"].side.member(self.tag).declined:
            if found := re.match(r"“Taken back: (gain-\d+) .* That gain is no longer there", each.text):
                self.changed_by[found[1]].add("the table")

    def catch_up(self):
        gm, laptop, phone = self.tabs.values()
        for _ in range(2):
            self.take("gm", phone.post())
            self.rule()
            self.take("gm", laptop.backup())
            self.take("laptop", gm.backup())
            self.take("phone", gm.post())


@pytest.mark.parametrize("seed", range(SEEDS))
def test_all_end_equal_with_what_was_awarded_less_what_was_spent(seed):
    evenings = Evenings(seed)
    evenings.play()
    evenings.catch_up()

    held = {device: evenings.held_by(device) for device in DEVICES}
    assert held["gm"] == held["laptop"]
    assert held["phone"] == [name for name in held["gm"] if not name.startswith("ambush")]
    # Where two devices have each removed or restored one thing, either outcome is right.
    disputed = {name for name, devices in evenings.changed_by.items() if len(devices) > 1}
    expected = [
        name for name, is_ in evenings.things.items() if (name in held["gm"] if name in disputed else is_)
    ]
    assert held["gm"] == sorted(expected)

    spent = sum(name.startswith("gain") for name in expected)
    copies = [tab.app.item(evenings.bob) for tab in evenings.tabs.values()]
    for bob in copies:
        assert (bob.growth.points, bob.play.fudge_points) == (
            evenings.experience - spent,
            evenings.fudge_points,
        )
        assert (bob.growth, bob.play.modifiers) == (copies[0].growth, copies[0].play.modifiers)


def test_the_count_catches_a_merge_that_takes_one_copy_of_each_list(monkeypatch):
    """As release 2 did. This shows that the test above can fail."""
    monkeypatch.setattr(part_merge, "LedgerMerge", part_merge.PartMerge)
    monkeypatch.setattr(Evenings, "may_ask", True)
    with pytest.raises(AssertionError, match=r"ambush-|gain-|cold-|gift-"):
        test_all_end_equal_with_what_was_awarded_less_what_was_spent(0)
