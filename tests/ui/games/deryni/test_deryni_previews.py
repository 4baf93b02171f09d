"""Whatever a screen foretells is then done through that screen, for parties in any state of play."""

import re
from collections import Counter
from itertools import product
from random import Random

import pytest

from secondwind.app.navigation import address_of
from secondwind.core.text.formatting import DAY, HOUR
from secondwind.files.records import key_of
from secondwind.fudge.ladder import SEVEN_LEVELS
from tests.playing import after, do, lines
from tests.support import Tab
from tests.ui.user import User

SEEDS = pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=[pytest.mark.slow] if seed > 2 else []) for seed in range(25)]
)
NAMES = ("Ann", "Bob", "Cy")
KINDS = ("physical", "magic")


class Evening:
    """Three at a table, some way into play. Ann is Deryni, and awake."""

    def __init__(self, seed, *, fighting):
        self.rng, self.tab = Random(seed), Tab()
        rng, tab = self.rng, self.tab
        self.user = User(tab)
        tab.create_campaign(game="deryni", name="Marches")
        self.key = tab.app.navigation.key
        for name in NAMES:
            power = rng.choice([*SEVEN_LEVELS, *[""] * 4 * (name != "Ann")])
            tab.add_npc(name=name, stamina=str(rng.choice([*SEVEN_LEVELS])), power=str(power))
        self.ids = [each.id for each in self.party]
        tab.select(ids=self.ids)
        for _ in range(6):
            tab.attempt("play", who=rng.sample(self.ids, rng.randint(1, 2)), **self.any_move())
        tab.attempt("play", move="wake", who=self.ids[:1])
        if fighting:
            tab.play(move="start_combat")
            for id, kind in product(self.ids, KINDS):
                tab.attempt("play", move="spend", cost=rng.choice((0, 1, 2, 7)), kind=kind, who=[id])
        tab.go(address=address_of(self.key, "table"))

    def any_move(self):
        pick = self.rng.choice
        return pick(
            [
                {"move": "spend", "cost": pick((1, 2, 5)), "kind": pick(KINDS)},
                {"move": "timed", "cost": 1, "every": 180, "minutes": pick((100, 400))},
                {"move": pick(("rest", "wait", "sleep_for")), "minutes": pick((20, 90))},
                {"move": "add_modifier", "value": pick((-2, 1))},
                {"move": "pass_out"},
            ]
        )

    @property
    def party(self):
        return [self.tab.named(name) for name in NAMES]

    @property
    def ann(self):
        return self.tab.named("Ann")

    def open_tracker(self):
        self.tab.go(address=address_of(key_of(self.ann), "play"))

    def marks_after(self, act):
        """Ann's marks once `act` is done and any queue is charged. The queue is then put back."""
        act()
        before = self.ann
        self.tab.attempt("play", key=key_of(before), move="charge_queued")
        play = self.ann.play
        if self.ann != before:
            self.tab.undo()
        return Counter(Power=play.power_marked, Stamina=play.stamina_marked)


def foretold(text):
    found = re.findall(r"(\d+) (Power|Stamina|short|more than is left)", text)
    return Counter({where.replace("more than is left", "short"): int(amount) for amount, where in found})


def came_of(cost, before, after):
    return +Counter({**(after - before), "short": cost - (after - before).total()})


def minutes_in(text):
    units = {"day": DAY, "hour": HOUR, "min": 1}
    return sum(int(amount) * units[unit] for amount, unit in re.findall(r"(\d+) (day|hour|min)", text))


@SEEDS
def test_a_cost_lands_as_its_button_says(seed):
    evening = Evening(seed, fighting=seed % 3)
    evening.open_tracker()
    cost, before = evening.rng.randint(1, 8), evening.marks_after(lambda: None)
    evening.user.tap("Spend more…")
    button = evening.user.view.find("button", f"Magic {cost}")
    came = came_of(cost, before, evening.marks_after(lambda: evening.user.press(button)))
    expected = {"short": came["short"]} if came["short"] else came
    assert foretold(button.find("small").text) == Counter(expected)


@SEEDS
def test_a_queued_cost_brings_the_condition_that_the_bar_says(seed):
    evening = Evening(seed, fighting=True)
    evening.open_tracker()
    before = evening.ann.condition
    said = evening.user.tap(evening.rng.choice(("Spend 1 Stamina", "Spend 1 Power")))
    evening.user.tap("Pay now")
    assert evening.ann.condition.title == (said.partition(", then ")[2] or before.title)


@SEEDS
def test_the_boxes_shown_as_queued_are_those_that_the_queue_marks(seed):
    evening = Evening(seed, fighting=True)
    evening.open_tracker()
    view = evening.user.view
    tracks = {pool: view.find("div", f"{pool}, ").all("button") for pool in ("Power", "Stamina")}
    shown = {
        pool: sum(box.attributes["aria-pressed"] != "false" for box in each) for pool, each in tracks.items()
    }
    assert Counter(shown) == evening.marks_after(lambda: None)


@SEEDS
def test_a_combat_ends_as_its_dialog_says(seed):
    evening = Evening(seed, fighting=True)
    user, cost, before = evening.user, seed % 6, evening.party
    user.tap("End the fight…")
    user.type("Minutes that it took", evening.rng.choice(("", 70)))
    user.type("Own cost for Bob", evening.rng.choice(("", 2)))
    view = user.view
    button = view.find("button", f"End with a cost of {cost}")
    user.press(button)
    for old, new in zip(before, evening.party, strict=True):
        told = view.find("li", old.title).find("small").text
        told = re.sub(r"^\d+ to pay.*?\. ", "", told)
        steps = [
            status
            for status, least in re.findall(r"(.+?) if it costs (\d)[,.] ?", told)
            if int(least) <= cost
        ]
        expected = told[5:-1] if told.startswith("Ends") else [old.status, *steps][-1]
        assert new.status == expected
        assert (old.title in button.name) == (new.about_to_drop and not old.about_to_drop)


def changes_during(character, score, minutes):
    """Each new condition and its time of day, found by keeping at it for ten minutes at a time."""
    found = []
    for _ in range(minutes // 10):
        before, character = (
            character,
            after(character, do.timed(score.cost, score.every, 10, kind=score.kind)),
        )
        if character.condition is not before.condition:
            found.append((character.condition.title, character.now[-5:]))
        if character.about_to_drop:
            break
    return found


@SEEDS
def test_an_activity_goes_as_its_forecast_says(seed):
    evening = Evening(seed, fighting=False)
    user = evening.user
    evening.tab.play(move="correct", pool="stamina", points=0, who=evening.ids[:1])
    evening.tab.select(ids=evening.ids[:2])
    user.tap("March…")
    user.type("Activity", activity := evening.rng.choice(("march", "ritual", "holding-wards")))
    user.type("Hours", evening.rng.choice(("", 2, 7, 30)))
    user.type("Cy", meanwhile := evening.rng.choice(("score:keeping-watch", "score:ritual")))
    forecast, before = user.view.find("section", "Forecast"), evening.party
    said = user.tap("Go")
    assert re.findall(r"It stops (.+? short, at .+?)\.", forecast.text) == re.findall(
        r"^Stopped (.+?)\.", said
    )
    for old, new in zip(before, evening.party, strict=True):
        told = forecast.find("li", old.title).text.removeprefix(old.title).strip()
        assert (f"{old.fatigue_status}, so sits this out." == told) == (
            not old.play.awake or old.about_to_drop
        )
        if "sits this out" in told:
            assert old.title in said.partition("Left out")[2]
            continue
        news = lines(new)[len(old.play.log) :]
        score = old.rules.entry("scores", meanwhile.removeprefix("score:") if old.title == "Cy" else activity)
        came = changes_during(old, score, new.play.moment.clock - old.play.moment.clock)
        logged = [now[1] for line in news if (now := re.search(r"now (\w+)", line.text))]
        assert logged == [name for name, _ in came[-1:]]
        assert re.findall(r"(\w+) at (?:Day \d+, )?(\d\d:\d\d)", told) == came
        unpaid = sum(int(n) for line in news for n in re.findall(r"(\d+) more than was left", line.text))
        assert foretold(told)["short"] == unpaid
        assert came or f"Stays {new.status}." in told
        rest = re.search(r" after (.+) of rest", told)
        assert rest_is_just_enough(evening, new, minutes_in(rest[1]) if rest else 0)


def rest_is_just_enough(evening, character, minutes):
    def rested_after(span):
        evening.tab.attempt("play", move="rest", minutes=span, who=[character.id])
        after = evening.tab.named(character.title)
        if after != character:
            evening.tab.undo()
        return after.fatigue_status == "Fit"

    return rested_after(minutes) and not (minutes and rested_after(minutes - 1))


@SEEDS
def test_the_rest_that_a_row_promises_is_just_enough(seed):
    evening = Evening(seed, fighting=False)
    view = evening.user.view
    for each in evening.party:
        if not (each.about_to_drop or (each.npc and each.down)):
            state = [
                button for button in view.find("li", each.title).all("button") if each.status in button.text
            ]
            assert rest_is_just_enough(evening, each, minutes_in(state[0].text.partition(" in ")[2]))


@SEEDS
def test_a_last_effort_goes_as_its_dialog_says(seed):
    evening = Evening(seed, fighting=seed % 2)
    user, cost = evening.user, evening.rng.randint(1, 9)
    evening.open_tracker()
    evening.tab.play(move="correct", pool="stamina", points=7)
    before = evening.marks_after(lambda: None)
    user.tap("Stay awake…")
    user.type("The action is tiring or stressful", "true")
    user.type("Kind", "magic")
    user.type("Its cost", cost)
    view = user.view
    row = view.find("button", evening.rng.choice(("+4", "+3", "+1")))
    after = evening.marks_after(lambda: user.press(row))
    acted = any(line.text.startswith("Stays awake") for line in lines(evening.ann))
    assert acted == ("succeeds" in row.text)
    assert not acted or came_of(cost, before, after) == foretold(view.find("p", "Ann:").text)


@pytest.mark.parametrize("seed", range(6))
def test_opposed_odds_are_the_share_of_all_throws_that_win(seed):
    evening = Evening(seed, fighting=False)
    user, known = evening.user, evening.rng.randint(-2, 2)
    evening.open_tracker()
    entered, thrown = evening.rng.sample([("Your two dice", "roll"), ("Their two dice", "their_roll")], 2)
    user.tap("Agility")
    user.type("Someone rolls against it", "true")
    user.type("Opponent's level", "Fair")
    user.type(entered[0], known)
    shown = re.findall(r"([\d.]+)%", user.view.find("button", "Roll").text)
    throws = ({entered[1]: known, thrown[1]: sum(dice)} for dice in product((-1, 0, 1), repeat=2))
    came = Counter(
        evening.tab.play(move="roll_opposed", trait="attribute:agility", opponent=0, **each).split()[1]
        for each in throws
    )
    assert [float(each) for each in shown] == [round(came[word] / 0.09, 1) for word in ("Wins", "A", "Loses")]
