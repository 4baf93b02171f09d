"""A trait with the one button that would change it."""

from typing import NamedTuple

from secondwind.core.text.formatting import count, number
from secondwind.mechanics.growth.character import WithGrowth
from secondwind.mechanics.growth.ledger import Gain
from secondwind.ui.markup import Control, move


class Offer(NamedTuple):
    """With no `verb` there is no button, and with no `tap` it is dimmed. A new Gift has no `to`."""

    trait: str
    name: str
    now: str
    verb: str = ""
    to: str = ""
    terms: str = ""
    tap: Control | None = None
    remark: str = ""


def offer_of(
    trait: str,
    gain: Gain,
    verb: str,
    terms: str = "",
    tap: Control | None = None,
    words: tuple[str, ...] = (),
) -> Offer:
    now = gain.level_in_words(gain.reached - gain.steps, words)
    if not now:
        return Offer(trait, gain.name, now, "Gain" if verb == "Raise" else verb, "", terms, tap)
    return Offer(trait, gain.name, now, verb, gain.level_in_words(gain.reached, words), terms, tap)


def to_raise(character: WithGrowth, trait: str, *, free: bool = False) -> Offer:
    step = character.next_step(trait)
    gain, words = step.gain, character.rules.words
    if why := step.refused(free=free):
        return Offer(trait, gain.name, gain.level_in_words(step.level, words), remark=why)
    tap = move("raise_trait", trait=trait, to=gain.reached, free=free)
    if free:
        return offer_of(trait, gain, "Grant", "free", tap, words)
    price = count(gain.cost, "point")
    if short := character.shortfall(gain):
        return offer_of(trait, gain, "Raise", f"{price}, {number(short)} short", None, words)
    return offer_of(trait, gain, "Raise", price, tap, words)
