"""The builder's dialogs that pick a skill for a slot, and a Gift or Fault."""

from collections.abc import Callable
from typing import Literal

from secondwind.core.entry_refs import EntryRef, index_of
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import listing
from secondwind.core.text.names import natural_key
from secondwind.fudge.building.purchase import Purchase
from secondwind.fudge.character import F, FudgeCharacter
from secondwind.fudge.content import Skill, Trait
from secondwind.fudge.ladder import Level
from secondwind.ui.fudge.descriptions import described
from secondwind.ui.fudge.views import FudgeDialog
from secondwind.ui.markup import Control, asks, do
from secondwind.ui.view import draws
from secondwind.ui.widgets.search import Match, Search, searchable


def purchase_at(character: FudgeCharacter, ref: EntryRef, pick: EntryRef = "") -> Purchase | None:
    """None if another tab has taken it or its `pick` away."""
    try:
        purchase = character.build.purchases[index_of(character.build.purchases, ref)]
        return purchase if not pick or index_of(purchase.picks, pick) >= 0 else None
    except Refusal:
        return None


def _on_enter(search: Search, noun: str, pick: Callable[[str], Control]) -> Control:
    name = search.on_enter
    return asks(f"Several {noun}s match. Choose one, or type more.") if name is None else pick(name)


@draws("fudge/building/dialogs/skill")
class PickSkill(FudgeDialog[F]):
    def prepare(self, purchase: EntryRef, level: Level | None = None, replacing: EntryRef = "") -> None:
        """With no `level` it is an extra skill, beyond the slots."""
        character, self.extra = self.actors[0], level is None
        self.level = Level[self.typed.get("level", "Fair").upper()] if level is None else level
        self.purchase, self.on_enter = purchase_at(character, purchase, replacing), do("close")
        path = ["build", "purchases", purchase, "picks", replacing]
        self.emptying = replacing and do("remove", path=path, label="Emptied a slot")
        if self.purchase:
            self.search = self._search(character, self.purchase, self.typed.get("search", ""))
            self.on_enter = _on_enter(self.search, "skill", self.pick)
            self.choices = [(match, described(match.entry, character.game)) for match in self.search.matches]

    def pick(self, name: str) -> Control:
        return do("edit", edit="pick_skill", skill=name, label=f"{name} is {self.level}")

    def above_power(self, skill: Skill) -> bool:
        return False

    def _search(self, character: FudgeCharacter, purchase: Purchase, text: str) -> Search:
        """The purchase's own skills. A search reaches every other group's too."""
        skills, wanted = character.skills, searchable(text)
        own = skills.on_offer(purchase)
        listed = {skill.id for skill in own}
        others = [skill for skill in character.rules.skills if wanted and skill.id not in listed]

        def remarks(skill: Skill) -> list[str]:
            standing = skills.skill_levels.get(skill.id)
            found = {
                f"{standing.level} already" if standing else "": standing is not None and standing.learned,
                "another group's: bends a rule": skill.id not in listed,
                f"needs {character.rules.ARCANE_NEEDS}: bends a rule": not skills.open_to(skill),
                "above Power: bends a rule": self.above_power(skill),
            }
            return [remark for remark, holds in found.items() if holds]

        by_name = (*sorted(own, key=lambda skill: natural_key(skill.name)), *others)
        return Search(
            text.strip(), [Match(each, remarks(each)) for each in by_name if wanted in searchable(each.name)]
        )


@draws("fudge/building/dialogs/trait")
class PickTrait(FudgeDialog[F]):
    def prepare(self, list_id: Literal["gifts", "faults"]) -> None:
        self.noun = "Gift" if list_id == "gifts" else "Fault"
        self.search = self._search(self.actors[0], list_id, self.typed.get("search", ""))
        self.on_enter = _on_enter(self.search, self.noun, self.pick)

    def pick(self, name: str) -> Control:
        return do("edit", edit="take_trait", name=name, label=f"Took {name}")

    def repeatable(self, trait_id: str) -> bool:
        return False

    def _search(self, character: FudgeCharacter, list_id: Literal["gifts", "faults"], text: str) -> Search:
        """It looks in the descriptions too."""
        traits, rules, wanted = character.traits, character.rules, searchable(text)
        entries, held = (rules.gifts, traits.gifts) if list_id == "gifts" else (rules.faults, traits.faults)
        taken = {each.id for each in held if not self.repeatable(each.id)}

        def remarks(entry: Trait) -> list[str]:
            missing = traits.missing_prerequisites(entry)
            found = {"taken already": entry.id in taken, f"needs {listing(missing)}": bool(missing)}
            return [f"{remark}: bends a rule" for remark, holds in found.items() if holds]

        found = [
            each for each in entries if wanted in searchable(each.name) or wanted in searchable(each.note)
        ]
        found.sort(key=lambda each: natural_key(each.name))
        return Search(text.strip(), [Match(each, remarks(each)) for each in found])
