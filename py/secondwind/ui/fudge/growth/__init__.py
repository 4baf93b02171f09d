"""The Growth tab and its dialogs, and the gains on the GM's approval cards."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from secondwind.core.entry_refs import with_refs
from secondwind.core.record import slug
from secondwind.core.rule_set import Entry
from secondwind.core.text.formatting import count, number
from secondwind.core.text.names import natural_key
from secondwind.fudge.character import F, FudgeCharacter
from secondwind.fudge.growth import events, unseen_gains
from secondwind.fudge.growth.moves import gifts_that_grow, refund, traits_of
from secondwind.fudge.growth.state import Gain, Growth
from secondwind.ui.campaign import Approvals
from secondwind.ui.character import CharacterPage
from secondwind.ui.fudge.growth.offers import Offer, to_raise
from secondwind.ui.fudge.views import FudgeDialog
from secondwind.ui.markup import asks, move
from secondwind.ui.view import draws
from secondwind.ui.widgets.paging import page_of
from secondwind.ui.widgets.search import Match, Search, searchable

# A campaign of some years has hundreds of each, and every tap here draws the page again.
GAINS_A_PAGE = 12
AWARDS_LISTED = 8
SEEN_GAINS_LISTED = 5
MOST_MATCHES = 200


def _in_words(gain: Gain) -> tuple[str, str]:
    """What changed, and when and how."""
    return events.what_changed(gain), f"Day {number(gain.day)}, {events.how_gained(gain)}"


def _awards(growth: Growth) -> Iterator[tuple[str, int]]:
    """Taps of the stepper on one day read as one award."""
    for (day, reason), alike in groupby(growth.awards, key=lambda each: (each.day, each.reason)):
        if points := sum(each.points for each in alike):
            what = f"{'Awarded' if points > 0 else 'Taken off'} on Day {number(day)}"
            yield f"{what}: {reason}" if reason else what, points


def _arithmetic(growth: Growth, other: list[tuple[str, int]]) -> list[tuple[str, int]]:
    awards = list(_awards(growth))
    earlier, lately = awards[:-AWARDS_LISTED], awards[-AWARDS_LISTED:]
    lumped = (count(len(earlier), "earlier award"), sum(points for _, points in earlier))
    terms = [lumped, *lately, *other, ("Spent on gains", -growth.spent)]
    return [(term, amount) for term, amount in terms if amount]


@draws("fudge/growth/growth")
class GrowthPage(CharacterPage[F]):
    def other_points(self) -> list[tuple[str, int]]:
        """Those that were not awarded, each with where it came from."""
        return []

    def prepare(self) -> None:
        character = self.character
        grown, growth = character.grown, character.growth
        self.points, self.arithmetic = growth.points, _arithmetic(growth, self.other_points())
        self.fewer = move("award", experience=-1) if growth.points > 0 else None
        self.reminders = character.growth_reminders()
        self.attributes = [to_raise(character, f"attribute:{each.id}") for each, _ in grown.attributes]
        # By name, so that a row stays under the thumb when its level changes.
        learned = sorted(grown.learned, key=lambda each: natural_key(each.skill.name))
        self.skills = [to_raise(character, f"skill:{each.skill.id}") for each in learned]
        growing = gifts_that_grow(character)
        self.gifts = [to_raise(character, f"gift:{each}") for each in growing]
        self.fixed_gifts = [each.name for each in grown.gifts if each.id not in growing]
        self.page = page_of(list(enumerate(with_refs(growth.gains)))[::-1], GAINS_A_PAGE, self.typed)
        self.gains = [
            (_in_words(gain), refund(character, index), move("take_back_gain", gain=ref))
            for index, (ref, gain) in self.page.items
        ]


@draws("fudge/growth/dialogs/gain")
class PickGain(FudgeDialog[FudgeCharacter]):
    def prepare(self, among: Literal["skill", "gift", "all"]) -> None:
        """A search reaches every trait. `among` all is the GM's grant."""
        character, text = self.actors[0], self.typed.get("search", "").strip()
        self.free, self.points = among == "all", character.growth.points
        self.heading = {"skill": "Another skill", "gift": "A new Gift", "all": "The GM grants a level"}[among]
        found = self._found(traits_of(character), among, searchable(text))
        self.offers = [self._offer(trait, found[trait]) for trait in list(found)[:MOST_MATCHES]]
        self.more = len(found) - len(self.offers)
        search = Search(text, [Match(each, []) for each in found.values()])
        self.on_enter = asks("Choose one of the buttons below.")
        if (obvious := search.obvious) and text:
            # If it has no button, the rules' refusal says why.
            trait = next(trait for trait, each in found.items() if each is obvious)
            refused = move("raise_trait", trait=trait, free=self.free)
            self.on_enter = self._offer(trait, obvious).tap or refused
        # Enter never takes this one: a slip of the finger must not buy a skill called "Ridng".
        self.invented = None
        if slug(text) and not search.exact and among != "gift" and character.grown.level(text) is not None:
            offer = to_raise(character, f"skill:{text}", free=self.free)
            self.invented = offer._replace(remark="Your own skill.")

    def _found(self, traits: dict[str, Entry], among: str, wanted: str) -> dict[str, Entry]:
        """Names that begin with the search come first."""
        if not wanted:
            return {trait: each for trait, each in traits.items() if self.free or trait.startswith(among)}
        found = [(trait, each) for trait, each in traits.items() if wanted in searchable(each.name)]
        return dict(sorted(found, key=lambda pair: not searchable(pair[1].name).startswith(wanted)))

    def _offer(self, trait: str, entry: Entry) -> Offer:
        offer = to_raise(self.actors[0], trait, free=self.free)
        return offer._replace(remark=offer.remark or entry.note) if trait.startswith("gift:") else offer


@draws("fudge/growth/campaign/approvals")
class ApprovalsWithGains(Approvals):
    def gains_of(self, character: FudgeCharacter) -> tuple[list[tuple[tuple[str, str], bool]], bool, int]:
        """Newest first, all that are new and the last few that are not; whether any is new; how many more."""
        newest = unseen_gains.flagged(character)[::-1]
        listed = [
            (_in_words(gain), new)
            for place, (gain, new) in enumerate(newest)
            if new or place < SEEN_GAINS_LISTED
        ]
        return listed, any(new for _, new in listed), len(newest) - len(listed)
