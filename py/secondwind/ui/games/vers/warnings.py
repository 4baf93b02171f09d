"""A reminder about a character's pools, with the option that mends it and whose that is to change."""

from dataclasses import dataclass
from typing import Any

from secondwind.app import paths
from secondwind.core.remark import Remark
from secondwind.games.vers.character import VersCharacter
from secondwind.storage.library import Library


@dataclass(frozen=True)
class Cure:
    text: str
    option: str
    label: str
    value: Any


@dataclass(frozen=True)
class PoolWarning:
    code: str
    text: str
    cure: Cure | None = None
    for_the_campaign: bool = False


_CURES = {
    "empty-pool": Cure("Give every pool at least 4", "minimum_pool", "Smallest pool", 4),
    "complex-never-fits": Cure("Use the flat Turn limit", "turn_limit", "Turn limit", "flat"),
}


def warning(library: Library, character: VersCharacter, *, building: bool) -> PoolWarning | None:
    """One at a time. In play, only a pool with no points is worth the room."""
    remark = next((each for each in character.reminders() if building or each.code == "empty-pool"), None)
    if remark is None:
        return None
    cure, campaign = _CURES[remark.code], library.campaign_of(character)
    if campaign and not _stands(remark, character.with_rules(campaign.rules)):
        return PoolWarning(remark.code, f"{remark.text} The campaign's current rules change that.")
    # Read under the campaign's rules, or a cure that is none could lower what the GM has set.
    ruled = character.with_rules(campaign.rules) if campaign else character
    if _stands(remark, paths.with_value(ruled, ["rules", "options", cure.option], cure.value, cure.label)):
        return PoolWarning(remark.code, remark.text)
    if campaign and campaign.table:
        return PoolWarning(remark.code, remark.text, cure, for_the_campaign=True)
    if campaign or character.rules.campaign:
        whose = f"The campaign's option “{cure.label}” is the GM's to change."
        return PoolWarning(remark.code, f"{remark.text} {whose}")
    return PoolWarning(remark.code, remark.text, cure)


def _stands(remark: Remark, character: VersCharacter) -> bool:
    return remark in character.reminders()
