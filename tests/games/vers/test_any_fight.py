"""Any fight under any options, played through the app with its saving, undo and files."""

from dataclasses import replace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from secondwind.files import documents
from secondwind.games.vers.conditions import CONDITIONS
from tests.support import Tab, vers

pytestmark = pytest.mark.slow

OPTIONS = {
    "pools": ["both", "fatigue", "energy"],
    "minimum_pool": [0, 4],
    "turn_limit": ["attribute", "flat"],
    "surcharge": [1, 0],
    "energy_limit": ["resolve", "stamina"],
    "release": ["gradual", "refund"],
    "rounding": ["down", "up"],
}
pools = st.sampled_from(["fatigue", "energy"])
names = st.sampled_from(["Ward", "Light"])
attributes = st.sampled_from([3, 2, 1, 5, 0, -1])
abilities = st.fixed_dictionaries(
    {
        "name": names,
        "pool": pools,
        "size": st.sampled_from(["simple", "complex"]),
        "aspect": st.sampled_from(["none", "tiring", "trivial"]),
        "sustained": st.booleans(),
    }
)


def state(character):
    """Undo counts as one more edit in a character's history, so that is left out."""
    return replace(character, history={})


class AnyFight(RuleBasedStateMachine):
    @initialize(
        stamina=attributes,
        resolve=attributes,
        bonus=st.sampled_from([0, 3, -2]),
        options=st.fixed_dictionaries({name: st.sampled_from(choices) for name, choices in OPTIONS.items()}),
    )
    def begin(self, stamina, resolve, bonus, options):
        self.tab, self.past = Tab(), []
        self.tab.receive(documents.write(vers(stamina, resolve, source={"bonus": bonus}, options=options)))

    @property
    def ann(self):
        return self.tab.named("Ann")

    def attempt(self, action, /, **values):
        """Whether it was done. A refusal changes nothing, and whatever changes can be undone."""
        before, stored = self.ann, dict(self.tab.shared.texts)
        if self.tab.attempt(action, key="character:ann", **values).tone == "refused":
            assert (self.ann, self.tab.shared.texts["character:ann"]) == (before, stored["character:ann"])
            return False
        if self.ann != before:
            self.past.append(state(before))
        return True

    def play(self, move, **values):
        return self.attempt("play", move=move, **values)

    @rule(ability=abilities, allow=st.booleans())
    def act_with_the_smallest_push_that_works(self, ability, allow):
        before = self.ann
        if any(self.play("act", ability=ability, push=push, allow=allow) for push in range(4)):
            other = "energy" if ability["pool"] == "fatigue" else "fatigue"
            assert self.ann.pool(other).in_hand == before.pool(other).in_hand, (
                "pools never pay for each other"
            )

    @rule(name=names)
    def release(self, name):
        held = name in [each.name for each in self.ann.sustained]
        assert self.play("release", name=name) == held

    @rule(move=st.sampled_from(["end_turn", "breather", "end_fight"]))
    def recover(self, move):
        before = self.ann
        if self.play(move):
            for old, new in zip(before.pools, self.ann.pools, strict=True):
                assert (new.available >= old.available, new.state.pushed) == (True, 0)

    @rule(move=st.sampled_from(["suffer", "heal"]), condition=st.sampled_from([*CONDITIONS]))
    def suffer_or_heal(self, move, condition):
        before = self.ann.pool("energy").available
        self.play(move, condition=condition)
        assert self.ann.pool("energy").available <= before, "a rising ceiling refunds nothing"

    @rule(
        move=st.sampled_from(["correct", "refill", "source"]),
        pool=pools,
        points=st.sampled_from([0, 1, 2, 99]),
    )
    def the_gms_word_is_never_refused(self, move, pool, points):
        assert self.play(move, pool=pool, points=points, available=points > 1)

    @rule(attribute=st.sampled_from(["stamina", "resolve"]), value=attributes)
    def rebuild_in_mid_fight(self, attribute, value):
        assert self.attempt("set_field", path=["build", attribute], label=attribute, value=value)

    @precondition(lambda self: self.past)
    @rule()
    def undo_restores(self):
        self.tab.undo()
        assert state(self.ann) == self.past.pop()

    @rule()
    def a_reload_loses_nothing(self):
        before, self.tab = self.ann, self.tab.reloaded()
        assert self.ann == before

    @invariant()
    def no_pool_is_below_zero_or_above_its_ceiling(self):
        ann = self.ann
        for pool in ann.pools:
            # From what is stored, since `available` is clamped and so could not fail.
            stored = max(0, pool.whole - pool.state.spent)
            assert stored == pool.available <= max(0, pool.size - pool.reserved)
            assert 0 <= pool.state.pushed <= 2

    @invariant()
    def the_state_survives_a_file(self):
        assert documents.read(documents.write(self.ann)).items == (self.ann,)


TestAnyFight = AnyFight.TestCase
TestAnyFight.settings = settings(max_examples=50, stateful_step_count=30)
