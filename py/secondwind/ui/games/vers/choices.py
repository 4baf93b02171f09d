"""What the lists in the VERS forms offer, each by the value that a move or a build takes."""

from collections.abc import Sequence
from typing import get_args

from secondwind.core.record import slug
from secondwind.core.text.formatting import signed
from secondwind.games.vers.build import ATTRIBUTES, COSTS, Ability, AttributeOrNone, Build, Size, Skill
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.check import LARGEST_MODIFIER, UNTRAINED, odds
from secondwind.games.vers.conditions import TRACKS

SIZES = {size: f"{size.title()}: costs {cost}" for size, cost in COSTS.items()}
ASPECT_EFFECTS = {"tiring": "costs double", "trivial": "costs nothing"}
ASPECT_CHOICES = {"none": "Neither"} | {
    name: f"{name.title()}: {effect}" for name, effect in ASPECT_EFFECTS.items()
}
TRACK_TITLES = {track: track.title() for track in TRACKS}
ATTACKED_TRACKS = {"": "Nothing"} | {str(track): title for track, title in TRACK_TITLES.items()}
ATTRIBUTE_TITLES = {name: name.title() for name in ATTRIBUTES}
OWN_DICE = {"": "The app rolls"} | {str(total): str(total) for total in odds()}
# No skill has this id, so it is rolled as one that the sheet lacks.
ANOTHER_SKILL = {"untrained": f"Another, untrained {signed(UNTRAINED)}"}
MODIFIERS = {
    value: f"{signed(value)}, {'easier' if value > 0 else 'harder'}" if value else "None"
    for value in range(LARGEST_MODIFIER, -LARGEST_MODIFIER - 1, -1)
}


def attribute_choices(usual: AttributeOrNone, build: Build | None = None) -> dict[str, str]:
    """`usual` is what a blank comes to. With a build, each shows its rank."""
    choices = {"": f"{usual.title()}, as usual" if usual else "None"}
    for name, title in ATTRIBUTE_TITLES.items():
        choices[name] = f"{title} {signed(build.rank(name))}" if build else title
    return choices


def skill_choices(characters: Sequence[VersCharacter], usual: Skill | None = None) -> dict[str, str]:
    """One character's go by id, and a group's by name. `usual` is what a blank comes to."""
    blank = {"": f"{usual.title}, as usual" if usual else "None"}
    if len(characters) == 1:
        others = (each for each in characters[0].grown.skills if each != usual)
        return blank | {each.id: f"{each.title} {signed(each.rank or UNTRAINED)}" for each in others}
    return blank | {slug(each.title): each.title for one in characters for each in one.grown.skills}


def unlearned(characters: Sequence[VersCharacter]) -> dict[str, str]:
    """The listed skills that none of them has."""
    listed = (each for one in characters[:1] for each in one.rules.skills)
    lacking = (each for each in listed if not any(one.skill(each.id) for one in characters))
    return {
        each.id: f"{each.name} {signed(UNTRAINED)}" for each in sorted(lacking, key=lambda each: each.name)
    }


def payable(character: VersCharacter) -> dict[str, Ability]:
    """The abilities on the sheet, and then the plain actions."""
    pools = [pool.name for pool in character.pools]
    saved = {f"saved:{each.id}": each for each in character.grown.abilities if each.pool in pools}
    plain = {f"{pool}:{size}": Ability(pool=pool, size=size) for pool in pools for size in get_args(Size)}
    return saved | plain
