"""Where a cost would land, shown before it is paid."""

from collections.abc import Sequence
from typing import NamedTuple

from secondwind.core.record import Count
from secondwind.core.refusal import Refusal
from secondwind.files.arguments import Values, read
from secondwind.fudge.content import Kind
from secondwind.fudge.fatigue.forecast import where_cost_lands
from secondwind.fudge.fatigue.spending import Split
from secondwind.fudge.fatigue.state import WithFatigue

KINDS: dict[Kind, str] = {"physical": "Effort", "magic": "Magic"}
# Who pays (None if the text is a refusal), the text, and whether it is bad news.
CostPreview = tuple[WithFatigue | None, str, bool]


class CostSplit(NamedTuple):
    """The most that anyone would fail to pay and, if only one acts, where the cost would land."""

    short: int
    paid: Split | None


def split_cost(actors: Sequence[WithFatigue], cost: int, kind: Kind) -> CostSplit:
    paid = [
        where_cost_lands(each, cost, kind) if each.play.awake and not each.dead else Split()
        for each in actors
    ]
    return CostSplit(max((each.unpaid for each in paid), default=0), paid[0] if len(paid) == 1 else None)


def preview_costs(actors: Sequence[WithFatigue], typed: Values) -> list[CostPreview]:
    try:
        cost, kind = read(typed.get("cost"), Count, "cost"), read(typed.get("kind"), Kind, "kind")
    except Refusal:
        return []

    def of(character: WithFatigue) -> CostPreview:
        try:
            paid = where_cost_lands(character, cost, kind)
        except Refusal as refusal:
            return None, str(refusal), True
        return character, paid.in_words(beforehand=True), bool(paid.unpaid)

    return list(map(of, actors))
