"""What plain Fudge adds to the builder's steps and dialogs."""

from secondwind.core.text.formatting import count
from secondwind.core.text.names import natural_key
from secondwind.files import starter
from secondwind.files.arguments import Values
from secondwind.fudge.building.skills import SkillLevel
from secondwind.fudge.ladder import SEVEN_LEVELS, Level
from secondwind.games.plain_fudge.building import budgets
from secondwind.games.plain_fudge.character import PlainCharacter
from secondwind.games.plain_fudge.rules import PlainRules
from secondwind.ui.fudge.building.picking import on_enter
from secondwind.ui.fudge.building.steps import FudgeStep
from secondwind.ui.fudge.fighting import Arms
from secondwind.ui.fudge.views import FudgeDialog
from secondwind.ui.games import Suggestion
from secondwind.ui.markup import Control, do
from secondwind.ui.view import draws
from secondwind.ui.widgets.search import Match, Search, searchable


def suggestions(rules: PlainRules, typed: Values) -> list[Suggestion]:
    return [
        Suggestion(
            each["name"],
            each["note"],
            {"concept": each} | ({} if typed.get("name") else {"name": each["name"]}),
        )
        for each in starter.content(f"{rules.preset}-concepts")
    ]


def _setting(rules: PlainRules, skill: str, level: int) -> Control | None:
    if level not in SEVEN_LEVELS:
        return None
    return do(
        "edit",
        edit="set_skill",
        skill=skill,
        level=str(Level(level)),
        label=f"{skill} is {rules.word(level)}",
    )


@draws(*(f"games/plain_fudge/build/{step}" for step in ("background", "attributes", "skills", "gifts")))
class Step(FudgeStep[PlainCharacter]):
    def prepare(self) -> None:
        super().prepare()
        rules = self.character.rules
        # An NPC has no budget.
        self.method = "subjective" if self.character.npc else rules.options.method
        self.required = budgets.required_faults(rules)

    @property
    def shows_purchases(self) -> bool:
        return self.method == "five-point"

    @property
    def loose_skills(self) -> list[tuple[SkillLevel, str, Control | None, Control | None, Control]]:
        """Those in no slot, by name, so that a row stays under the thumb. Each has its cost and its taps."""
        character, rules = self.character, self.character.rules
        loose = {character.skills.skill_of(each).id for each in character.build.skills}
        shown = (
            each for each in character.skills.learned if each.skill.id in loose or not self.shows_purchases
        )
        return [
            (
                each,
                count(budgets.cost_of(each), "level") * (self.method == "objective"),
                *(
                    _setting(rules, each.skill.name, each.level - 1),
                    _setting(rules, each.skill.name, each.level + 1),
                ),
                do("edit", edit="set_skill", skill=each.skill.name, label=f"Removed {each.skill.name}"),
            )
            for each in sorted(shown, key=lambda each: natural_key(each.skill.name))
        ]


@draws("games/plain_fudge/dialogs/add-skill")
class AddSkill(FudgeDialog[PlainCharacter]):
    def prepare(self) -> None:
        character, text = self.actors[0], self.typed.get("search", "").strip()
        rules, known = character.rules, character.skills.skill_levels
        found = (each for each in rules.skills if searchable(text) in searchable(each.name))
        eases = rules.options.method == "objective"
        self.search = Search(
            text,
            [
                Match(each, [each.ease.replace("-", " ")] * (eases and each.ease != "average"))
                for each in sorted(found, key=lambda each: natural_key(each.name))
                if text or each.id not in known
            ],
        )
        self.on_enter = on_enter(self.search, "skill", self.pick)

    def pick(self, name: str) -> Control:
        """One that is known already keeps its level."""
        character = self.actors[0]
        known = (
            each.level for each in character.skills.learned if searchable(each.skill.name) == searchable(name)
        )
        return _setting(character.rules, name, next(known, Level.FAIR)) or do("close")


@draws("games/plain_fudge/dialogs/arms")
class ArmsAndShield(Arms):
    def other_fields(self) -> dict[str, object]:
        return {"shield": getattr(self.character.build, "shield", 0)}
