"""The dialogs in which time passes, and tires or restores."""

from dataclasses import replace
from functools import cached_property

from secondwind.core.record import Count, Duration
from secondwind.core.refusal import Refusal
from secondwind.core.registry import keeps_annotations
from secondwind.core.rule_set import find
from secondwind.core.text import hours
from secondwind.core.text.formatting import DAY, duration, game_time, time_of_day
from secondwind.files.arguments import call, read
from secondwind.fudge.content import FudgeRules, Kind, Score
from secondwind.fudge.fatigue.activities import NO_PERIOD, score_chosen
from secondwind.fudge.fatigue.forecast import Forecast, forecast
from secondwind.fudge.fatigue.night import watches_of
from secondwind.fudge.fatigue.resting import NIGHT
from secondwind.fudge.fatigue.state import WithFatigue
from secondwind.ui.fudge.fatigue.previews import KINDS
from secondwind.ui.fudge.views import FudgeDialog
from secondwind.ui.markup import move
from secondwind.ui.mechanics.clock import PassTime
from secondwind.ui.view import draws


def _timed_scores(rules: FudgeRules) -> list[Score]:
    return [score for score in rules.scores if score.every]


@draws("fudge/fatigue/dialogs/rest")
class TimeDialog(FudgeDialog[WithFatigue]):
    night = NIGHT

    @property
    def until_dawn(self) -> int:
        return hours.minutes_until(self.table.moment.clock, hours.NAMED["dawn"])

    @cached_property
    def others(self) -> list[WithFatigue]:
        return [each for each in self.table.bystanders if self.actors and not each.dead]

    def pastimes(self, character: WithFatigue) -> dict[str, str]:
        timed = {f"score:{each.id}": f"{each.name}: {each.rate}" for each in _timed_scores(character.rules)}
        return {"wait": "Wait", "rest": "Rest", "sleep": "Sleep", **timed}


@draws("fudge/fatigue/dialogs/time")
class PassTimeWithPastimes(TimeDialog, PassTime[WithFatigue]):
    pass


@draws("fudge/fatigue/dialogs/night")
class Night(TimeDialog):
    USUAL_HOUR, MOST_WATCHES = "dawn", 8

    def prepare(self) -> None:
        """There is always one more watch to fill than has been."""
        table, chosen = self.table, self.typed.get("watches", {})
        able = (each for each in table.characters if not each.helpless)
        self.watchers = {"": "Nobody"} | {each.id: each.title for each in able}
        self.watched = {key: id for key, id in sorted(chosen.items()) if id}
        tiring = (each for each in _timed_scores(self.rules) if each.kind == "physical")
        self.costs = {"": "Nothing"} | {each.id: f"{each.name}: {each.rate}" for each in tiring}
        self.problem, self.ends, spans = "", "", {}
        self.mornings: list[WithFatigue] = []
        try:
            after = self.after("sleep_until", {"hour": self.USUAL_HOUR, **self.typed})
        except Refusal as refusal:
            self.problem = str(refusal)
        else:
            start, end = table.moment.clock, after.moment.clock
            self.mornings = [each for each in after.actors if not each.dead]
            self.ends = f"{duration(end - start)}, to {game_time(end)}"
            watches = watches_of(start, end - start, list(self.watched.values()))
            for key, watch in zip(self.watched, watches, strict=True):
                spans[key] = f", from {time_of_day(watch.start)}"
        offered = min(self.MOST_WATCHES, int(max(self.watched, default=0)) + 1) * (len(table.characters) > 1)
        self.turns = [(key, f"Watch {key}{spans.get(key, '')}") for key in map(str, range(1, offered + 1))]


@draws("fudge/fatigue/dialogs/timed")
class Timed(TimeDialog):
    kinds = KINDS
    USUAL_COST = USUAL_HOURS = "1"

    def prepare(self, score: str = "") -> None:
        """`self.score` is None for a rate of the user's own. `period` is set if it lasts just one."""
        self.scores = _timed_scores(self.rules)
        key = self.typed.get("score", score or next((each.id for each in self.scores), ""))
        self.score = chosen = find(self.scores, key) if key else None
        self.period, self.problem, self.stop = 0, "", ""
        self.forecasts: list[Forecast[WithFatigue]] = []
        fixed: dict[str, object] = {}
        if chosen:
            fixed = {"cost": chosen.cost, "every": chosen.every, "kind": chosen.kind, "cause": chosen.name}
        values = {"cost": self.USUAL_COST, "every": {"hours": self.USUAL_HOURS}, **self.typed, **fixed}
        try:
            rate = call(_rate, None, values)
            if not any(text.strip() for text in self.typed.get("minutes", {}).values()):
                values["minutes"] = fixed["minutes"] = self.period = rate.every
            self._forecast(rate, values)
        except Refusal as refusal:
            self.problem = str(refusal) if self.actors else "Tick someone at the table first."
        self.on_enter = move("timed", **fixed)

    def _forecast(self, rate: Score, values: dict[str, object]) -> None:
        table, meanwhile = self.table, self.typed.get("meanwhile", {})
        after = self.after("timed", values)
        lasted = after.moment.clock - table.moment.clock
        for old, new in zip(table.characters, after.characters, strict=True):
            if own := rate if old.id in table.selected else score_chosen(old, meanwhile.get(old.id, "")):
                self.forecasts.append(replace(forecast(old, own, lasted), after=new))
        if short := read(values["minutes"], Duration, "minutes") - lasted:
            self.stop = f"It stops {duration(short)} short, at {game_time(after.moment.clock)}."

    def when(self, clock: int) -> str:
        return time_of_day(clock) if clock // DAY == self.table.moment.clock // DAY else game_time(clock)


@keeps_annotations
def _rate(_: None, cost: Count, every: Duration, kind: Kind = "physical") -> Score:
    if not every:
        raise Refusal(NO_PERIOD)
    return Score("Activity", cost=cost, kind=kind, every=every)
