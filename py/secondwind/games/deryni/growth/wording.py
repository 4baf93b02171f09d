"""The events of growing and ageing as sentences."""

from secondwind.core.event import Event
from secondwind.core.text.formatting import count, listing
from secondwind.fudge.ladder import describe
from secondwind.games.deryni.growth import events as e
from secondwind.games.deryni.growth.state import A_BIRTHDAY, Gain


def sentence(event: Event) -> str:
    reason = event.reason if isinstance(event, e.Awarded) else ""
    return _what_happened(event) + f" ({reason})" * bool(reason)


def _what_happened(event: Event) -> str:
    match event:
        case e.Awarded(experience) if experience < 0:
            return f"Correction: {_points(-experience)} taken off"
        case e.Awarded(experience, fudge_points):
            given = [_points(experience)] * bool(experience)
            given += [count(fudge_points, "Fudge Point")] * bool(fudge_points)
            return f"Awarded {listing(given)}" if given else "Awarded no Fudge Points, being at the limit"
        case e.GainTakenBack(gain, refund=refund):
            settled = f", with {_points(abs(refund))} {'refunded' if refund > 0 else 'more for later steps'}"
            return f"Taken back: {what(gain)}" + settled * bool(refund)
        case e.Gained(gain):
            return f"{what(gain)}, {terms(gain)}"
        case e.BirthdayKept(age, owes):
            return f"Turns {age}, for {_points(A_BIRTHDAY)}" + ". Age is owed an Attribute level" * owes
        case e.BirthdayTakenBack():
            return "The last birthday is taken back"
    return ""


def what(gain: Gain) -> str:
    if gain.kind == "gift":
        return f"The Gift {gain.name}" + f" at {gain.reached} levels" * (gain.reached > 1)
    return f"{gain.name} from {describe(gain.reached - gain.steps)} to {describe(gain.reached)}"


def terms(gain: Gain) -> str:
    return {"bought": f"for {_points(gain.cost)}", "granted": "granted by the GM", "age": "with age"}[gain.by]


def _points(points: int) -> str:
    return count(points, "Experience Point")
