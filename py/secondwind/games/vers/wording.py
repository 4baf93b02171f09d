"""VERS's events as sentences."""

from secondwind.core.event import Event
from secondwind.core.move import Move
from secondwind.core.text.formatting import listing, number, signed
from secondwind.games.vers import events as e
from secondwind.games.vers.check import BASE, Check
from secondwind.games.vers.conditions import price_of_push

_CUT_OFF = "no Energy without its source"


def sentence(event: Event) -> str:
    match event:
        case e.Acted():
            return _action(event)
        case e.Rolled(check, total, faces):
            dice = f"{total} ({', '.join(map(str, faces))})" if faces else str(total)
            why = f" ({working(check)})" if check.terms else ""
            return f"{headline(event)}: rolled {dice} against {number(check.target)}{why}"
        case e.SeveralRolled(degrees):
            return _several(degrees)
        case e.Released(name, pool, cost, refunded):
            outcome = f"{cost} free to come back" if refunded is None else f"{signed(refunded)} at once"
            return f"Released {name}: {pool.title()} {outcome}"
        case e.BreatherTaken():
            return "Takes a Breather"
        case e.BreatherDropped():
            return "Gives up the Breather"
        case e.TurnEnded(turn, regained, pushed_lost, cut_off):
            news = [f"{pool.title()} {signed(points)}" for pool, points in regained.items()]
            news += [f"{points} pushed {pool.title()} lost" for pool, points in pushed_lost.items()]
            return f"Turn {turn} ends: {', '.join(news + [_CUT_OFF] * cut_off) or 'nothing comes back'}"
        case e.Refilled(pool, before, after):
            what = "Correction" if isinstance(event, e.PoolCorrected) else "Refill"
            return f"{what}: {pool.title()} from {before} to {after}"
        case e.FightEnded(cut_off):
            return "The fight is over" + f": {_CUT_OFF}" * cut_off
        case e.SourceSwitched(available):
            return f"The Power Source is {'available' if available else 'out of reach'}"
        case e.Suffered(condition, instead_of, energy):
            why = f", as {instead_of.title()} is full" if instead_of else ""
            return f"Now {condition.title()}{why}{_resizing(energy)}"
        case e.RankChanged(trait, before, after):
            return f"{trait}: from rank {number(before)} to {number(after)}"
        case e.Healed(condition, energy):
            return f"{condition.title()} healed{_resizing(energy)}"
    return ""


def headline(event: Event) -> str:
    return _outcome(event.check.degrees(event.total)) if isinstance(event, e.Rolled) else ""


def _outcome(degrees: int) -> str:
    return f"{'Success' if degrees > 0 else 'Failure'} by {abs(degrees)}" if degrees else "Bare success"


def working(check: Check) -> str:
    """How the target comes about."""
    return ", ".join([f"base {BASE}", *(f"{name} {signed(value)}" for name, value in check.terms)])


def title(move: Move) -> str:
    return ""


def _several(degrees: tuple[tuple[str, int], ...]) -> str:
    sides = {
        "Success": [f"{name} by {by}" for name, by in degrees if by >= 0],
        "Failure": [f"{name} by {-by}" for name, by in degrees if by < 0],
    }
    return ". ".join(f"{side}: {listing(names)}" for side, names in sides.items() if names)


def _action(event: e.Acted) -> str:
    text = f"{event.name}: {event.price} {event.pool.title()}"
    if event.surcharge:
        text += f", of which {event.surcharge} surcharge"
    if event.sustained:
        text += ", reserved until released"
    if event.past_limit:
        text += ", past the Turn limit with the GM's leave"
    if event.push:
        text += f", Pushed for {event.push} and now {price_of_push(event.pool, event.push).title}"
    return f"{text} ({event.left} left)"


def _resizing(energy: e.Resizing | None) -> str:
    if energy is None:
        return ""
    return f": the Energy pool goes from {energy.before} to {energy.after}, with {energy.available} available"
