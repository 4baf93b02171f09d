"""How the GM edits and pastes the lists of a VERS campaign."""

from typing import Any

from secondwind.core.text.formatting import signed
from secondwind.games.vers.build import ATTRIBUTES, Attribute
from secondwind.games.vers.content import Armour, ListedSkill, Weapon
from secondwind.mechanics.catalogue.columns import Number, OneOf, Reference, YesNo, name_and_note
from secondwind.mechanics.catalogue.lists import EntryList, by_id


class Skills(EntryList[Any, ListedSkill]):
    id, entry, title, noun = "skills", ListedSkill, "Skills", "skill"
    example, title_words = "Sailing (Agility): Anything with a mast", ("skills",)
    columns = name_and_note(
        attribute=OneOf(
            "Attribute",
            options={"": "None", **{name.title(): name.title() for name in ATTRIBUTES}},
            words={"": "", **{name: name for name in ATTRIBUTES}},
            expected="one of the nine attributes",
            if_missing="It names no attribute.",
        )
    )

    def row(self, rules: Any, entry: ListedSkill) -> dict[str, str]:
        return super().row(rules, entry) | {"attribute": entry.attribute.title()}


class Weapons(EntryList[Any, Weapon]):
    id, entry, title, noun = "weapons", Weapon, "Weapons", "weapon"
    example = "Halberd (+4): An axe on a pole"
    columns = name_and_note(
        damage=Number(
            "Damage",
            synonyms="dmg, bonus",
            if_missing="It gives no damage.",
            of_type=Attribute,
            shown_as=signed,
        ),
        skill=Reference("Skill", "If blank: Close Combat.", to="skills", holder="weapon"),
        no_muscle=YesNo(
            "Needs no muscle", "It adds no Strength, and is harder to dodge.", phrase="no muscle"
        ),
    )


class Armours(EntryList[Any, Armour]):
    id, entry, title, noun, plural = "armour", Armour, "Armour", "kind of armour", "kinds of armour"
    example, name_synonyms = "Gambeson (2): Quilted linen", "armor, shield"
    columns = name_and_note(
        stops=Number("Stops", "Taken off the damage of an Injury.", synonyms="protection, rating"),
        defence=Number("Adds to defence", "For a shield.", synonyms="defence, defense"),
    )

    def shown_row(self, rules: Any, entry: Armour) -> dict[str, str]:
        return {key: "" if cell == "0" else cell for key, cell in self.row(rules, entry).items()}


LISTS = by_id(Skills(), Weapons(), Armours())
