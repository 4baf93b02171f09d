"""Getting rid of conditions: quick recovery, recovery rolls, and Momentum."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from secondwind.core.event import ROLL, Event, event
from secondwind.core.mechanic import move
from secondwind.core.move import Dice
from secondwind.core.record import Count, Id
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import listing, number
from secondwind.games.vers import dice_rolls, momentum, turns
from secondwind.games.vers.build import Track
from secondwind.games.vers.character import VersCharacter, VersTable
from secondwind.games.vers.check import DICE, Check, Total
from secondwind.games.vers.condition_moves import Healed, with_change
from secondwind.games.vers.conditions import TRACK_ATTRIBUTES, TRACKS, Condition, ConditionName, worst_first
from secondwind.games.vers.dice_rolls import Rolled

FIRST_AID, MEDITATION = "first-aid", "meditation"
# By the worst level that the track holds.
_HARDER = {1: -1, 2: -2, 3: -4, 4: -6}
_DEGREES_FOR_ANOTHER = 3


@event("vers-recovery-rolled", ROLL, public=True)
class RecoveryRolled(Rolled):
    """The check's modifier is for the `worst` condition. `bonus` is from First Aid or Meditation."""

    worst: ConditionName
    bonus: Count = 0
    removed: tuple[ConditionName, ...] = ()

    @property
    def target(self) -> int:
        return self.check.target + self.bonus

    def headline(self) -> str:
        return f"Recovers from {_named(self.removed)}" if self.removed else f"Still {self.worst.title()}"

    def sentence(self) -> str:
        terms = [
            *self.check.ranks,
            (self.worst.title(), self.check.modifier),
            *[("help", self.bonus)] * bool(self.bonus),
        ]
        why = dice_rolls.sum_in_words(terms)
        return f"{self.headline()}: {self.dice_in_words()} against {number(self.target)} ({why})"

    def public_sentence(self) -> str:
        return "Recovery"

    def ways_to_improve(self, table: VersTable, character: VersCharacter) -> tuple[str, ...]:
        """Momentum buys another recovery roll instead."""
        return ()


@event("vers-quick-recovery", public=True)
class QuickRecovery(Event):
    removed: tuple[ConditionName, ...] = ()

    def sentence(self) -> str:
        return (
            f"Quick recovery: {'no longer ' + _named(self.removed) if self.removed else 'nothing to clear'}"
        )


@event("vers-night-passed", public=True)
class NightPassed(Event):
    SENTENCE = "A night's rest"


def _named(conditions: tuple[ConditionName, ...]) -> str:
    counted = Counter(conditions).items()
    return listing(name.title() + f" \N{MULTIPLICATION SIGN}{times}" * (times > 1) for name, times in counted)


def tracks_held(character: VersCharacter) -> list[Track]:
    return [track for track in TRACKS if worst_first(character.play.conditions, track)]


def _worst(character: VersCharacter, track: Track) -> Condition:
    if not (held := worst_first(character.play.conditions, track)):
        raise Refusal(f"{character.title} has no {track.title()} condition.")
    return held[0]


def check(character: VersCharacter, track: Track) -> Check:
    attribute = TRACK_ATTRIBUTES[track].resisted_by
    return Check(attribute, character.grown.rank(attribute), modifier=_HARDER[_worst(character, track).level])


def _rolled(
    character: VersCharacter, track: Track, dice: Dice, total: int | None, bonus: int = 0
) -> VersCharacter:
    against, held = check(character, track), worst_first(character.play.conditions, track)
    roll = RecoveryRolled(against, held[0].name, bonus, total=DICE).thrown(dice, total)
    removed = tuple(each.name for each in held[: max(0, 1 + roll.degrees // _DEGREES_FOR_ANOTHER)])
    character = character.logged(replace(roll, removed=removed))
    for name in removed:
        character = with_change(character, -1, Healed(name))
    return character


@move(by="player", title="Recovery roll")
def recover(
    character: VersCharacter,
    dice: Dice,
    track: Track,
    total: Total | None = None,
    *,
    with_momentum: bool = False,
) -> VersCharacter:
    after = _rolled(character, track, dice, total)
    return momentum.spend(after) if with_momentum else after


@move(by="player", title="Talent or Anchor")
def shake_off(character: VersCharacter, track: Track) -> VersCharacter:
    """For 1 Momentum, where the character's Talent or Anchor bears on it."""
    return momentum.spend(with_change(character, -1, Healed(_worst(character, track).name)))


@move(by="player")
def quick_recovery(character: VersCharacter) -> VersCharacter:
    held = character.play.conditions
    removed = tuple(track[0].name for track in TRACKS.values() for _ in range(held.get(track[0].name, 0)))
    for name in removed:
        character = character.with_condition(name, -1)
    return character.logged(QuickRecovery(removed))


def meditates(character: VersCharacter) -> bool:
    skill = character.skill(MEDITATION)
    return bool(skill and skill.rank > 0 and tracks_held(character))


@move(by="player", takes_time=True, title="A night's rest")
def night(
    table: VersTable, dice: Dice, healer: Id = "", totals: Mapping[str, Total | None] | None = None
) -> VersTable:
    """It ends any fight. `totals` are real dice, by a patient's id, a space, and a track or a skill.

    The help is rolled first, so every helper rolls under the conditions that the night began with.
    """
    before, shown, bonus = table, totals or {}, dict[tuple[str, str], int]()
    if any(each.round for each in table.characters):
        table = turns.end_fight(table)
    table = table.each(lambda each: each.logged(NightPassed()))
    for patient in table.actors:
        helpers = {
            FIRST_AID: healer * ("injury" in tracks_held(patient)),
            MEDITATION: patient.id * meditates(patient),
        }
        for skill, id in filter(lambda pair: pair[1], helpers.items()):
            helper = table.seated(id)
            against = dice_rolls.check(helper, "", skill)
            roll = dice_rolls.rolled(against, dice, shown.get(f"{patient.id} {skill}"))
            table, bonus[patient.id, skill] = (
                table.with_characters([helper.logged(roll)]),
                max(0, roll.degrees // 2),
            )

    def rolls(each: VersCharacter) -> VersCharacter:
        for track in tracks_held(each):
            aid = bonus.get((each.id, FIRST_AID), 0) * (track == "injury")
            best = max(aid, bonus.get((each.id, MEDITATION), 0))
            each = _rolled(each, track, dice, shown.get(f"{each.id} {track}"), best)
        return each

    after, said = table.each(rolls), dict[str, list[str]]()
    for each, happened in after.events_since(before):
        if isinstance(happened, RecoveryRolled):
            headline = happened.headline()
            said.setdefault(each.title, []).append(headline[0].lower() + headline[1:])
    results = (f"{name}: {'; '.join(news)}" for name, news in said.items())
    return after.summed_up(". ".join([NightPassed.SENTENCE, *results]))
