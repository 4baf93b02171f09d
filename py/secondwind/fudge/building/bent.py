"""The building rules that any Five-Point game can find bent. None blocks a choice: the GM approves them."""

from collections import Counter
from collections.abc import Iterator

from secondwind.core.remark import Remark
from secondwind.core.text.formatting import count
from secondwind.fudge.building.purchase import MOST_GENERAL
from secondwind.fudge.building.traits import Traits


def of_purchases(traits: Traits) -> Iterator[Remark]:
    purchases = traits.build.purchases
    for method, limit, kind in (
        ("focused", traits.build.field_type("purchases").MOST_FOCUSED, "fewer but better skills (focused)"),
        ("general", MOST_GENERAL, "any skills (General)"),
    ):
        spent = sum(each.points for each in purchases if each.method == method)
        if spent > limit:
            text = f"{spent} points for {kind}, where the limit is {limit}."
            yield Remark(f"{method}-limit", text, "skills")
    bought = Counter(group.id for group in map(traits.group_of, purchases) if group)
    for purchase in purchases:
        title, group = traits.title_of(purchase), traits.group_of(purchase)
        subject = group.id if group else "general"
        if group and bought[subject] > 1:
            text = f"{title} is bought {bought[subject]} times, not once."
            yield Remark("group-twice", text, "skills", subject)
        if purchase.method == "repeated":
            text = f"{title} repeats the 1-point purchase {purchase.points} times."
            yield Remark("repeated-point", text, "skills", subject)
        for level, free in purchase.free_slots.items():
            if free < 0:
                picked, word = purchase.picked[level], traits.rules.word(level)
                text = (
                    f"{title} has {count(picked, f'{word} skill')} in {count(picked + free, f'{word} slot')}."
                )
                yield Remark("slots-overfilled", text, "skills", f"{subject}:{level}")


def empty_slots(traits: Traits) -> Iterator[Remark]:
    """Only a reminder."""
    for purchase in traits.build.purchases:
        if empty := sum(free for free in purchase.free_slots.values() if free > 0):
            text = f"{traits.title_of(purchase)} has {count(empty, 'empty slot')}."
            yield Remark("empty-slots", text, "skills")
