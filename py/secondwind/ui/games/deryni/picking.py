"""The builder's dialogs: a purchase, a skill for a slot, and a Gift or Fault."""

from collections.abc import Callable
from typing import Literal

from secondwind.core.pins import Pin, index_of
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import listing
from secondwind.core.text.names import natural
from secondwind.fudge.building.purchase import Method
from secondwind.fudge.content import Skill, Trait
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.building.bent import above_power, repeatable
from secondwind.games.deryni.building.build import CHART, Purchase
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.ui.games.deryni.descriptions import described
from secondwind.ui.games.deryni.playing import PlayDialog
from secondwind.ui.games.deryni.purchase_wording import WAYS, bought
from secondwind.ui.markup import Control, asks, do
from secondwind.ui.search import Match, Search, searchable
from secondwind.ui.view import draws

_USUAL_TIMES = 2


def _purchase(character: DeryniCharacter, pin: Pin, pick: Pin = "") -> Purchase | None:
    """None if another tab has taken it or its `pick` away."""
    try:
        purchase = character.build.purchases[index_of(character.build.purchases, pin)]
        return purchase if not pick or index_of(purchase.picks, pick) >= 0 else None
    except Refusal:
        return None


def _taking(search: Search, noun: str, pick: Callable[[str], Control]) -> Control:
    name = search.on_enter
    return asks(f"Several {noun}s match. Choose one, or type more.") if name is None else pick(name)


@draws("games/deryni/dialogs/buy")
class Buy(PlayDialog):
    ways, bought = WAYS, staticmethod(bought)

    def prepare(self, purchase: Pin = "") -> None:
        """`old` is the purchase that it would change."""
        self.traits, self.changing = self.actors[0].traits, bool(purchase)
        self.old = old = _purchase(self.actors[0], purchase) if purchase else None
        self.gone, self.groups = self.changing and not old, {each.id: each.name for each in self.rules.groups}
        own = self.traits.group_of(old) if old else None
        usual = (own.id if own else "") if old else next(iter(self.groups), "")
        self.group = self.typed.get("group") or usual
        self.groups = self.groups | ({own.id: own.name} if own else {})
        self.times = old.points if old and old.method == "repeated" else _USUAL_TIMES
        self.retimed = str(self.typed.get("points", self.times)) != str(self.times)
        self.repeating = self.retimed or bool(old and old.method == "repeated")
        self.keeping = self.buy(old.method, points=old.points) if old and old.method != "general" else None
        buying = self.buy("repeated") if self.retimed else self.keeping
        self.on_enter = (
            do("close") if self.gone else buying or asks("Choose how many points to spend, below.")
        )

    def buy(self, method: Method, **points: int) -> Control:
        label = "Changed how the points are spent" if self.old else "Spent Character Points"
        return do("edit", edit="buy", group=self.group, label=label, method=method, **points)

    def sizes(self, method: Method) -> list[tuple[int, str, bool]]:
        """Each one's points, its slots, and whether it is the present one."""
        present = self.old and (self.old.method, self.old.points)
        return [
            (size[1], ", ".join(f"{number} {level}" for level, number in slots.items()), size == present)
            for size, slots in CHART.items()
            if size[0] == method
        ]


@draws("games/deryni/dialogs/skill")
class PickSkill(PlayDialog):
    def prepare(self, purchase: Pin, level: Level | None = None, replacing: Pin = "") -> None:
        """With no `level` it is an extra skill, beyond the slots."""
        character, self.extra = self.actors[0], level is None
        self.level = Level[self.typed.get("level", "Fair").upper()] if level is None else level
        self.purchase, self.on_enter = _purchase(character, purchase, replacing), do("close")
        path = ["build", "purchases", purchase, "picks", replacing]
        self.emptying = replacing and do("remove", path=path, label="Emptied a slot")
        if self.purchase:
            self.search = skill_search(character, self.purchase, self.level, self.typed.get("search", ""))
            self.on_enter = _taking(self.search, "skill", self.pick)
            self.choices = [(match, described(match.entry)) for match in self.search.matches]

    def pick(self, name: str) -> Control:
        return do("edit", edit="pick_skill", skill=name, label=f"{name} is {self.level}")


@draws("games/deryni/dialogs/trait")
class PickTrait(PlayDialog):
    def prepare(self, shelf: Literal["gifts", "faults"]) -> None:
        self.noun = "Gift" if shelf == "gifts" else "Fault"
        self.search = trait_search(self.actors[0], shelf, self.typed.get("search", ""))
        self.on_enter = _taking(self.search, self.noun, self.pick)

    def pick(self, name: str) -> Control:
        return do("edit", edit="take_trait", name=name, label=f"Took {name}")


def skill_search(character: DeryniCharacter, purchase: Purchase, level: Level, text: str) -> Search:
    """The purchase's own skills. A search reaches every other group's too."""
    skills, wanted = character.skills, searchable(text)
    own = skills.on_offer(purchase)
    listed = {skill.id for skill in own}
    others = [skill for skill in character.rules.skills if wanted and skill.id not in listed]

    def remarks(skill: Skill) -> list[str]:
        standing = skills.standings.get(skill.id)
        found = {
            f"{standing.level} already" if standing else "": standing is not None and standing.learned,
            "another group's: bends a rule": skill.id not in listed,
            "needs Deryni blood: bends a rule": not skills.open_to(skill),
            "above Power: bends a rule": above_power(character.traits, skill, level),
        }
        return [remark for remark, holds in found.items() if holds]

    by_name = (*sorted(own, key=lambda skill: natural(skill.name)), *others)
    return Search(
        text.strip(), [Match(each, remarks(each)) for each in by_name if wanted in searchable(each.name)]
    )


def trait_search(character: DeryniCharacter, shelf: Literal["gifts", "faults"], text: str) -> Search:
    """It looks in the descriptions too."""
    traits, rules, wanted = character.traits, character.rules, searchable(text)
    entries, held = (rules.gifts, traits.gifts) if shelf == "gifts" else (rules.faults, traits.faults)
    taken = {each.id for each in held if not repeatable(each.id)}

    def remarks(entry: Trait) -> list[str]:
        missing = traits.missing_prerequisites(entry)
        found = {"taken already": entry.id in taken, f"needs {listing(missing)}": bool(missing)}
        return [f"{remark}: bends a rule" for remark, holds in found.items() if holds]

    found = [each for each in entries if wanted in searchable(each.name) or wanted in searchable(each.note)]
    found.sort(key=lambda each: natural(each.name))
    return Search(text.strip(), [Match(each, remarks(each)) for each in found])
