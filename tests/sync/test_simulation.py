"""A GM and five players on a network that drops, repeats and reorders, with reloads, Undo, tabs and backups.

A marked move has a name that no other has. In the end it is there once, or someone was told why it is not.
"""

import json
import os
import re
from collections import Counter
from contextlib import contextmanager
from random import Random

import pytest

from secondwind.sync.merging import play_sync
from tests.party import Device, Party
from tests.support import deryni, plain, vers

SEEDS = range(int(os.environ.get("SECOND_WIND_SEEDS", 3)))
STEPS = 250
PLAYERS = [f"player{number}" for number in range(5)]
GM = "gm"
_MARK = re.compile(r"mark\d+x")


def marked(game, mark):
    if game != "vers":
        return {"move": "add_modifier", "name": mark, "value": 1}
    return {"move": "act", "ability": {"name": mark, "pool": "fatigue"}, "allow": True}


NOISE = {
    "deryni": [
        {"move": "spend", "cost": 1},
        {"move": "mark_up_to", "pool": "stamina", "box": 2},
        {"move": "rest", "minutes": 60},
        {"move": "sleep"},
        {"move": "roll_check", "trait": "attribute:stamina", "difficulty": "Fair"},
        {"move": "mark_wound", "level": "scratch"},
        {"move": "raise_trait", "trait": "skill:riding"},
        {"move": "award", "experience": 3},
    ],
    "vers": [
        {"move": "end_turn"},
        {"move": "breather"},
        {"move": "refill", "pool": "fatigue"},
        {"move": "raise_trait", "trait": "skill:parry"},
        {"move": "award", "experience": 3},
        {"move": "give_momentum"},
        {"move": "attack", "target": PLAYERS[0], "means": "morale", "total": 4},
        {"move": "attack", "target": PLAYERS[1], "means": "focus"},
        {"move": "roll_defence", "track": "morale", "their_damage": 3},
        {"move": "quick_recovery"},
        {"move": "act", "ability": {}, "with_momentum": True},
    ],
    "fudge": [
        {"move": "start_combat"},
        {"move": "end_combat"},
        {"move": "attack", "target": PLAYERS[0], "stance": "attack"},
        {"move": "strike", "target": PLAYERS[1], "at_once": True},
        {"move": "fight_alone", "level": "Fair"},
        {"move": "mark_wound", "level": "hurt"},
        {"move": "heal", "levels": 1},
        {"move": "heal_companion", "target": PLAYERS[1]},
        {"move": "spend", "cost": 1},
        {"move": "raise_trait", "trait": "skill:riding"},
        {"move": "award", "experience": 3},
    ],
}
OPTIONS = {
    "deryni": ("rest", ["each-pool", "stamina-first"]),
    "vers": ("turn_limit", ["attribute", "flat"]),
    "fudge": ("fatigue", ["vigour", "off"]),
}


def marks_in(character):
    play = play_sync.to_fields(character, "play")
    return Counter(
        _MARK.findall(json.dumps(play.get("log" if character.game == "vers" else "modifiers", [])))
    )


class Evening:
    def __init__(self, game, seed):
        self.game, self.rng, self.party = game, Random(seed), Party(game)
        make = {"deryni": deryni, "vers": vers, "fudge": plain}[game]
        self.tabs = {GM: [self.party.gm]} | {id: [self.party.joins(make(id=id))] for id in PLAYERS}
        for (tab,) in self.tabs.values():
            tab.app.undos.clear()
        # By mark, who made it. `excused` may be missing: each was undone, or its loss was shown to someone.
        self.made, self.excused = {}, set()
        self.links, self.backups, self.story = [], {}, []

    @property
    def deeds(self):
        """Each with its weight."""
        return {
            self.mark: 14,
            self.make_noise: 8,
            self.edit: 3,
            self.undo: 5,
            self.deliver: 40,
            self.mishandle: 8,
            self.connect: 10,
            self.cut: 3,
            self.restart_the_relay: 0.5,
            self.reload: 2,
            self.open_a_tab: 1,
            self.carry_by_hand: 4,
            self.rule: 4,
            self.wait: 2,
            self.change_the_rules: 0.5,
            self.back_up: 2,
            self.restore: 1,
        }

    def run(self):
        deeds = self.deeds
        for deed in self.rng.choices(list(deeds), list(deeds.values()), k=STEPS):
            who = self.rng.choice([GM, GM, *PLAYERS])
            tab = self.rng.choice(self.tabs[who])
            self.story.append(f"{who}: {deed.__name__}")
            deed(who, tab)
            self.story[-1] += f" -> {tab.app.notice.text}"
            self.party.gm = self.tabs[GM][-1]
        self.come_together()

    @contextmanager
    def telling_its_story(self):
        try:
            yield
        except AssertionError:
            print("\n".join(f"{number} {line}" for number, line in enumerate(self.story, 1)))
            raise

    def _key(self, who):
        return f"character:{self.rng.choice(PLAYERS) if who == GM else who}"

    def mark(self, who, tab):
        mark = f"mark{len(self.story)}x"
        if tab.attempt("play", key=self._key(who), **marked(self.game, mark)).tone != "refused":
            self.made[mark] = who

    def make_noise(self, who, tab):
        key = self.party.key if who == GM and self.rng.random() < 0.3 else self._key(who)
        tab.attempt("play", key=key, **self.rng.choice(NOISE[self.game]))

    def edit(self, who, tab):
        tab.write(self._key(who), self.rng.choice(["kit.notes", "name"]), f"Words {len(self.story)}")

    def undo(self, who, tab):
        tab.go(address="#/")
        before = self._marks_on(tab)
        notice = tab.attempt(self.rng.choice(["undo", "undo", "redo"]))
        if notice.tone != "refused":
            self.excused |= set(_MARK.findall(notice.text)) | (before - self._marks_on(tab))

    def _marks_on(self, tab):
        return {
            mark for key, each in tab.everything.items() if key != self.party.key for mark in marks_in(each)
        }

    def deliver(self, who, tab):
        for line in list(tab.lines):
            for _ in range(self.rng.randint(1, 5)):
                if line.inbox:
                    tab.hear(line, line.inbox.pop(0))

    def mishandle(self, who, tab):
        for line in tab.lines:
            old = [(*each, self.rng.random() < 0.5) for each in line.relay.carried if line.wants(each[0])]
            line.inbox = [each for each in line.inbox for _ in range(self.rng.choice([0, 1, 1, 2]))]
            line.inbox += self.rng.sample(old, min(len(old), 2)) * line.up
            self.rng.shuffle(line.inbox)

    def connect(self, who, tab):
        tab.app.sync.live.sync()
        for line in tab.lines:
            line.dial()
        tab.app.sync.live.sync()

    def cut(self, who, tab):
        for line in tab.lines:
            line.cut()

    def restart_the_relay(self, who, tab):
        self.party.relay.restart()

    def reload(self, who, tab):
        self._replace(who, tab, tab.reloaded(crash=self.rng.random() < 0.5))

    def open_a_tab(self, who, tab):
        if len(self.tabs[who]) == 1:
            self._replace(who, None, tab.beside())
        else:
            tab.shut()
            self.tabs[who].remove(tab)

    def _replace(self, who, old, new):
        self.tabs[who] = [*(each for each in self.tabs[who] if each is not old), new]

    def carry_by_hand(self, who, tab):
        """Any link that was ever sent, to whoever it reaches."""
        if who == GM and tab.side.host.dormant:
            return
        self.links.append(tab.post())
        reader = self.rng.choice(self.tabs[self.rng.choice(PLAYERS) if who == GM else GM])
        reader.attempt("import_text", text=self.rng.choice(self.links[-4:]))

    def wait(self, who, tab):
        self.party.time += 60

    def change_the_rules(self, who, tab):
        option, choices = OPTIONS[self.game]
        self.tabs[GM][0].write(self.party.key, f"rules.options.{option}", self.rng.choice(choices))

    def rule(self, who=GM, tab=None):
        """The GM reads what waits for her. She admits as the app advises."""
        gm = self.tabs[GM][-1]
        if gm.side.host.dormant:
            gm.take_over(key=self.party.key)
        for member in gm.side.members:
            tag = member.key[:16]
            if member.standing == "asking" and member.brought:
                compared = (gm.side.dispute(member) or ())[:2]
                alike = [gm.side.brought_by(member)] * (member.made == member.forgotten)
                shown = {mark for each in compared or alike for mark in marks_in(each)}
                gm.admit(key=self.party.key, device=tag)
                self.excused |= shown - set(marks_in(gm.app.character(f"character:{member.character}")))
            elif member.standing == "seated" and member.held:
                held = [each.id for each in member.held]
                ticked = [id for id in held if self.rng.random() < 0.7]
                gm.settle_moves(key=self.party.key, device=tag, offered=held, ticked=ticked)

    def back_up(self, who, tab):
        self.backups[who] = tab.backup(), set(self.made)

    def restore(self, who, tab):
        """Over what is there, or into a new browser, which cannot have what the old one never sent."""
        if who not in self.backups:
            return
        backup, known = self.backups[who]
        anew = self.rng.random() < 0.5
        self.story[-1] += " anew" * anew
        self.excused |= {mark for mark, by in self.made.items() if by == who == GM and mark not in known}
        if who != GM:
            membership = tab.side.membership
            self.excused |= set(_MARK.findall(repr(membership if anew else membership.moves)))
        if anew:
            for each in self.tabs.pop(who):
                each.shut(crash=True)
            self.tabs[who] = [tab := Device(self.party)]
        tab.receive(backup)
        if tab.app.pending_import.opened_files:
            tab.replace_everything()
        if anew:
            tab.app.undos.clear()

    def come_together(self):
        for tabs in self.tabs.values():
            tabs[-1].go(address="#/")
        for _ in range(4):
            self.party.settle()
            self.rule()
            for tabs in self.tabs.values():
                tabs[-1].app.sync.live.resend()
        self.party.settle()

    def check(self):
        phones = [tab for id in PLAYERS for tab in self.tabs[id]]
        self.party.assert_agreed(*phones)
        assert {each.word for each in self.party.devices} == {"live"}
        told = set(_MARK.findall(" ".join(text for each in phones for text in each.side.membership.unread)))
        found = sum((marks_in(self.tabs[id][0].character) for id in PLAYERS), Counter())
        assert [mark for mark, times in found.items() if times > 1] == []
        assert set(self.made) - set(found) - self.excused - told == set()
        return len(found)


@pytest.mark.slow
@pytest.mark.parametrize("game", NOISE)
@pytest.mark.parametrize("seed", SEEDS)
def test_every_device_agrees_and_no_move_is_doubled_or_lost_unseen(game, seed):
    evening = Evening(game, seed)
    with evening.telling_its_story():
        evening.run()
        assert evening.check() >= 5
