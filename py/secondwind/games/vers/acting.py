"""Paying for an action: the Turn limit, Pushing, and sustaining."""

from dataclasses import replace

from secondwind.core.record import slug
from secondwind.core.refusal import Refusal
from secondwind.games.vers import conditions
from secondwind.games.vers.build import Ability, FreeIds
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.events import Acted, Released
from secondwind.games.vers.play import Sustained
from secondwind.games.vers.pool import Pool


class TooMuchReserved(Refusal):
    """Answered by releasing an ability."""


class OnBreather(Refusal):
    """Answered by giving up the Breather."""


class TooFewPoints(Refusal):
    """Answered by a Push, or by getting points back."""


def act(character: VersCharacter, ability: Ability, push: int = 0, *, allow: bool = False) -> VersCharacter:
    pool, play = character.pool(ability.pool), character.play
    ability = _identified(character, ability)
    _require_possible(character, ability)
    past_limit, price = pool.past_limit(ability.cost), pool.price(ability.cost)
    if past_limit and not allow:
        limit = f"the limit of {pool.turn_limit} {pool.title} a Turn leaves {pool.left_this_turn}"
        raise Refusal(f"{ability.title} costs {ability.cost}, and {limit}.")
    _require_payment(pool, ability, price, push)

    after = paid_for(character, ability, push)
    if ability.sustained:
        held = Sustained(ability.title, pool.name, ability.cost, ability.id)
        after = after.playing(sustained=(*play.sustained, held))
    if push:
        condition = conditions.price_of_push(pool.name, push)
        after = after.playing(conditions=conditions.changed(play.conditions, condition.name, 1))
    after = after.fitted_to_sheet()
    left, surcharge = after.pool(pool.name).available, price - ability.cost
    return after.logged(
        Acted(ability.title, pool.name, price, left, surcharge, ability.sustained, past_limit, push)
    )


def paid_for(character: VersCharacter, ability: Ability, push: int = 0) -> VersCharacter:
    """Points left from an earlier Push go first, then the pool, then the new Push."""
    pool = character.pool(ability.pool)
    price = pool.price(ability.cost)
    from_pool = min(pool.available, max(0, price - pool.state.pushed))
    pushed = pool.state.pushed + push - (price - from_pool)
    used = pool.state.used_this_turn + ability.cost
    return character.playing(acted=True).holding(
        pool.name, pool.available - from_pool, pushed=pushed, used_this_turn=used
    )


def _identified(character: VersCharacter, ability: Ability) -> Ability:
    """One that is typed in is the Sustained ability of that name, if there is one. With no name it is new."""
    if ability.id or not ability.sustained:
        return ability
    saved, held = character.build.abilities, character.sustained
    if ability.name.strip():
        idle = [each for each in saved if each.sustained and not character.sustains(each)]
        known = [(each.title, each.id) for each in idle] + [(each.name, each.id) for each in held]
        if ids := [id for title, id in known if slug(title) == slug(ability.name)]:
            return replace(ability, id=ids[0])
    taken = [each.id for each in saved] + [each.id for each in held]
    return replace(ability, id=FreeIds(taken).take(ability.title))


def _require_possible(character: VersCharacter, ability: Ability) -> None:
    pool, play = character.pool(ability.pool), character.play
    if not pool.in_use:
        raise Refusal(f"{pool.title} is not in use under these rules.")
    if play.breather:
        raise OnBreather(f"{character.title} is taking a Breather this Turn.")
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
    if push and not (condition := conditions.price_of_push(pool.name, push)).has_room(pool.play.conditions):
        raise Refusal(f"Every {condition.title} slot is full.")


def release(character: VersCharacter, name: str, id: str = "") -> VersCharacter:
    """By its id or, with none, the first of that name."""
    sustained = character.sustained
    held = next((each for each in sustained if (each.id == id if id else each.name == name)), None)
    if held is None:
        raise Refusal(f"{name} is not being sustained.")
    before = character.pool(held.pool)
    refund = held.cost if character.rules.options.release == "refund" else 0
    after = character.playing(sustained=tuple(each for each in sustained if each is not held))
    after = after.holding(held.pool, before.available + refund)
    gained = after.pool(held.pool).available - before.available
    return after.logged(Released(held.name, held.pool, held.cost, gained if refund else None))
