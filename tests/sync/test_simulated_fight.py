"""A fight that is played from five phones, on the network of `test_simulation`.

Every secret holds a marker, and every note and roll a number. In the end the devices agree, nothing has
counted twice, and no phone has been sent or has stored another's marker.
"""

import json
import re
from collections import Counter
from dataclasses import replace

import pytest

from secondwind.app.chronicle_reading import newest
from secondwind.app.seating import table_at
from secondwind.files.records import key_of
from secondwind.mechanics import requests, turns
from tests.support import deryni
from tests.sync.test_secrets import readable_by
from tests.sync.test_simulation import GM, PLAYERS, SEEDS, Evening

DERYNI = PLAYERS[0]
# A foe's skill, a true name, a hidden difficulty, and what only a Deryni's sheet and rolls have.
GMS_SECRETS = ("Xfoeskill", "Xtruename", '"difficulty":"Terrible"', "against Terrible", '"to_damage"')
DERYNIS_SECRETS = ("Xdiscipline", "Xspell", '"blood":"full"')
_MARKED_ROLL = re.compile(r"roll\d+x|xfoeskill\d+", re.IGNORECASE)
_NOTE = re.compile(r"note\d+(player\d)x")


class Fight(Evening):
    def __init__(self, seed):
        super().__init__("deryni", seed)
        gm, key = self.party.gm, self.party.key
        caster = gm.app.character(f"character:{DERYNI}")
        picks = {"purchases": [{"method": "general", "picks": [{"name": "Xdiscipline", "level": "Good"}]}]}
        gm.save("", [replace(caster, build=deryni(power="Good", **picks).build)])
        gm.add_npc(key=key, line="Xtruename, Xfoeskill Good, leather")
        foe = gm.named("Xtruename")
        gm.give_alias(character=key_of(foe), alias="A rider")
        gm.show_npcs(key=key, who=[foe.id], shown=True)
        gm.play(key=key, move="change_fudge_points", by=9)
        gm.play(key=key, move="start_combat", who=[foe.id, *PLAYERS])
        gm.app.undos.clear()
        self.party.settle()
        self.foe, self.notes, self.asked = foe.id, [], Counter()

    @property
    def deeds(self):
        """A backup would rightly take the table back to before a move, which could then be made again."""
        deeds = super().deeds
        for unwanted in (self.back_up, self.restore, self.make_noise, self.edit, self.mark):
            del deeds[unwanted]
        return deeds | {self.act: 30, self.answer: 16, self.pass_a_note: 3, self.catch_up: 8, self.repeat: 8}

    @property
    def _marked_skill(self):
        """Anyone can try it, and its name tells one roll from another."""
        return f"skill:roll{len(self.story)}x"

    def catch_up(self, who, tab):
        self.party.settle()

    def repeat(self, who, tab):
        """As a phone does while a move is unanswered, under a new serial."""
        tab.app.sync.live.resend()
        tab.app.sync.live.sync()
        self.deliver(GM, self.tabs[GM][-1])

    def act(self, who, tab):
        if who == GM:
            self._run_the_table(tab)
            return
        up = [id for id in PLAYERS if self.tabs[id][-1].side.may_go]
        who, tab = (up[0], self.tabs[up[0]][-1]) if up and self.rng.random() < 0.8 else (who, tab)
        attack = {"move": "attack", "target": self.foe, "roll": self.rng.choice([None, -2, -1])}
        oppose = {"move": "oppose", "target": self.rng.choice(PLAYERS), "trait": self._marked_skill}
        cast = {"move": "spend", "cost": 1, "kind": "magic", "cause": "Xspell"}
        choices = [
            attack,
            attack,
            {"move": "pass_go"},
            {"move": "wait_go"},
            oppose,
            *[cast] * (who == DERYNI),
        ]
        self._attempt(tab, f"character:{who}", self.rng.choice(choices))

    def _attempt(self, tab, key, move):
        self.asked[move["move"]] += tab.attempt("play", key=key, **move).tone != "refused"

    def rule(self, who=GM, tab=None):
        self.asked["late"] += sum(each.intent for one in self.tabs[GM][-1].side.members for each in one.held)
        super().rule()

    def _run_the_table(self, gm):
        table = table_at(gm.app, self.party.key)[0]
        fight, target = turns.Fight(table), self.rng.choice(PLAYERS)
        choices = [
            {
                "move": "strike",
                "who": [self.foe],
                "target": target,
                "skill": f"xfoeskill{len(self.story)}",
                "to_damage": -9,
            },
            {
                "move": "call_roll",
                "who": [target],
                "trait": self._marked_skill,
                "name": "A skill",
                "difficulty": "Terrible",
            },
            {"move": "pass_go", "who": [fight.up.id]}
            if fight.up
            else {"move": "end_round", "number": fight.round},
        ]
        self._attempt(gm, self.party.key, self.rng.choice(choices))

    def answer(self, who, _):
        """The player, the GM, or both at once."""
        player = self.rng.choice(PLAYERS) if who == GM else who
        key = f"character:{player}"
        for tab in self.rng.sample([self.tabs[GM][-1], self.tabs[player][-1]], self.rng.choice([1, 2])):
            for asked in requests.waiting(tab.app.character(key))[:1]:
                tab.attempt("play", key=key, move="answer", request=asked.id, openly=True)

    def pass_a_note(self, who, tab):
        player = self.rng.choice(PLAYERS) if who == GM else who
        text = f"note{len(self.story)}{player}x"
        values = {"device": self.tabs[player][0].tag} if who == GM else {}
        sent = tab.attempt(
            "send_note" if who == GM else "write_to_gm", key=self.party.key, text=text, **values
        )
        self.notes += [text] * (sent.tone != "refused")

    def check(self):
        phones = [tab for id in PLAYERS for tab in self.tabs[id]]
        self.party.assert_agreed(*phones)
        updates = self.party.gm.side.updates()
        for phone in phones:
            own, update = phone.side.membership, updates[phone.side.membership.key]
            assert (own.table, own.notes, own.party) == (update.table, update.notes, update.party)
            assert phone.character.seat.requests == update.requests
            known = readable_by(phone, self.party) + json.dumps([phone.shared.texts, phone.session.texts])
            known = known.replace("\\", "")
            secrets = GMS_SECRETS + DERYNIS_SECRETS * (own.character != DERYNI)
            assert [each for each in secrets if each.lower() in known.lower()] == []
            assert set(_NOTE.findall(known)) <= {own.character}
        entries = list(newest(self.party.gm.app, self.party.gm.side.campaign, 10_000))
        told = Counter(each.text.rpartition(" ")[2] for each in entries)
        assert [told[each] for each in self.notes] == [1] * len(self.notes)
        rolls = [(each.round, each.shares[0].events[0]) for each in entries if each.shares]
        marks = Counter(mark for _, roll in rolls for mark in _MARKED_ROLL.findall(roll.sentence())[:1])
        assert [mark for mark, times in marks.items() if times > 1] == []
        # Only a ruling on a late one gives a player two attacks in a round.
        goes = [(round, roll.attacker_id) for round, roll in rolls if roll.tag == "struck"]
        goes = [each for each in goes if each[1] != self.foe]
        assert len(goes) <= self.asked["attack"]
        assert len(goes) - len(set(goes)) <= self.asked["late"]
        return len(goes) + len(marks)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS[::2])
def test_each_intent_and_answer_counts_once_and_no_secret_reaches_the_wrong_phone(seed):
    fight = Fight(seed)
    with fight.telling_its_story():
        fight.run()
        assert fight.check() >= 3
