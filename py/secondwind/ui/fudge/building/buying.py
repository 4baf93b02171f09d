"""The dialog that spends points on a skill group."""

from secondwind.core.entry_refs import EntryRef
from secondwind.core.text.formatting import count
from secondwind.fudge.building.purchase import GIVES, Method
from secondwind.fudge.character import FudgeCharacter
from secondwind.ui.fudge.building.picking import purchase_at
from secondwind.ui.fudge.views import FudgeDialog
from secondwind.ui.markup import Control, asks, do
from secondwind.ui.view import draws

_USUAL_TIMES = 2


def bought(method: Method, points: int) -> str:
    return f"{count(points, 'point')}, {GIVES[method]}"


@draws("fudge/building/dialogs/buy")
class Buy(FudgeDialog[FudgeCharacter]):
    gives, bought = GIVES, staticmethod(bought)
    broad_help = "The rulebook calls this broad."

    @property
    def help(self) -> dict[Method, str]:
        """Each has the rulebook's own word, which a GM will use."""
        allowed = count(self.most_focused, "point")
        return {
            "broad": self.broad_help,
            "focused": f"The rulebook calls this focused, and allows {allowed} of it.",
            "general": "From any groups, once for a character. The rulebook calls this General.",
        }

    def prepare(self, purchase: EntryRef = "") -> None:
        """`old` is the purchase that it would change."""
        self.traits, self.changing = self.actors[0].traits, bool(purchase)
        kind = self.traits.build.field_type("purchases")
        self.chart, self.most_focused = kind.CHART, kind.MOST_FOCUSED
        self.left = sum(each.left for each in self.actors[0].budgets() if each.step == "skills")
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
        label = "Changed how the points are spent" if self.old else "Spent points on skills"
        return do("edit", edit="buy", group=self.group, label=label, method=method, **points)

    def sizes(self, method: Method) -> list[tuple[int, str, bool]]:
        """Each one's points, its slots, and whether it is the present one."""
        present = self.old and (self.old.method, self.old.points)
        return [
            (
                size[1],
                ", ".join(f"{number} {self.rules.word(level)}" for level, number in slots.items()),
                size == present,
            )
            for size, slots in sorted(self.chart.items())
            if size[0] == method
        ]
