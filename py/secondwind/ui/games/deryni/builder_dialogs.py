"""The dialog that spends Character Points on a skill group."""

from secondwind.core.entry_refs import EntryRef
from secondwind.core.rule_set import name_of
from secondwind.core.text.formatting import count
from secondwind.fudge.building.purchase import GIVES, Method
from secondwind.fudge.content import Skill
from secondwind.games.deryni.building import bent
from secondwind.games.deryni.building.build import CHART, FOCUSED_LIMIT
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.content import TRAINING_GIFT
from secondwind.ui.fudge.building import PickSkill, PickTrait, purchase_at
from secondwind.ui.fudge.views import FudgeDialog
from secondwind.ui.markup import Control, asks, do
from secondwind.ui.view import draws

_USUAL_TIMES = 2
# Each has the rulebook's own word, which a GM will use.
HELP: dict[Method, str] = {
    "broad": "And a little of the rest of the group. The rulebook calls this broad.",
    "focused": f"The rulebook calls this focused, and allows {count(FOCUSED_LIMIT, 'point')} of it.",
    "general": "From any groups, once for a character. The rulebook calls this General.",
}


def bought(method: Method, points: int) -> str:
    return f"{count(points, 'point')}, {GIVES[method]}"


@draws("games/deryni/dialogs/buy")
class Buy(FudgeDialog[DeryniCharacter]):
    gives, help, bought = GIVES, HELP, staticmethod(bought)
    most_focused = FOCUSED_LIMIT

    def prepare(self, purchase: EntryRef = "") -> None:
        """`old` is the purchase that it would change."""
        self.traits, self.changing = self.actors[0].traits, bool(purchase)
        self.old = old = purchase_at(self.actors[0], purchase) if purchase else None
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
        asking = asks("Choose how many points to spend, below.")
        self.on_enter = do("close") if self.gone else buying or asking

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
class PickDeryniSkill(PickSkill[DeryniCharacter]):
    @property
    def limited_by_power(self) -> bool:
        listed = {match.entry.id for match, _ in self.choices}
        return any(self.above_power(skill) for skill in self.actors[0].rules.skills if skill.id in listed)

    @property
    def training(self) -> str:
        return name_of(self.actors[0].rules.gifts, TRAINING_GIFT)

    def above_power(self, skill: Skill) -> bool:
        return bent.above_power(self.actors[0].traits, skill, self.level)


@draws("games/deryni/dialogs/trait")
class PickDeryniTrait(PickTrait[DeryniCharacter]):
    def repeatable(self, trait_id: str) -> bool:
        return bent.repeatable(trait_id)
