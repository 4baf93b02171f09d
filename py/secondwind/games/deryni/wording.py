"""Deryni's events as sentences."""

from secondwind.core.event import Event
from secondwind.core.move import Move
from secondwind.core.text.formatting import (
    count,
    duration,
    game_time,
    listing,
    names_or_count,
    number,
    signed,
)
from secondwind.fudge.ladder import describe
from secondwind.fudge.wording import thrown
from secondwind.games.deryni import events as e
from secondwind.games.deryni.catalogue.entries import rate_of
from secondwind.games.deryni.fighting import wording as fighting
from secondwind.games.deryni.growth import wording as growing
from secondwind.games.deryni.play.fudge_points import IN_A_ROUND
from secondwind.games.deryni.play.state import Condition, Modifier

_TITLES = {
    "sleep_for": "Sleep",
    "sleep_until": "Sleep",
    "roll_tests": "Tests",
    "treat": "Treatment",
    "pass_year": "A year passes",
}


def sentence(event: Event) -> str:
    if isinstance(event, e.Shifting):
        return _cause(event) + _shift(event.shift)
    if isinstance(event, e.SeveralChecked):
        sides = (("Passed", event.passed), ("Failed", event.failed))
        return f"{headline(event)}: " + ". ".join(
            f"{side}: {listing(names)}" for side, names in sides if names
        )
    if isinstance(event, e.Checked | e.Contested):
        return f"{headline(event)}: {_working(event)}"
    subjects = (_of_time, _of_combat, _of_the_sheet, _of_long_term, fighting.sentence, growing.sentence)
    return next(filter(None, (subject(event) for subject in subjects)), "")


def headline(event: Event) -> str:
    match event:
        case e.FoughtSleep(check, roll, difficulty):
            return "Stays awake for one action" if check.meets(roll, difficulty) else "Fails to stay awake"
        case e.Checked(difficulty=difficulty, purpose=purpose):
            if purpose:
                return f"{purpose} {'succeeds' if event.succeeds else 'fails'} against {difficulty}"
            return f"{'Success' if event.succeeds else 'Failure'} against {difficulty}"
        case e.SeveralChecked(trait, difficulty, passed, failed):
            return f"{trait} against {difficulty}, {len(passed)} of {len(passed + failed)}"
        case e.Contested(margin=None):
            return f"Neither side reaches {event.difficulty}"
        case e.Contested(margin=int(margin)):
            return f"{'Wins' if margin > 0 else 'Loses'} by {abs(margin)}" if margin else "A tie"
    return fighting.headline(event)


def title(move: Move) -> str:
    return _TITLES.get(move.name) or str(move.arguments.get("cause", ""))


def paid(split: e.Split, unpaid: str = "more than was left") -> str:
    shares = [(split.power, "Power"), (split.stamina, "Stamina"), (split.unpaid, unpaid)]
    return listing(f"{amount} {where}" for amount, where in shares if amount) or "no cost"


def foretold(split: e.Split) -> str:
    return paid(split, "more than is left")


def rest_taken(how: e.Rest, minutes: int) -> str:
    return "A night's sleep" if how == "night" else f"{how.title()} for {duration(minutes)}"


def _cause(event: e.Shifting) -> str:
    match event:
        case e.Charged(cause, split):
            return f"{cause}: {paid(split)}"
        case e.Recovered(pool, points):
            return f"Magical recovery: {points} {pool.title()} restored"
        case e.Corrected(pool, before, after):
            return f"Correction: {pool.title()} from {before} spent to {after}"
        case e.Rested(how, minutes, stamina, power, spare):
            restored = listing(f"{n} {pool}" for n, pool in ((stamina, "Stamina"), (power, "Power")) if n)
            towards = f" ({spare} minutes towards the next point)" if spare else ""
            return f"{rest_taken(how, minutes)}: {restored or 'nothing'} restored{towards}"
        case e.ActivityDone(name, minutes, doers, split, stop):
            done = f"{name} for {duration(minutes)}: {paid(split) if split else names_or_count(doers)}"
            done = f"{doers[0]}: {done}" if split and doers else done
            return (
                f"Stopped {duration(stop.minutes)} short, at {game_time(stop.clock)}. {done}"
                if stop
                else done
            )
        case e.QueueCharged(fighter, split, combat_ended):
            done = f"{'Combat ends' if combat_ended else 'The costs so far are paid'}: {paid(split)}"
            return f"{fighter}: {done}" if fighter else done
    return ""


def _shift(shift: e.Shift) -> str:
    text = ", awake again" if shift.woke else ""
    text += f", now {Condition.named(shift.condition).title}" if shift.condition else ""
    return text + ("" if shift.penalty is None else f" ({signed(shift.penalty)} in all)")


def _working(event: e.Checked | e.Contested) -> str:
    if isinstance(event, e.Checked) and event.sure:
        return f"{event.check.level} {event.check.trait}, with no roll"
    mine = thrown(event.check, event.roll)
    if isinstance(event, e.Contested):
        opponent, roll = event.opponent, event.their_roll
        return f"{mine}; against {describe(opponent)}, dice {signed(roll)} = {describe(opponent + roll)}"
    return f"{mine}, needing {event.difficulty}" if isinstance(event, e.FoughtSleep) else mine


def _of_time(event: Event) -> str:
    match event:
        case e.PassedOut():
            return "Passed out"
        case e.Woken():
            return "Woken at the GM's word"
        case e.ActivityBegun(name, minutes, cost, every):
            return f"{name} for {duration(minutes)}, {rate_of(cost, every)}"
        case e.StoppedShort(clock, minutes):
            return f"Stopped at {game_time(clock)}, {duration(minutes)} short"
        case e.Waited(minutes):
            return f"Waiting {duration(minutes)}, which is not rest"
        case e.StoodWatch(minutes):
            return f"On watch for {duration(minutes)}"
        case e.DaysPassed(days):
            return f"Passing {count(days, 'day')}"
        case e.ClockCorrected(before):
            return f"Clock corrected from {game_time(before)}"
    return ""


def _of_combat(event: Event) -> str:
    match event:
        case e.CombatBegun():
            return "Combat begins: costs wait until it ends"
        case e.Queued(cause, cost, _, then):
            warning = f", then {Condition.named(then).title}" if then else ""
            return f"{cause}: {cost} to pay when the combat ends{warning}"
        case e.Unqueued(points):
            return f"Correction: {points} less to pay"
        case e.CombatEnded():
            return "Combat ends"
    return ""


def _of_the_sheet(event: Event) -> str:
    match event:
        case e.ModifierChanged(before, after, penalty):
            verb = "changed" if before and after else "added" if after else "removed"
            values = " to ".join(_valued(each) for each in (before, after) if each)
            return f"Modifier {verb}: {values}{_total(penalty)}"
        case e.ModifierSwitched(modifier, penalty):
            counts = "counts again" if modifier.active else "no longer counts"
            return f"{_valued(modifier)} {counts}{_total(penalty)}"
        case e.FudgePointsChanged(before, after):
            return f"Fudge Points: from {number(before)} to {number(after)}"
        case e.FudgePointsSpent(points, _, left, too_many):
            warning = f", which is over {IN_A_ROUND} in a round" * too_many
            return f"{count(points, 'Fudge Point')} spent{warning} ({left} left)"
        case e.ItemPointsChanged(before, after):
            return f"Item Experience Points: from {number(before)} to {number(after)}"
    return ""


def _valued(modifier: Modifier) -> str:
    return f"{modifier.title} {signed(modifier.value)}"


def _total(penalty: int | None) -> str:
    return "" if penalty is None else f", now {signed(penalty)} in all" if penalty else ", now no penalty"


def _of_long_term(event: Event) -> str:
    match event:
        case e.NoteMade(gap):
            return (
                "Noted under Long-term fatigue"
                if gap is None
                else f"Long-term warning: {duration(gap)} after the last note"
            )
        case e.NoteWithdrawn():
            return "Long-term note withdrawn"
        case e.NoteDeleted(made, lifted_a_warning):
            return (
                f"Long-term note of {game_time(made)} deleted"
                + ", so the next is no warning" * lifted_a_warning
            )
        case e.WarningRuled(effect):
            return f"Long-term effect: {effect}" if effect else "Long-term warning dismissed"
    return ""
