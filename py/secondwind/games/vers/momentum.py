"""Momentum: spending it, and the GM's giving it back."""

from dataclasses import replace

from secondwind.core.event import Event, event
from secondwind.core.mechanic import move
from secondwind.core.record import Count
from secondwind.core.refusal import Refusal
from secondwind.games.vers.build import Ability
from secondwind.games.vers.character import VersCharacter


@event("vers-momentum-spent", "momentum")
class MomentumSpent(Event):
    INCIDENTAL = True

    left: Count

    def sentence(self) -> str:
        return f"1 Momentum spent ({self.left} left)"


@event("vers-momentum-given", "momentum", public=True)
class MomentumGiven(Event):
    INCIDENTAL = True

    left: Count

    def sentence(self) -> str:
        return f"{self.public_sentence()} ({self.left} left)"

    def public_sentence(self) -> str:
        return "Gets 1 Momentum back"


def can_spend(character: VersCharacter) -> bool:
    return character.momentum > 0 and not character.play.momentum_used


def pays_for(character: VersCharacter, action: Ability) -> bool:
    unable = character.play.breather or character.play.out or character.past_discipline(action)
    return can_spend(character) and is_simple(action) and not unable


def free(action: Ability) -> Ability:
    """As Momentum pays for it: at no cost, and not counted among the Turn's actions."""
    return replace(action, aspect="trivial")


def is_simple(action: Ability) -> bool:
    return action.size == "simple" and not action.sustained


def spend(character: VersCharacter) -> VersCharacter:
    """Outside a fight no Turn ever ends, so there the limit of one a Turn does not hold."""
    if not character.momentum:
        raise Refusal(f"{character.title} has no Momentum.")
    if character.play.momentum_used:
        raise Refusal(f"{character.title} has spent Momentum in this Turn already.")
    spent = character.play.momentum_spent + 1
    after = character.with_play(momentum_spent=spent, momentum_used=bool(character.round))
    return after.logged(MomentumSpent(after.momentum))


@move(by="gm", title="Momentum back")
def give_momentum(character: VersCharacter) -> VersCharacter:
    if character.momentum >= character.momentum_size:
        raise Refusal(f"{character.title} has no Momentum to get back.")
    after = character.with_play(momentum_spent=character.momentum_size - character.momentum - 1)
    return after.logged(MomentumGiven(after.momentum))
