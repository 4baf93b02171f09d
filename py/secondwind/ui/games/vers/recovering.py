"""The dialogs of recovery, of Momentum, and of the Discipline roll."""

from secondwind.games.vers import dice_rolls, discipline, momentum, recovery
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.check import odds
from secondwind.games.vers.conditions import worst_first
from secondwind.games.vers.recovery import FIRST_AID, MEDITATION
from secondwind.ui.games.vers.choices import OWN_DICE
from secondwind.ui.markup import move
from secondwind.ui.view import TableDialog, among, draws


def _rolls(character: VersCharacter) -> list[tuple[str, str, object]]:
    """Each track that holds a condition, with the worst of them and its check."""
    held = character.play.conditions
    return [
        (track, worst_first(held, track)[0].title, recovery.check(character, track))
        for track in recovery.tracks_held(character)
    ]


@draws("games/vers/dialogs/recovery")
class Recovery(TableDialog[VersCharacter]):
    def prepare(self) -> None:
        self.patients = [
            (each, rolls, recovery.meditates(each)) for each in self.actors if (rolls := _rolls(each))
        ]
        injured = [each for each in self.actors if "injury" in recovery.tracks_held(each)]
        friends = [each for each in self.table.characters if injured and each.is_foe == injured[0].is_foe]
        checks = {each.id: dice_rolls.check(each, "", FIRST_AID) for each in friends}
        best_first = sorted(friends, key=lambda each: (checks[each.id].untrained, -checks[each.id].target))
        self.healers = {each.id: f"{each.title}: {checks[each.id].target} or less" for each in best_first}
        # A failed roll does no harm, so the best of them is proposed even with no ranks.
        self.healer = among(self.healers | {"": ""}, self.typed.get("healer"))
        self.dice_fields = {
            f"totals.{each.id} {key}": f"{each.title}: {label}"
            for each, rolls, meditates in self.patients
            for key, label in (
                *[(FIRST_AID, "First Aid")] * bool(self.healer and each in injured),
                *[(MEDITATION, "Meditation")] * meditates,
                *((track, track.title()) for track, _, _ in rolls),
            )
        }
        self.fighting = any(each.round for each in self.table.characters)
        self.on_enter = move("night", openly=True)


@draws("games/vers/dialogs/momentum")
class Momentum(TableDialog[VersCharacter]):
    def prepare(self) -> None:
        self.character = character = self.actors[0]
        self.rolls, self.can_spend, self.own_dice = _rolls(character), momentum.can_spend(character), OWN_DICE
        self.may_give = character.momentum < character.momentum_size and not self.app.player_of(self.key)


@draws("games/vers/dialogs/discipline")
class Discipline(TableDialog[VersCharacter]):
    def prepare(self) -> None:
        self.character = character = self.actors[0]
        self.check = discipline.check(character)
        self.on_enter = tap = move("roll_discipline", openly=not character.npc)
        self.totals = [(total, tap.given(total=total)) for total in odds()]
