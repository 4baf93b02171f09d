"""Games other than Deryni declare their lists, and can then edit and paste them."""

import pytest

from secondwind.core.record import Count, Name
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import Entry
from secondwind.fudge.catalogue import lists
from secondwind.fudge.content import FudgeRules, Group, Skill, Trait
from secondwind.fudge.ladder import Level
from secondwind.mechanics.catalogue.amendments import paste, remove_entry, save_entry, try_paste
from secondwind.mechanics.catalogue.columns import Number, Reference, YesNo, name_and_note
from secondwind.mechanics.catalogue.lists import CatalogueRules, EntryList, by_id
from secondwind.mechanics.catalogue.losses import Loss, losses


class PlainRules(FudgeRules):
    game = "plain"
    LISTS = by_id(lists.Groups(), lists.Skills(), lists.Gifts(), lists.Weapons())


def test_plain_fudge_saves_pastes_and_removes():
    rules = paste(PlainRules(), "groups", "Seafaring (Fair): Sailing, Rowing*")
    assert rules.groups == (Group("Seafaring", default=Level.FAIR, skills=("sailing", "rowing")),)
    assert rules.skills == (Skill("Sailing"), Skill("Rowing"))

    rules = save_entry(rules, "gifts", {"name": "Pilot", "levels": "2+", "needs_gift": "Sea Legs"})
    assert rules.gifts == (Trait("Sea Legs"), Trait("Pilot", levels=2, variable=True, needs_gift="sea-legs"))

    rules = paste(rules, "weapons", "Oar (Rowing, +1, reach 3)")
    assert rules.facts()["Weapon: Oar"] == "damage +1, reach 3, rolled with Rowing"
    assert losses(rules, remove_entry(rules, "skills", "rowing")) == [
        Loss("", "skills", ("Rowing",)),
        Loss("skills", "groups", ("Rowing",), "Seafaring"),
        Loss("skill", "weapons", ("Oar",)),
    ]


class Tool(Entry):
    price: Count = 0
    bulky: bool = False
    skill: Name = ""


class Skills(EntryList):
    id, entry, title, noun, example = "skills", Entry, "Skills", "skill", "Climbing"


class Tools(EntryList):
    id, entry, title, noun, example = "tools", Tool, "Tools", "tool", "Rope (3): Fifty feet"
    columns = name_and_note(
        price=Number("Price", synonyms="cost"), bulky=YesNo("Bulky"), skill=Reference("Skill", to="skills")
    )


class ShopRules(CatalogueRules):
    game = "shop"
    LISTS = by_id(Skills(), Tools())

    skills: tuple[Entry, ...] = (Entry("Climbing"),)
    tools: tuple[Tool, ...] = ()


@pytest.mark.parametrize(
    "text", ["Rope (3): Fifty feet", "Item\tCost\tNotes\nRope\t3\tFifty feet", "| Rope | 3 | Fifty feet |"]
)
def test_a_list_with_nothing_of_fudge_is_pasted(text):
    assert paste(ShopRules(), "tools", text).tools == (Tool("Rope", note="Fifty feet", price=3),)


def test_a_list_with_nothing_of_fudge_is_edited_and_compared():
    rules = save_entry(
        ShopRules(), "tools", {"name": "Ladder", "price": "8", "bulky": "x", "skill": "climbing"}
    )
    assert rules.facts()["Tool: Ladder"] == "Price: 8 · Bulky · Skill: Climbing"
    assert losses(rules, remove_entry(rules, "skills", "climbing"))[1:] == [
        Loss("skill", "tools", ("Ladder",))
    ]
    assert remove_entry(rules, "tools", "ladder") == ShopRules()
    with pytest.raises(Refusal, match="Price is 1,000, and should be from 0 to 999"):
        save_entry(rules, "tools", {"name": "Crane", "price": "1000"})


def test_skills_that_have_no_groups_keep_their_brackets():
    rules = paste(ShopRules(), "skills", "Lore (Herbs): What grows where", replacing=True)
    assert rules.skills == (Entry("Lore (Herbs)", note="What grows where"),)


@pytest.mark.parametrize(
    ("amend", "argument"), [(save_entry, {"name": "Fly"}), (remove_entry, "fly"), (try_paste, "Fly")]
)
def test_a_list_that_the_game_lacks_is_refused(amend, argument):
    with pytest.raises(Refusal, match="no such list"):
        amend(ShopRules(), "spells", argument)
