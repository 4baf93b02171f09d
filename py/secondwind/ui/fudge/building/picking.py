"""The builder's dialogs that pick a skill for a slot, and a Gift or Fault."""

from collections.abc import Callable

from secondwind.core.entry_refs import EntryRef, index_of
from secondwind.core.refusal import Refusal
from secondwind.core.text.names import natural_key
from secondwind.fudge.building.build import TraitList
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


def on_enter(search: Search, noun: str, pick: Callable[[str], Control]) -> Control:
    name = search.on_enter
    return asks(f"Several {noun}s match. Choose one, or type more.") if name is None else pick(name)


@draws("fudge/building/dialogs/skill")
class PickSkill(FudgeDialog[F]):
    def prepare(self, purchase: EntryRef, level: Level | None = None, replacing: EntryRef = "") -> None:
        """With no `level` it is an extra skill, beyond the slots."""
        character, self.extra = self.actors[0], level is None
        self.level = Level[self.typed.get("level", "Fair").upper()] if level is None else level
        self.word = self.rules.word(self.level)
        self.purchase, self.on_enter = purchase_at(character, purchase, replacing), do("close")
        path = ["build", "purchases", purchase, "picks", replacing]
        self.emptying = replacing and do("remove", path=path, label="Emptied a slot")
        if self.purchase:
            self.search = self._search(character, self.purchase, self.typed.get("search", ""))
            self.on_enter = on_enter(self.search, "skill", self.pick)
            self.choices = [(match, described(match.entry, character.game)) for match in self.search.matches]

    def pick(self, name: str) -> Control:
        return do("edit", edit="pick_skill", skill=name, label=f"{name} is {self.word}")

    def bends(self, skill: Skill, *, in_the_group: bool) -> list[str]:
        """Why picking it would bend one of the game's rules."""
        return []

    def _search(self, character: FudgeCharacter, purchase: Purchase, text: str) -> Search:
        """The purchase's own skills. A search reaches every other group's too."""
        skills, wanted = character.skills, searchable(text)
        own = skills.on_offer(purchase)
        listed = {skill.id for skill in own}
        others = [skill for skill in character.rules.skills if wanted and skill.id not in listed]

        def remarks(skill: Skill) -> list[str]:
            standing = skills.skill_levels.get(skill.id)
            known = [f"{self.rules.word(standing.level)} already"] if standing and standing.learned else []
            return known + [
                f"{why}: bends a rule" for why in self.bends(skill, in_the_group=skill.id in listed)
            ]

        by_name = (*sorted(own, key=lambda skill: natural_key(skill.name)), *others)
        return Search(
            text.strip(), [Match(each, remarks(each)) for each in by_name if wanted in searchable(each.name)]
        )


@draws("fudge/building/dialogs/trait")
class PickTrait(FudgeDialog[F]):
    def prepare(self, list_id: TraitList) -> None:
        self.noun = self.rules.list_called(list_id).noun
        self.search = self._search(self.actors[0], list_id, self.typed.get("search", ""))
        self.on_enter = on_enter(self.search, self.noun, self.pick)

    def pick(self, name: str) -> Control:
        return do("edit", edit="take_trait", name=name, label=f"Took {name}")

    def remarks(self, entry: Trait, *, taken: bool) -> list[str]:
        return ["taken already"] * taken

    def _search(self, character: FudgeCharacter, list_id: TraitList, text: str) -> Search:
        """It looks in the descriptions too."""
        entries, wanted = character.rules.traits(list_id), searchable(text)
        taken = {each.id for each in character.traits.held(list_id)}
        found = [
            each for each in entries if wanted in searchable(each.name) or wanted in searchable(each.note)
        ]
        found.sort(key=lambda each: natural_key(each.name))
        return Search(
            text.strip(), [Match(each, self.remarks(each, taken=each.id in taken)) for each in found]
        )
