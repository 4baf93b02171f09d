"""The three tracks under any attacks, stunts and recovery, against a count that is kept on paper."""

from contextlib import suppress
from random import Random

import pytest

from secondwind.core.refusal import Refusal
from secondwind.games.vers.conditions import TRACKS
from tests.games.vers.conflict import foe, hero, strike
from tests.playing import do, table_after

SLOTS = (3, 2, 1, 1)


def boxes(character, track):
    return [character.play.conditions.get(each.name, 0) for each in TRACKS[track]]


def marked(before, damage):
    after = list(before)
    level = sum(damage >= each for each in (0, 3, 6, 9))
    for index in range(level - 1, 4) if level else ():
        if after[index] < SLOTS[index]:
            after[index] += 1
            break
    return after


@pytest.mark.parametrize("seed", range(12))
def test_an_attack_marks_one_box_of_one_track_however_often_it_is_changed(seed):
    rng, changes = Random(seed), 0
    table = table_after([hero(options={"power_level": 10}), foe(), hero("bo")])
    for _ in range(30):
        who, whom = rng.sample(["ann", "orc"], 2)
        track, before = rng.choice(list(TRACKS)), table.seated(whom)
        aim = {
            "means": track,
            "to_attack": rng.randint(0, 8),
            "to_damage": rng.randint(-3, 8),
            "trivial": True,
        }
        table = strike(who, whom, rng.randint(3, 18), aim)(table)
        attack = table.outcome.attack
        for _ in range(3):
            actor = table.seated(rng.choice([who, whom]))
            if roll := actor.roll_to_improve(table):
                way = rng.choice(roll.ways_to_improve(table, actor))
                table = do.change_roll(way, "bo", rng.randint(3, 18), who=actor.id)(table)
                attack, changes = table.outcome.attack, changes + 1
        target = table.seated(whom)
        for each in TRACKS:
            hit = each == track and attack.hits
            assert boxes(target, each) == marked(boxes(before, each), attack.damage_dealt if hit else -1)
        lost = {each: boxes(target, each)[1] + 2 * boxes(target, each)[2] for each in TRACKS}
        assert target.penalty == -sum(lost.values())
        assert target.pool("energy").size == 12 - 2 * lost["focus"]
        assert attack.spare >= 0

        with suppress(Refusal):
            table = do.recover(track, rng.randint(3, 18), who=whom)(table)
        old, new = boxes(target, track), boxes(table.seated(whom), track)
        # Nothing is gained, and nothing goes while a worse one stays.
        assert all(now <= was for now, was in zip(new, old, strict=True))
        assert not any(new[low] < old[low] and any(new[low + 1 :]) for low in range(4))
        table = rng.choice([do.end_turn(), do.end_turn(), do.quick_recovery()])(table)
    assert changes > 10
