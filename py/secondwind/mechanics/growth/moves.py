"""Being awarded points, spending them, and taking a gain back."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from secondwind.core.entry_refs import EntryRef, index_of
from secondwind.core.mechanic import move
from secondwind.core.record import Count, Limit, Name, Text
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import count
from secondwind.mechanics.growth.character import G, WithGrowth
from secondwind.mechanics.growth.ledger import Award, Gain
from secondwind.mechanics.growth.unseen_gains import with_grant_seen

Experience = Annotated[int, Limit(-999, 999)]
# By character id, what someone gets in place of what everyone does.
Shares = Mapping[str, Count | None]


@move(by="gm")
def award(
    character: G, experience: Experience = 0, own_experience: Shares | None = None, reason: Name = ""
) -> G:
    points, reason = share_of(character, experience, own_experience), reason.strip()
    return (
        with_award(character, points, reason).logged(character.AWARDED(points, reason))
        if points
        else character
    )


def share_of(character: WithGrowth, usual: int, own: Shares | None) -> int:
    return usual if (points := (own or {}).get(character.id)) is None else points


def with_award(character: G, points: int, reason: str) -> G:
    if points < 0 and -points > character.points_to_spend:
        raise Refusal(f"{character.title} has {count(character.points_to_spend, character.point_name)}.")
    awards = character.growth.awards
    return character.with_growth(
        awards=(*awards, Award(character.today, points, reason)) if points else awards
    )


@move(by="player", gm_only="free")
def raise_trait(character: G, trait: Text, to: int | None = None, *, free: bool = False) -> G:
    """A `free` step is the GM's grant. `to` is where it should end, so that two tabs cannot make it twice."""
    step = character.next_step(trait)
    if why := step.refused(free=free):
        raise Refusal(why)
    require_as_meant(step.gain, to)
    if free:
        grant = replace(step.gain, by="granted", cost=0)
        return with_grant_seen(character.with_gain(grant), grant)
    return bought(character, step.gain)


def bought(character: G, gain: Gain) -> G:
    if character.shortfall(gain):
        price = count(gain.cost, character.point_name)
        raise Refusal(f"{gain.name} costs {price}, and {character.title} has {character.points_to_spend}.")
    return character.with_gain(gain)


def require_as_meant(gain: Gain, to: int | None) -> None:
    if to not in (None, gain.reached):
        raise Refusal(f"{gain.name} has changed since that was offered. Look again.")


@move(by="player")
def take_back_gain(character: G, gain: EntryRef) -> G:
    gains = character.growth.gains
    index = _last_like(gains, index_of(gains, gain, "gain"))
    character.require_may_take_back(index)
    gone = gains[index]
    later = (
        each.without_earlier(gone) if (each.kind, each.trait) == (gone.kind, gone.trait) else each
        for each in gains[index + 1 :]
    )
    after = character.with_growth(gains=(*gains[:index], *later))
    return after.logged(after.gain_event(gone, taken_back=True)).fitted_to_sheet()


def refund(character: WithGrowth, index: int) -> int:
    gains = character.growth.gains
    return gains[_last_like(gains, index)].cost


def _last_like(gains: tuple[Gain, ...], index: int) -> int:
    """Whichever step in a trait is taken back, it is the top level that goes. The lower ones stay paid."""
    like = gains[index].id, gains[index].steps
    return next(at for at in reversed(range(len(gains))) if (gains[at].id, gains[at].steps) == like)
