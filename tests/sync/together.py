"""Tables at which players act from their phones."""

import json

from secondwind.app.navigation import address_of
from secondwind.files.records import key_of
from tests.chronicled import ADEPT
from tests.games.deryni.fighters import KNIGHT, PRIEST
from tests.games.vers.conflict import hero
from tests.party import Party
from tests.support import plain
from tests.ui.user import User


class Together:
    """In a fight the order is Knight, Priest, Adept, and then the two bandits."""

    def __init__(self, party):
        self.party, self.gm = party, party.gm
        self.phones = self.knight, self.priest, self.adept = [party.joins(e) for e in (KNIGHT, PRIEST, ADEPT)]
        self.gm.add_npc(key=party.key, line="Bandit x2, Sword Fair, leather")
        self.bandits = [self.gm.named(name).id for name in ("Bandit", "Bandit 2")]
        self.gm.go(address=address_of(party.key))

    def fight(self):
        order = ["knight", "priest", "adept", *self.bandits]
        self.gm.show_npcs(key=self.party.key, who=self.bandits, shown=True)
        self.play("start_combat", who=order)
        self.play("reorder", order=order)
        return self

    def sync(self):
        self.party.exchange(*self.phones)

    def play(self, move, **arguments):
        self.gm.play(key=self.party.key, move=move, **arguments)
        self.sync()

    def tap(self, device, *names):
        User(device).tap(*names)
        self.sync()

    def at_the_table(self, id):
        return self.gm.app.character(f"character:{id}")

    def logged(self, id, tag):
        return [each for each in self.at_the_table(id).play.log if each.tag == tag]


class Bridge:
    """A live VERS table, with two phones and a foe."""

    def __init__(self):
        self.party = Party("vers")
        self.gm, self.phones = self.party.gm, [self.party.joins(hero(id)) for id in ("ann", "bo")]
        self.ann, self.bo = self.phones
        self.gm.add_npc(key=self.party.key, line='Orc, Stamina 3, Agility 3, "Xsecret" 2, axe')
        self.gm.go(address=address_of(self.party.key))
        self.tap(self.gm, "Show them")

    @property
    def orc(self):
        return self.gm.named("Orc")

    def tap(self, device, *names):
        User(device).tap(*names)
        self.party.settle()

    def orc_attacks(self):
        self.gm.play(move="strike", who=[self.orc.id], target="ann", aim={"skill": "xsecret", "to_damage": 2})
        self.party.settle()

    def check(self):
        self.party.assert_agreed(*self.phones)
        assert "xsecret" not in json.dumps([each.shared.texts for each in self.phones]).lower()


class Mill:
    """A plain Fudge table, with two phones and a giant in a fight."""

    def __init__(self, live, **options):
        self.party = party = Party("fudge", live=live)
        for option, value in options.items():
            party.gm.write(party.key, f"rules.options.{option}", value)
        armed = {"skills": {"Sword": "Good", "Leechcraft": "Good"}, "weapons": ["sword"]}
        self.phones = [party.joins(plain(id, play={"fudge_points": 1}, **armed)) for id in ("aldo", "wren")]
        self.gm, (self.aldo, self.wren) = party.gm, self.phones
        self.gm.go(address=address_of(party.key))
        self.gm.add_npc(line='Giant, Cudgel Fair, "Xsecret" Good, cudgel, Scale 2, minor')
        self.giant = self.gm.named("Giant").id
        self.gm.show_npcs(who=[self.giant], shown=True)
        self.play("start_combat", who=["aldo", "wren", self.giant])

    def play(self, move, **arguments):
        self.gm.play(key=self.party.key, move=move, **arguments)
        self.party.exchange(*self.phones)

    def tap(self, phone, *names):
        User(phone).tap(*names)
        self.party.exchange(*self.phones)

    def wounds(self):
        """At the table, once it is sure that the phones agree and have learned nothing of the giant."""
        self.party.assert_agreed(*self.phones)
        stored = json.dumps([each.shared.texts for each in self.phones])
        assert "Xsecret" not in stored
        assert "Scale of Giant" not in stored
        held = {name: self.gm.named(name).play.wounds for name in ("Aldo", "Wren", "Giant")}
        return {name: [each.level for each in wounds] for name, wounds in held.items() if wounds}


def feed(phone):
    return [each.text for each in phone.side.membership.table.feed]


def unread(phone):
    return " ".join(phone.side.membership.unread)


def attempt(phone, move, **arguments):
    return phone.attempt("play", key=key_of(phone.character), move=move, **arguments).text
