"""Deryni's events in a chronicle, as `Telling` describes it. Nothing public may hint at Deryni blood."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Literal

from secondwind.core.event import Event
from secondwind.core.text.formatting import duration, game_time, signed
from secondwind.games.deryni import events as e
from secondwind.games.deryni.catalogue.entries import DeryniRules
from secondwind.games.deryni.fighting import events as fight
from secondwind.games.deryni.growth import events as growth
from secondwind.games.deryni.wording import rest_taken

ROUND = "round"
KEEPS_DAYS = DECLARES_FIGHTS = True

_SEEN_BY_ALL = (
    *(e.Rested, e.PassedOut, e.Woken, e.Waited, e.StoodWatch, e.DaysPassed, e.CombatBegun, e.CombatEnded),
    *(fight.Wounded, fight.Tested, fight.SettledWithoutDice, fight.TurnedMortal, fight.KnockedOut),
    *(fight.CameRound, fight.DeathRuled, growth.Awarded, growth.BirthdayKept, growth.BirthdayTakenBack),
    e.FudgePointsChanged,
)
# The causes that the rules give by themselves.
_USUAL_CAUSES = ("Effort", "Effort in combat", "The fighting", "Worn by the fighting", "Activity")


def is_public(event: Event) -> bool:
    match event:
        case e.Charged(kind=kind) | e.ActivityBegun(kind=kind) | e.StoppedShort(kind=kind):
            return kind == "physical"
        case fight.TreatmentRolled(method=how) | fight.WoundChanged(by=how):
            return how != "healing"
        case e.Checked(check, purpose=power):
            return not (check.arcane or power)
        case e.Contested(check):
            return not check.arcane
        case fight.Struck(blow=blow):
            return not any(each and each.arcane for each in (blow.attack, blow.defence))
        case growth.Gained(gain, arcane):
            return not arcane and gain.kind != "gift"
    return isinstance(event, _SEEN_BY_ALL)


def public_names(rules: DeryniRules, characters: Iterable[object]) -> frozenset[str]:
    return frozenset((*_USUAL_CAUSES, *(each.name for each in rules.scores if each.kind == "physical")))


def without_own_words(event: Event, public_names: Collection[str]) -> Event:
    match event:
        case e.Charged(cause) if cause not in public_names:
            return replace(event, cause="Effort")
        case e.ActivityBegun(name) if name not in public_names:
            return replace(event, name="Activity")
        case growth.Awarded() if event.reason:
            return replace(event, reason="")
    return event


def gist(event: Event) -> str:
    match event:
        case e.Charged(cause) | e.Queued(cause):
            return cause
        case e.Rested(how, minutes):
            # How long someone lies there tells how much Power was spent.
            return "Lies unconscious" if how == "out" else rest_taken(how, minutes)
        case e.ActivityBegun(name, minutes):
            return f"{name} for {duration(minutes)}"
        case e.Checked(check, _, difficulty):
            return f"{check.trait} against {difficulty}"
        case e.Contested(check):
            return f"{check.trait}, opposed"
        case e.FudgePointsChanged(before, after):
            return f"Fudge Points {signed(after - before)}"
        case e.CombatBegun():
            return "Combat begins"
        case e.ClockCorrected(at=at) if at:
            return f"Clock corrected to {game_time(at.clock)}"
        case fight.Tested(test):
            return f"{test.title()} Test"
        case growth.BirthdayKept(age):
            return f"Turns {age}"
    return ""


def deed(events: Sequence[Event]) -> Event:
    """An activity counts for as long as it lasted."""
    first, short = events[0], sum(each.minutes for each in events if isinstance(each, e.StoppedShort))
    return replace(first, minutes=first.minutes - short) if isinstance(first, e.ActivityBegun) else first


def outcome(roll: Event) -> Literal["passed", "failed", "tied"]:
    if isinstance(roll, e.Contested):
        return "failed" if roll.fell_short else "passed" if roll.margin else "tied"
    passed = roll.passed if isinstance(roll, fight.Tested) else isinstance(roll, e.Checked) and roll.succeeds
    return "passed" if passed else "failed"


def tells_of_a_hurt(event: Event) -> bool:
    """Luck can take a blow's wound back."""
    return isinstance(event, fight.Wounded) or (isinstance(event, fight.WoundChanged) and event.by == "luck")


def hurts(events: Sequence[Event]) -> list[str]:
    taken = []
    for event in filter(tells_of_a_hurt, events):
        if isinstance(event, fight.Wounded):
            taken.append(event.wound)
        elif isinstance(event, fight.WoundChanged) and event.before in taken:
            taken.remove(event.before)
    return taken
