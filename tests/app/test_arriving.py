"""However a character comes to a table, it takes the table's clock and round, and never moves them."""

from dataclasses import replace

import pytest

from secondwind.app.seating import arrive, table_at
from secondwind.core.character import Seat
from secondwind.files.records import key_of
from tests.party import Device, Party
from tests.playing import after, do
from tests.support import Tab, deryni, vers

OWED = 2


def person(game, id):
    return (deryni if game == "deryni" else vers)(id=id)


def in_round_5(character):
    """Of a fight of its own, with a cost that is not yet made up."""
    if character.game == "vers":
        return after(character, *[do.end_turn()] * 4, do.correct("fatigue", 12 - OWED))
    return after(character, do.wait(600), do.start_combat(), do.spend(OWED), *map(do.end_round, range(1, 5)))


def owed(character):
    if character.game == "vers":
        return character.play.fatigue.spent
    return character.play.marked + (character.play.combat.queued if character.play.combat else 0)


class Evening:
    """A table with Ann and Bob. `go_on` takes it to the point at which the newcomer arrives."""

    def __init__(self, game, round):
        self.game, self.round, self.party = game, round, Party(game, live=False)
        self.gm, self.key = self.party.gm, self.party.key
        self.rules = self.gm.app.item(self.key).rules
        for id in ("ann", "bob"):
            self.gm.save("", [person(game, id).with_rules(self.rules)])
            self.gm.seat(key=self.key, character=f"character:{id}")
        self.newcomer = in_round_5(person(game, "cy").with_rules(self.rules))

    def go_on(self):
        def play(move, **arguments):
            self.gm.play(key=self.key, move=move, who=["ann", "bob"], **arguments)

        if self.game == "deryni":
            play("wait", minutes=90)
        if self.round and self.game == "deryni":
            play("start_combat")
            play("end_round", number=1)
        elif self.round:
            play("end_turn")
        self.before = self.table

    @property
    def table(self):
        return table_at(self.gm.app, self.key)[0]

    def with_a_seat(self, **changes):
        return replace(self.newcomer, seat=Seat(self.party.campaign_id), **changes)


def by_import(evening):
    player = Tab()
    player.save("", [evening.newcomer])
    evening.go_on()
    take(evening.gm, player.file_of(evening.newcomer))


def by_admission(evening):
    evening.go_on()
    phone = Device(evening.party)
    evening.party.joins(evening.newcomer, phone)


def by_restoring(evening):
    evening.gm.save("", [evening.with_a_seat()])
    evening.gm.delete(key="character:cy")
    evening.go_on()
    evening.gm.restore(entries=[key for key in evening.gm.shared.texts if key.startswith("deleted")])


def by_undoing(leaving, **arguments):
    def way(evening):
        # At peace no time passes in VERS, so that table moves on by ending a fight.
        in_turns = evening.game == "vers"
        for _ in range(4 * in_turns):
            evening.gm.play(key=evening.key, move="end_turn")
        evening.gm.save("", [evening.with_a_seat()])
        other = evening.gm.beside()
        other.go(address="#/")
        getattr(other, leaving)(**{"key": evening.key, **arguments})
        if in_turns:
            evening.gm.play(key=evening.key, move="end_fight")
        evening.go_on()
        other.undo()
        evening.gm.catch_up()

    return pytest.param(way, id=f"by_undoing_{leaving}")


def by_a_backup(evening):
    other = Tab()
    take(other, evening.gm.backup())
    other.save("", [evening.with_a_seat()])
    evening.go_on()
    take(evening.gm, other.backup())


def by_seating(evening):
    evening.gm.save("", [evening.newcomer])
    evening.go_on()
    evening.gm.seat(key=evening.key, character="character:cy")


def by_duplicating(evening):
    evening.gm.save("", [replace(evening.newcomer, id="first")])
    evening.go_on()
    evening.gm.duplicate(key="character:first")
    evening.gm.seat(key=evening.key, character=key_of(evening.gm.named("Cy 2")))


def take(tab, text):
    tab.receive(text)
    if tab.app.pending_import.opened_files:
        tab.finish_import()


@pytest.mark.parametrize("round", [0, 2])
@pytest.mark.parametrize("game", ["deryni", "vers"])
@pytest.mark.parametrize(
    "way",
    [
        by_import,
        by_admission,
        by_restoring,
        by_a_backup,
        by_seating,
        by_duplicating,
        by_undoing("delete", key="character:cy"),
        by_undoing("unseat", character="character:cy"),
    ],
)
def test_a_newcomer_takes_the_tables_time_and_round(way, game, round):
    evening = Evening(game, round)
    way(evening)
    table = evening.table
    ann, bob, cy = (evening.gm.app.character(key_of(each)) for each in table.characters)
    assert table.moment == evening.before.moment == cy.play.moment
    assert [ann.play, bob.play] == [each.play for each in evening.before.characters]
    assert (ann.round, cy.round, owed(cy)) == (round, round, OWED)
    assert arrive(evening.gm.app, [ann, bob, cy]) == [ann, bob, cy]


@pytest.mark.parametrize("game", ["deryni", "vers"])
def test_another_of_an_npc_comes_fresh_into_the_tables_round(game):
    evening = Evening(game, 2)
    evening.go_on()
    evening.gm.add_npc(key=evening.key, name="Wolf")
    evening.gm.duplicate(key=key_of(evening.gm.named("Wolf")))
    assert [(each.round, each.play.moment) for each in evening.table.characters] == [
        (2, evening.before.moment)
    ] * 4


def test_an_empty_table_is_at_peace():
    gm = Tab()
    gm.create_campaign(game="deryni")
    gm.save("", [in_round_5(deryni())])
    gm.seat(character="character:bob")
    assert (gm.named("Bob").round, gm.named("Bob").play.marked) == (0, OWED)


@pytest.mark.parametrize("game", ["deryni", "vers"])
@pytest.mark.parametrize("known", [False, True])
def test_a_backup_brings_its_own_tables_fight(game, known):
    evening, laptop = Evening(game, 2), Tab()
    evening.gm.add_npc(key=evening.key, name="Onlooker")
    if known:
        take(laptop, evening.gm.backup())
    evening.go_on()
    take(laptop, evening.gm.backup())
    assert [each.play for each in table_at(laptop.app, evening.key)[0].characters] == [
        each.play for each in evening.table.characters
    ]


@pytest.mark.parametrize("undoing", [False, True])
def test_a_restored_campaign_takes_no_fight_from_someone_who_played_alone_meanwhile(undoing):
    gm = Tab()
    gm.create_campaign(game="deryni")
    key = gm.app.navigation.key
    for id in ("ann", "bob"):
        gm.save("", [deryni(id=id)])
        gm.seat(character=f"character:{id}")
    gm.delete(key=key)
    gm.beside().play(key="character:bob", move="start_combat")
    if undoing:
        gm.undo()
    else:
        gm.restore(entries=[each for each in gm.shared.texts if each.startswith("deleted")])
    assert [each.round for each in table_at(gm.app, key)[0].characters] == [0, 0]


def test_undo_brings_someone_back_from_off_the_table_at_its_time():
    evening = Evening("deryni", 0)
    evening.gm.add_npc(key=evening.key, name="Wolf")
    other = evening.gm.beside()
    other.put_away(key=evening.key, who=[other.named("Wolf").id])
    evening.go_on()
    other.go(address="#/")
    other.undo()
    assert other.named("Wolf").play.moment == evening.before.moment


@pytest.mark.parametrize("name", ["Wolf", "Onlooker"])
def test_undo_changes_nobody_whose_table_has_stood_still(name):
    gm = Tab()
    gm.create_campaign(game="deryni")
    gm.add_npc(name="Wolf")
    gm.add_npc(name="Onlooker")
    gm.play(move="start_combat", who=[gm.named("Wolf").id])
    before = gm.named(name)
    gm.delete(key=key_of(before))
    gm.undo()
    assert gm.named(name) == before
