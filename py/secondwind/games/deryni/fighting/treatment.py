"""First Aid, Surgery and Deryni healing."""

from dataclasses import replace

from secondwind.core.refusal import Refusal
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.catalogue.arms import WOUND_LEVELS, WoundLevel
from secondwind.games.deryni.catalogue.entries import DeryniRules, Score, find
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.fighting import wounds
from secondwind.games.deryni.fighting.events import Method, TreatmentRolled
from secondwind.games.deryni.fighting.state import Wound
from secondwind.games.deryni.play import magic
from secondwind.games.deryni.play.table_time import DeryniTable

TITLES: dict[Method, str] = {"first-aid": "First Aid", "surgery": "Surgery", "healing": "Deryni healing"}
_WORST_SERVED: dict[Method, WoundLevel] = {"first-aid": "very-hurt", "surgery": "critical"}
_HEALING_POWER, _HEALING_SKILL = "healing-a-wound", "healing-touch"


def obstacle(rules: DeryniRules, wound: Wound, method: Method) -> str:
    """Why it cannot be treated in this way, if it cannot."""
    if method == "healing":
        return ""
    if WOUND_LEVELS.index(wound.level) > WOUND_LEVELS.index(_WORST_SERVED[method]):
        return f"{TITLES[method]} cannot treat a wound worse than {rules.wound(_WORST_SERVED[method]).name}."
    if wound.untested:
        return "Its Death Test comes first."
    return "It has been treated once already." if wound.treated else ""


def healing_power(rules: DeryniRules) -> Score | None:
    return find(rules.scores, _HEALING_POWER)


def trait_for(rules: DeryniRules, method: Method) -> str:
    if method != "healing":
        return f"skill:{method}"
    power = healing_power(rules)
    skill = power and rules.skill_behind(power)
    return f"skill:{skill.id if skill else _HEALING_SKILL}"


def difficulty_of(rules: DeryniRules, wound: Wound) -> Level | None:
    """None needs no roll. The table has none for a Mortal wound, which only healing serves."""
    level = rules.wound(wound.level).treatment
    return Level.SUPERB if level is None and wound.level == "mortal" else level


def require_treatable(patient: DeryniCharacter, pin: str, method: Method) -> Wound:
    if patient.play.dead:
        raise Refusal(f"{patient.title} is dead.")
    wound = patient.play.wounds[wounds.index_at(patient, pin)]
    if reason := obstacle(patient.rules, wound, method):
        raise Refusal(reason)
    return wound


def paid_for(healer: DeryniCharacter, method: Method) -> DeryniCharacter:
    power = healing_power(healer.rules) if method == "healing" else None
    return magic.paid_for(healer, power) if power else healer.having_gone()


def succeed(patient: DeryniCharacter, pin: str, method: Method, *, entirely: bool = False) -> DeryniCharacter:
    """Only healing can take a wound away `entirely`."""
    wound = require_treatable(patient, pin, method)
    level = None if entirely and method == "healing" else wounds.lighter(wound.level)
    after = wounds.change(patient, wounds.index_at(patient, pin), level, method)
    return after if after.play.knocked_out is None else wounds.come_round(after)


def following(table: DeryniTable, rolled: TreatmentRolled) -> DeryniTable:
    """A failure changes nothing."""
    table = replace(table, outcome=rolled)
    if not rolled.succeeds:
        return table
    patient = table.seated(rolled.patient)
    return table.with_characters([succeed(patient, rolled.wound, rolled.method, entirely=rolled.entirely)])
