"""What a stunt does, and the effects that it leaves behind."""

from dataclasses import replace

from secondwind.core.event import Event, event
from secondwind.core.mechanic import move
from secondwind.core.refusal import Refusal
from secondwind.games.vers.attacks.attack import Stunt, StuntName
from secondwind.games.vers.change_roll import Change
from secondwind.games.vers.character import VersCharacter, VersTable
from secondwind.games.vers.check import BASE, DICE, FACES
from secondwind.games.vers.play import Effect, EffectName

# Each one's button, and what is told once it is done.
WORDS: dict[StuntName, tuple[str, str]] = {
    "push": ("Push a metre", "a push of {metres} m"),
    "guard": ("Gain +2 Dodge", "+2 Dodge"),
    "spot": ("Pick the spot", "on the chosen spot"),
    "disarm": ("Disarm", "a disarm"),
    "help": ("Help an ally by +2", "+2 for {ally}"),
    "again": ("Strike again at \N{MINUS SIGN}3", "a further attack"),
    "trip": ("Trip", "a trip"),
    "halve": ("Halve the resistance", "half the resistance"),
    "counter": ("Gain +2 on a counter", "+2 on a counter"),
    "expose": ("Give \N{MINUS SIGN}2 to their next defence", "an opening"),
}
RESISTED: dict[StuntName, EffectName] = {"disarm": "disarmed", "trip": "tripped"}


@event("vers-effect-ended", public=True)
class EffectEnded(Event):
    effect: Effect

    def sentence(self) -> str:
        return f"Ended: {self.effect.title}"


def in_words(stunts: tuple[Stunt, ...]) -> list[str]:
    metres = sum(each.name == "push" for each in stunts)
    said = (
        f"a {each.name} is resisted"
        if each.resisted
        else WORDS[each.name][1].format(metres=metres, ally=each.ally or "an ally")
        for each in stunts
    )
    return list(dict.fromkeys(said))


def perform(
    table: VersTable, doer: VersCharacter, other_id: str, name: StuntName, change: Change
) -> tuple[VersTable, Stunt]:
    """`other_id` is blank if the other side is not in the app. What happens to them is then the GM's affair.

    A Turn has no order, so a bonus lasts through the next one, in case its owner has acted already.
    """
    stunt, turn = Stunt(name), table.moment.turn
    other = table.seated(other_id) if other_id else None
    left_on: list[tuple[VersCharacter, Effect]] = []
    if name in ("guard", "counter"):
        left_on = [(doer, Effect(name, turn + 1, other_id * (name == "counter")))]
    elif name == "again":
        left_on = [(doer, Effect(name, turn))]
    elif name == "expose" and other:
        left_on = [(other, Effect("exposed", turn + 1))]
    elif name == "help" and other:
        if change.ally in ("", doer.id, other_id):
            raise Refusal("Choose the ally who is helped.")
        ally = table.seated(change.ally)
        stunt, left_on = Stunt(name, ally.title), [(ally, Effect("helped", turn + 1))]
    elif name in RESISTED and other:
        resists = other.grown.strength if name == "disarm" else other.grown.dodge
        roll = change.roll or sum(change.dice.roll(DICE, FACES))
        stunt = Stunt(name, roll=roll, needed=BASE + resists + other.penalty)
        left_on = [(other, Effect(RESISTED[name]))] * (not stunt.resisted)
    changed = (
        each.with_play(effects=(*without(each, effect.name).play.effects, effect)) for each, effect in left_on
    )
    return table.with_characters(changed), stunt


def without(character: VersCharacter, *names: str) -> VersCharacter:
    return character.with_play(
        effects=tuple(each for each in character.play.effects if each.name not in names)
    )


@move(by="player", title="An effect ends")
def end_effect(character: VersCharacter, effect: EffectName) -> VersCharacter:
    if not (held := character.play.effect(effect)):
        raise Refusal(f"That has ended already for {character.title}.")
    return without(character, effect).logged(EffectEnded(replace(held, against="")))
