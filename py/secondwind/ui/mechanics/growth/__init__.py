"""The Growth tab and its dialogs, and the gains on the GM's approval cards."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby

from secondwind.core.entry_refs import with_refs
from secondwind.core.record import Name, slug
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import Entry
from secondwind.core.text.formatting import count, number
from secondwind.mechanics.growth import unseen_gains
from secondwind.mechanics.growth.character import G, WithGrowth
from secondwind.mechanics.growth.ledger import Gain
from secondwind.mechanics.growth.moves import refund
from secondwind.ui.campaign import Approvals
from secondwind.ui.character import CharacterPage
from secondwind.ui.games import Mark
from secondwind.ui.markup import asks, move
from secondwind.ui.mechanics.growth.offers import Offer, to_raise
from secondwind.ui.view import TableDialog, draws
from secondwind.ui.widgets.paging import page_of
from secondwind.ui.widgets.search import Match, Search, searchable

# A campaign of some years has hundreds of each, and every tap here draws the page again.
GAINS_A_PAGE = 12
AWARDS_LISTED = 8
SEEN_GAINS_LISTED = 5
MOST_MATCHES = 200


def points_mark(character: WithGrowth) -> dict[str, Mark]:
    points = character.points_to_spend
    return {"growth": Mark(str(points) if points < 100 else "99+", "to spend")} if points > 0 else {}


def _in_words(character: WithGrowth, gain: Gain) -> tuple[str, str]:
    """What changed, and when and how."""
    return gain.what_changed(
        character.rules.words
    ), f"Day {number(gain.day)}, " * character.HAS_DAYS + gain.how_gained()


def _awards(character: WithGrowth) -> Iterator[tuple[str, int]]:
    """Taps of the stepper on one day read as one award."""
    for (day, reason), alike in groupby(character.growth.awards, key=lambda each: (each.day, each.reason)):
        if points := sum(each.points for each in alike):
            what = ("Awarded" if points > 0 else "Taken off") + f" on Day {number(day)}" * character.HAS_DAYS
            yield f"{what}: {reason}" if reason else what, points


def _arithmetic(character: WithGrowth) -> list[tuple[str, int]]:
    awards = list(_awards(character))
    earlier, lately = awards[:-AWARDS_LISTED], awards[-AWARDS_LISTED:]
    lumped = (count(len(earlier), "earlier award"), sum(points for _, points in earlier))
    terms = [lumped, *lately, *character.other_points(), ("Spent on gains", -character.growth.spent)]
    return [(term, amount) for term, amount in terms if amount]


class GrowthPage(CharacterPage[G]):
    """Each game adds its `attributes` and `skills`, as offers."""

    def prepare(self) -> None:
        character, growth = self.character, self.character.growth
        self.points, self.arithmetic = character.points_to_spend, _arithmetic(character)
        self.fewer = move("award", experience=-1) if self.points > 0 else None
        self.reminders = character.growth_reminders()
        self.page = page_of(list(enumerate(with_refs(growth.gains)))[::-1], GAINS_A_PAGE, self.typed)
        self.gains = [
            (_in_words(character, gain), refund(character, index), move("take_back_gain", gain=ref))
            for index, (ref, gain) in self.page.items
        ]


@draws("mechanics/growth/dialogs/gain")
class PickGain(TableDialog[WithGrowth]):
    def prepare(self, among: Name, noun: Name = "") -> None:
        """`among` is "skill", another kind with its `noun`, or "all" for the GM's grant."""
        character, text = self.actors[0], self.typed.get("search", "").strip()
        self.free, self.points = among == "all", character.points_to_spend
        self.heading = {"skill": "Another skill", "all": "The GM grants a level"}.get(among, f"A new {noun}")
        found = self._found(character.traits_to_gain(), among, searchable(text))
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
        if slug(text) and not search.exact and not noun:
            with suppress(Refusal):
                offer = to_raise(character, f"skill:{text}", free=self.free)
                self.invented = offer._replace(remark="Your own skill.")

    def _found(self, traits: Mapping[str, Entry], among: str, wanted: str) -> dict[str, Entry]:
        """Names that begin with the search come first."""
        if not wanted:
            return {trait: each for trait, each in traits.items() if self.free or trait.startswith(among)}
        found = [(trait, each) for trait, each in traits.items() if wanted in searchable(each.name)]
        return dict(sorted(found, key=lambda pair: not searchable(pair[1].name).startswith(wanted)))

    def _offer(self, trait: str, entry: Entry) -> Offer:
        offer = to_raise(self.actors[0], trait, free=self.free)
        return offer._replace(remark=offer.remark or entry.note) if not offer.now else offer


@draws("mechanics/growth/campaign/approvals")
class ApprovalsWithGains(Approvals):
    def gains_of(self, character: WithGrowth) -> tuple[list[tuple[tuple[str, str], bool]], bool, int]:
        """Newest first, all that are new and the last few that are not; whether any is new; how many more."""
        newest = unseen_gains.flagged(character)[::-1]
        listed = [
            (_in_words(character, gain), new)
            for place, (gain, new) in enumerate(newest)
            if new or place < SEEN_GAINS_LISTED
        ]
        return listed, any(new for _, new in listed), len(newest) - len(listed)
