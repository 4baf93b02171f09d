"""What the lists in the VERS forms offer, each by the value that a move or a build takes."""

from collections.abc import Sequence
from typing import get_args

from secondwind.core.record import slug
from secondwind.core.text.formatting import signed
from secondwind.games.vers.build import ATTRIBUTES, Ability, AttributeOrNone, Build, Size, Skill
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.check import LARGEST_MODIFIER, UNTRAINED

ATTRIBUTE_TITLES = {name: name.title() for name in ATTRIBUTES}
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
        others = (each for each in characters[0].build.skills if each != usual)
        return blank | {each.id: f"{each.title} {signed(each.rank or UNTRAINED)}" for each in others}
    return blank | {slug(each.title): each.title for one in characters for each in one.build.skills}


def payable(character: VersCharacter) -> dict[str, Ability]:
    """The abilities on the sheet, and then the plain actions."""
    pools = [pool.name for pool in character.pools]
    saved = {f"saved:{each.id}": each for each in character.build.abilities if each.pool in pools}
    plain = {f"{pool}:{size}": Ability(pool=pool, size=size) for pool in pools for size in get_args(Size)}
    return saved | plain
