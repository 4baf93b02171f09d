"""A reminder about a character's pools, with the option that mends it and whose that is to change."""

from typing import NamedTuple

from secondwind.app import paths
from secondwind.games.vers.character import VersCharacter
from secondwind.storage.library import Library
from secondwind.ui.markup import Control, do

# By remark: the button's words, and the option that it sets with its label and value.
_CURES: dict[str, tuple[str, str, str, int | str]] = {
    "empty-pool": ("Give every pool at least 4", "minimum_pool", "Smallest pool", 4),
    "complex-never-fits": ("Use the flat Turn limit", "turn_limit", "Turn limit", "flat"),
}


class PoolWarning(NamedTuple):
    code: str
    text: str
    cure: str = ""
    tap: Control | None = None
    for_the_campaign: bool = False


def warning(library: Library, character: VersCharacter, *, building: bool) -> PoolWarning | None:
    """One at a time. In play, only a pool with no points is worth the room."""
    remark = next(
        (each for each in character.pool_reminders() if building or each.code == "empty-pool"), None
    )
    if remark is None:
        return None
    cure, option, label, value = _CURES[remark.code]
    campaign = library.campaign_of(character)
    # Read under the campaign's rules, or a cure that is none could lower what the GM has set.
    ruled = character.with_rules(campaign.rules) if campaign else character
    if campaign and remark not in ruled.pool_reminders():
        return PoolWarning(remark.code, f"{remark.text} The campaign's current rules change that.")
    if remark in paths.with_value(ruled, ["rules", "options", option], value, label).pool_reminders():
        return PoolWarning(remark.code, remark.text)
    for_the_gm = bool(campaign and campaign.table)
    if (campaign or character.rules.campaign) and not for_the_gm:
        whose = f"The campaign's option “{label}” is the GM's to change."
        return PoolWarning(remark.code, f"{remark.text} {whose}")
    tap = do("set_option", option=option, label=label, value=value)
    return PoolWarning(remark.code, remark.text, cure, tap, for_the_campaign=for_the_gm)
