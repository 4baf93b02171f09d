"""Paying for an action: the Turn limit, Pushing, and sustaining."""

from dataclasses import replace
from typing import ClassVar

from secondwind.core.event import Event, event
from secondwind.core.mechanic import move
from secondwind.core.move import Dice
from secondwind.core.record import Count, Id, Name, Tally, slug
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import signed
from secondwind.games.vers import dice_rolls, discipline, momentum
from secondwind.games.vers.build import COSTS, Ability, FreeIds, PoolName, Size
from secondwind.games.vers.character import VersCharacter, VersTable
from secondwind.games.vers.check import EXTRA_ACTION, Modifier, Total
from secondwind.games.vers.conditions import Push, price_of_push
from secondwind.games.vers.play import Sustained
from secondwind.games.vers.pool import Pool


class AbilityEvent(Event):
    FOR_PLAYERS: ClassVar = {"name": "An action"}

    name: Name
    pool: PoolName


@event("acted", public=True)
class Acted(AbilityEvent):
    """`price` includes the `surcharge`, and `left` is what the pool then held."""

    price: int
    left: int
    surcharge: int = 0
    sustained: bool = False
    past_limit: bool = False
    push: Push = 0

    @property
    def injury(self) -> str:
        return price_of_push(self.pool, self.push).title if self.push else ""

    def sentence(self) -> str:
        text = f"{self.name}: {self.price} {self.pool.title()}"
        if self.surcharge:
            text += f", of which {self.surcharge} surcharge"
        if self.sustained:
            text += ", reserved until released"
        if self.past_limit:
            text += ", past the Turn limit with the GM's leave"
        if self.push:
            text += f", Pushed for {self.push} and now {price_of_push(self.pool, self.push).title}"
        return f"{text} ({self.left} left)"

    def public_sentence(self) -> str:
        return self.name


@event("vers-acted-unpaid", public=True)
class ActedUnpaid(Event):
    """With Fatigue off. `extra` is how many actions past what a Turn holds it was."""

    FOR_PLAYERS: ClassVar = {"name": "An action"}
    INCIDENTAL = True

    name: Name
    extra: Tally = 0

    def sentence(self) -> str:
        return self.name + f", at {signed(EXTRA_ACTION * self.extra)} as an extra action" * bool(self.extra)

    def public_sentence(self) -> str:
        return self.name


@event("released", public=True)
class Released(AbilityEvent):
    """`refunded` is what came back at once, under the option that allows it."""

    cost: Count
    refunded: int | None = None

    def sentence(self) -> str:
        if self.refunded is None:
            return f"{self.public_sentence()}: {self.pool.title()} {self.cost} free to come back"
        return f"{self.public_sentence()}: {self.pool.title()} {signed(self.refunded)} at once"

    def public_sentence(self) -> str:
        return f"Released {self.name}"


class TooMuchReserved(Refusal):
    """Releasing an ability would help."""


class OnBreather(Refusal):
    """Giving up the Breather would help."""


class TooFewPoints(Refusal):
    """A Push would help, or getting points back."""


def take_action(
    character: VersCharacter, ability: Ability, push: int = 0, *, allow: bool = False
) -> VersCharacter:
    pool, play = character.pool(ability.pool), character.play
    ability = _with_an_id(character, ability)
    _require_able(character, ability, allow=allow)
    _require_possible(character, ability)
    past_limit, price = pool.past_limit(ability.cost), pool.price(ability.cost)
    if past_limit and not allow:
        limit = f"the limit of {pool.turn_limit} {pool.title} a Turn leaves {pool.left_this_turn}"
        raise Refusal(f"{ability.title} costs {ability.cost}, and {limit}.")
    _require_payment(pool, ability, price, push)

    # Points left from an earlier Push go first, then the pool, then the new Push.
    from_pool = min(pool.available, max(0, price - pool.state.pushed))
    pushed = pool.state.pushed + push - (price - from_pool)
    used = pool.state.used_this_turn + ability.cost
    after = character.with_points(pool.name, pool.available - from_pool, pushed=pushed, used_this_turn=used)
    if ability.sustained:
        held = Sustained(ability.title, pool.name, ability.cost, ability.id)
        after = after.with_play(sustained=(*play.sustained, held))
    if push:
        after = after.with_condition(price_of_push(pool.name, push).name, 1)
    after = after.fitted_to_sheet()
    left, surcharge = after.pool(pool.name).available, price - ability.cost
    acted = Acted(ability.title, pool.name, price, left, surcharge, ability.sustained, past_limit, push)
    return _counted(after.logged(acted), ability)


def pay_for(
    character: VersCharacter,
    ability: Ability,
    push: int = 0,
    *,
    allow: bool = False,
    with_momentum: bool = False,
) -> VersCharacter:
    """As `take_action`, but what would cost Fatigue is only counted where Fatigue is off."""
    if with_momentum:
        if not momentum.is_simple(ability):
            raise Refusal("Momentum pays only for a Simple Action that is over at once.")
        return momentum.spend(pay_for(character, momentum.free(ability), allow=allow))
    if ability.pool == "energy" or character.pool("fatigue").in_use:
        return take_action(character, ability, push, allow=allow)
    _require_able(character, ability, allow=allow)
    return _counted(character.logged(ActedUnpaid(ability.title, character.extra_actions(ability))), ability)


def _counted(character: VersCharacter, ability: Ability) -> VersCharacter:
    play, weight = character.play, COSTS[ability.size] * (ability.aspect != "trivial")
    extra = character.extra_actions(ability) or play.extra_actions
    return discipline.after_acting(
        character.with_play(acted=True, actions=play.actions + weight, extra_actions=extra)
    )


def _require_able(character: VersCharacter, ability: Ability, *, allow: bool) -> None:
    character.require_able()
    if character.play.breather:
        raise OnBreather(f"{character.title} is taking a Breather this Turn.")
    if character.past_discipline(ability) and not allow:
        raise Refusal(f"{character.title} is {character.worst_level_held}, and has one Simple Action a Turn.")


def _with_an_id(character: VersCharacter, ability: Ability) -> Ability:
    """A Sustained ability that was typed in takes the id of a known one of that name, or else a new id."""
    if ability.id or not ability.sustained:
        return ability
    saved, held = character.grown.abilities, character.sustained
    if ability.name.strip():
        idle = [each for each in saved if each.sustained and not character.sustains(each)]
        known = [(each.title, each.id) for each in idle] + [(each.name, each.id) for each in held]
        if ids := [id for title, id in known if slug(title) == slug(ability.name)]:
            return replace(ability, id=ids[0])
    taken = [each.id for each in saved] + [each.id for each in held]
    return replace(ability, id=FreeIds(taken).take(ability.title))


def _require_possible(character: VersCharacter, ability: Ability) -> None:
    pool = character.pool(ability.pool)
    if not pool.in_use:
        raise Refusal(f"{pool.title} is not in use under these rules.")
    if pool.overdrawn:
        raise TooMuchReserved(
            f"{pool.reserved} {pool.title} is reserved, and the pool holds only {pool.size}."
        )
    if ability.sustained and character.sustains(ability):
        raise Refusal(f"{ability.title} is sustained already.")
    if ability.sustained and pool.reserved + ability.cost > pool.size:
        total = pool.reserved + ability.cost
        raise TooMuchReserved(
            f"{ability.title} would bring the {pool.title} reserved to {total}, in a pool of {pool.size}."
        )


def _require_payment(pool: Pool, ability: Ability, price: int, push: int) -> None:
    if push and price <= pool.in_hand:
        raise Refusal(f"{ability.title} can be paid for without a Push.")
    if price > pool.in_hand + push:
        raise TooFewPoints(
            f"{ability.title} takes {price} {pool.title}, with only {pool.in_hand + push} to spend."
        )
    if push and not (condition := price_of_push(pool.name, push)).has_room(pool.play.conditions):
        raise Refusal(f"Every {condition.title} slot is full.")


@move(by="player")
def act(
    table: VersTable,
    ability: Ability,
    push: Push = 0,
    *,
    allow: bool = False,
    only: Id = "",
    with_roll: bool = False,
    with_momentum: bool = False,
    modifier: Modifier = 0,
    total: Total | None = None,
    dice: Dice | None = None,
) -> VersTable:
    """`only` is the id of the one who acts. The rest of the selected are left out, to choose for themselves.

    It has a roll if the ability names one, or `with_roll`. The cost is paid whatever the dice say.
    """
    dice_rolls.require_one_roller(table, total)
    if push and not only and len(table.actors) > 1:
        raise Refusal("A Push is chosen for one character at a time.")

    def do(character: VersCharacter) -> VersCharacter:
        if only not in ("", character.id):
            # If the action is impossible anyway, that is the better reason to give.
            take_action(character, ability)
            raise Refusal(f"{character.title} has yet to act.")
        taken = momentum.free(ability) if with_momentum else ability
        # The roll comes first, as a Push's condition starts only after the action.
        if check := dice_rolls.check_for(character, taken, modifier, regardless=with_roll):
            character = character.logged(dice_rolls.rolled(check, dice or Dice(), total))
        if with_momentum:
            return pay_for(character, ability, allow=allow, with_momentum=True)
        return take_action(character, ability, push, allow=allow)

    return dice_rolls.with_group_outcome(table, table.each(do))


@move(by="player", title="An action")
def act_unpaid(character: VersCharacter, size: Size = "simple") -> VersCharacter:
    if character.pool("fatigue").in_use:
        raise Refusal("Under these rules an action costs Fatigue.")
    return pay_for(character, Ability(size=size))


@move(by="player")
def release(character: VersCharacter, name: Name, id: Name = "") -> VersCharacter:
    """Ends the Sustained ability with this id or, with no id, the first of this name."""
    sustained = character.sustained
    held = next((each for each in sustained if (each.id == id if id else each.name == name)), None)
    if held is None:
        raise Refusal(f"{name} is not being sustained.")
    before = character.pool(held.pool)
    refund = held.cost if character.rules.options.release == "refund" else 0
    after = character.with_play(sustained=tuple(each for each in sustained if each is not held))
    after = after.with_points(held.pool, before.available + refund)
    gained = after.pool(held.pool).available - before.available
    return after.logged(Released(held.name, held.pool, held.cost, gained if refund else None))
