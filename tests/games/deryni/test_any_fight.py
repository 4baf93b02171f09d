"""Seeded random fights, in which the app must agree with the referee after every step."""

from collections import Counter
from random import Random

import pytest

from secondwind.core.refusal import Refusal
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.arms import WOUND_LEVELS
from secondwind.mechanics.turns import Fight
from tests.games.deryni import referee
from tests.games.deryni.fighters import due, fighter
from tests.playing import do, table_after


def recruit(name, rng, heroic):
    def level():
        return rng.randint(-2, 2)

    return referee.Fighter(
        *(
            name,
            name in "cd",
            rng.choice([20, 39, 40, 60, 80]),
            level(),
            level(),
            rng.randint(0, 3),
            rng.randint(-1, 3),
        ),
        *(rng.randint(0, 2), rng.choice(list(referee.WEAPONS)), level(), level(), level(), level()),
        *(rng.choice(list(referee.ARMOUR)), rng.choice([0, 0, -1]), heroic, rng.randint(0, 6)),
    )


def character_of(model):
    levels = {"strength": model.strength, "agility": model.agility, "damage-capacity": model.capacity}
    skills = {
        model.weapon: model.skill,
        "dodge": model.dodge,
        "shield": model.shield,
        "first aid": model.first_aid,
    }
    return fighter(
        model.name,
        npc=model.npc,
        points=model.points,
        skills={name: Level(level) for name, level in skills.items()},
        stamina=Level(model.stamina),
        attributes={name: str(Level(level)) for name, level in levels.items()},
        age=model.age,
        gifts=[{"name": "Damage Resistant"}] * model.resistant,
        weapons=[model.weapon],
        armour=model.armour,
        options={"death_tests": "heroic" if model.heroic else "as-written"},
        play={"stamina_marked": (model.stamina + 2) * bool(model.tired)},
    )


def any_step(rng, models, table):
    """Its name, the app's move, and the same thing for the referee."""
    one, other = rng.choice(models), rng.choice(models)
    fighting, dice = bool(table.characters[0].play.combat), rng.randint(-4, 4)
    two, theirs, luck, defended = (
        rng.randint(-2, 2),
        rng.randint(-2, 2),
        rng.choice([0, 0, 1]),
        rng.random() < 0.8,
    )
    index, level, hours = rng.randint(0, 1), rng.randint(0, 3), rng.choice([1, 23, 24, 71, 170])
    hurt = one.cuts[index].level if index < len(one.cuts) else 0

    def new_fight():
        for each in models:
            each.facing = None
            each.new_round()

    steps = {
        "death": (
            do.roll_test("death", dice, who=one.name),
            lambda: one.death_test(dice, in_a_fight=fighting),
        ),
        "fudge": (do.buy_test("death", who=one.name), lambda: one.death_test(in_a_fight=fighting)),
        "conscious": (
            do.roll_test("consciousness", dice, who=one.name),
            lambda: one.consciousness_test(dice),
        ),
        "first aid": (
            do.roll_treatment(str(index), "first-aid", other.name, Level(hurt == 2), roll=dice, who=one.name),
            lambda: referee.first_aid(models, one, other, index, dice, Fight(table).round),
        ),
        "mark": (do.mark_wound(WOUND_LEVELS[level], who=one.name), lambda: one.wound(level)),
    }
    if not fighting:
        steps["wait"] = do.wait(hours * 60), lambda: [each.live(hours) for each in models]
        steps["start"] = do.start_combat(), new_fight
        return rng.choice(list(steps.items()))
    steps["end"] = do.end_combat(), new_fight
    steps["round"] = do.end_round(Fight(table).round), lambda: referee.end_round(models)
    steps["blow"] = (
        do.strike(
            other.name, defence="" if defended else "-", roll=two, their_roll=theirs, luck=luck, who=one.name
        ),
        lambda: referee.blow(one, other, two, theirs, defended=defended, luck=luck),
    )
    return rng.choices(list(steps.items()), [4, 1, 2, 2, 0.5, 0.4, 2, 7])[0]


def agree(table, models):
    for character, model in zip(table.characters, models, strict=True):
        play = character.play
        assert [(WOUND_LEVELS.index(each.level), each.untested, each.treated) for each in play.wounds] == [
            (cut.level, cut.waits, cut.treated) for cut in model.cuts
        ]
        assert (character.penalty, character.down, play.fudge_points) == (
            model.penalty,
            model.down,
            model.points,
        )
        assert (play.knocked_out is None, "consciousness" in due(character)) == (
            model.out_for is None,
            model.owes_test,
        )
    if (fight := Fight(table)).fighters:
        order = referee.order(models)
        assert [each.id for each in fight.order] == [each.name for each in order]
        assert (fight.up and fight.up.id) == next(
            (each.name for each in order if not (each.down or each.went)), None
        )


@pytest.mark.parametrize("seeds", [range(20), range(20, 40)])
def test_the_app_agrees_with_the_referee(seeds):
    taken = Counter()
    for rng in map(Random, seeds):
        heroic = rng.random() < 0.3
        models = [recruit(name, rng, heroic) for name in "abcd"]
        table = table_after(list(map(character_of, models)))
        for _ in range(120):
            name, (move, by_hand) = any_step(rng, models, table)
            try:
                by_hand()
            except referee.No:
                with pytest.raises(Refusal):
                    move(table)
                continue
            table = move(table)
            taken[name] += 1
            agree(table, models)
    assert len(taken) == 10
    assert min(taken.values()) >= 20, taken
