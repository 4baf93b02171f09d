"""The events of a fight as sentences."""

from secondwind.core.event import Event
from secondwind.core.text.formatting import count, listing, number, signed
from secondwind.fudge.ladder import Level, describe
from secondwind.fudge.wording import thrown
from secondwind.games.deryni.fighting import events as e
from secondwind.games.deryni.fighting.blow import Blow

_CHANGED_BY = {
    "first-aid": "First Aid",
    "surgery": "Surgery",
    "healing": "Deryni healing",
    "time": "Mending",
    "word": "At the GM's word",
}
_SETTLED_BY = {"word": "at the GM's word", "fudge": "by luck", "charm": "on this round's +4"}


def headline(event: Event) -> str:
    match event:
        case e.Struck(attacker, target, wound=wound):
            return f"{attacker} hits {target} ({wound})" if wound else f"{attacker} misses {target}"
        case e.Tested(test):
            return _outcome(test, passed=event.passed)
    return ""


def sentence(event: Event) -> str:
    match event:
        case e.Struck():
            ruled = " The GM rules otherwise." * event.overruled
            return f"{headline(event)}: {working(event.blow)}.{ruled}".removesuffix(".")
        case e.Tested(_, check, roll, difficulty):
            charm = ", and +4 always passes" * (event.charms and not check.meets(roll, difficulty))
            return f"{headline(event)}: {thrown(check, roll)}, needing {describe(difficulty)}{charm}"
        case e.GoBegun(round, fighter, tests):
            due = f"Tests are due for {count(tests, 'fighter')}. " if tests else ""
            return f"Round {round}: {due}" + (f"{fighter} is next" if fighter else "all have had their go")
        case e.Reordered(fighters):
            return f"The order is {listing(fighters)}"
    return _of_wounds(event)


def _of_wounds(event: Event) -> str:
    match event:
        case e.Wounded(wound, by):
            return f"Wounded by {by}: {wound}" if by else f"Wound marked: {wound}"
        case e.SettledWithoutDice(test, passed, by):
            return f"{_outcome(test, passed=passed)} {_SETTLED_BY[by]}"
        case e.TurnedMortal(wound):
            return f"Dying: the wound that was {wound} is mortal"
        case e.KnockedOut():
            return "Knocked out"
        case e.CameRound():
            return "Comes round"
        case e.DeathRuled(dead):
            return f"{'Dies' if dead else 'Lives after all'}, at the GM's word"
        case e.WoundChanged("luck", before):
            return f"The blow is reckoned again, in place of its first result, {before}"
        case e.WoundChanged(by, before, after):
            return f"{_CHANGED_BY[by]}: {before} is {f'now {after}' if after else 'gone'}"
    return ""


def _outcome(test: e.Test, *, passed: bool) -> str:
    return f"{'Passes' if passed else 'Fails'} the {test.title()} Test"


def working(blow: Blow) -> str:
    """From the dice to the damage."""
    against = thrown(blow.defence, blow.their_roll) if blow.defence else "no defence"
    rolls = f"{thrown(blow.attack, blow.roll)}; against {against}"
    if not blow.lands:
        return rolls + ". Below Poor, it goes wide" * (blow.result < Level.POOR)
    rolls += ", which counts as Poor" * blow.defence_raised
    terms = [f"Won by {number(blow.degree)}", *(f"{each.name} {signed(each.value)}" for each in blow.bonuses)]
    if blow.armour:
        name = blow.armour.name
        terms.append(f"{name} {signed(-blow.stopped)}" if blow.stopped else f"past the {name}")
    return f"{rolls}. {', '.join(terms)} = damage {number(blow.damage)}"
