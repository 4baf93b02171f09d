"""What putting a character under other rules would change."""

from secondwind.rules.character import Character
from secondwind.rules.rule_set import RuleSet
from secondwind.rules.sheet import Difference, by_key, differences


def in_the_rules(before: RuleSet, after: RuleSet) -> list[Difference]:
    return differences(before.in_words(), after.in_words())


def on_the_sheet(character: Character, rules: RuleSet) -> list[Difference]:
    def words(each: Character) -> dict[str, str]:
        bent = {f"Bent rule: {remark.text}": "" for remark in each.bent_rules()}
        return each.paper("background") | each.paper("sheet") | by_key(each.play_facts()) | bent

    return differences(words(character), words(character.with_rules(rules)))
