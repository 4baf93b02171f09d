"""The screens of growing and ageing, read and pressed as a player and a GM would."""

from cProfile import Profile
from pstats import Stats

import pytest

from secondwind.app.navigation import address_of
from secondwind.fudge.growth.state import Gain
from secondwind.mechanics.growth.ledger import Award
from secondwind.ui.mechanics.growth import GAINS_A_PAGE
from secondwind.ui.render import draw
from tests.support import Tab
from tests.ui.user import User


class Player(User):
    """At the knight's tracker, with taps counted."""

    def __init__(self):
        super().__init__(Tab())
        self.key, self.taps = self.tab.example("knight"), 0

    @property
    def knight(self):
        return self.tab.app.item(self.key)

    def press(self, button):
        self.taps += 1
        return super().press(button)

    def follow(self, name):
        self.taps += 1
        self.tab.go(address=self.view.find("a", name).attributes["href"])

    def at(self, tab):
        self.tab.go(address=address_of(self.key, tab))
        return self.view

    def play(self, move, times=1, **arguments):
        for _ in range(times):
            self.tab.play(key=self.key, move=move, **arguments)

    def buttons(self, start):
        return [each.name for each in self.view.all("button") if each.name.startswith(start)]


@pytest.fixture
def player():
    return Player()


@pytest.fixture
def gm(player):
    player.tab.create_campaign(game="deryni", name="Marches")
    player.campaign = player.tab.app.navigation.key
    player.tab.seat(character=player.key)
    player.tab.adopt_rules(keys=[player.key], rules=player.campaign)
    player.tab.give_verdict(character=player.key, papers=["background", "sheet"], status="approved")
    player.tab.go(address=address_of(player.campaign))
    return player


def test_a_learned_skill_is_raised_in_two_taps_from_the_tracker(player):
    player.play("award", experience=5)
    player.follow("Growth 5 to spend")
    assert "Riding from Good to Great, for 4 Experience Points" in player.tap(
        "Raise Riding to Great 4 points"
    )
    assert player.taps == 2
    dimmed = player.view.find("button", "Raise Riding to Superb 8 points, 7 short")
    assert ("data-do" in dimmed.attributes, dimmed.attributes["aria-disabled"]) == (False, "true")


@pytest.mark.parametrize(
    ("opener", "button", "left"),
    [
        ("Another skill…", "Raise Forgery to Mediocre 1 point", 5),
        ("A new Gift…", "Gain Iron Will 6 points", 0),
    ],
)
def test_anything_else_takes_three(player, opener, button, left):
    player.play("award", experience=6)
    player.follow("Growth")
    player.tap(opener, button)
    assert (player.taps, player.knight.growth.points, player.tab.app.navigation.dialog) == (3, left, "")


def test_a_gift_with_no_further_level_is_listed_as_held(player):
    player.play("raise_trait", trait="gift:iron-will", free=True)
    assert "You have Fine Warhorse, Damage Resistant and Iron Will." in player.at("growth").text


def test_a_row_keeps_its_place_and_a_stale_button_is_refused(player):
    player.play("award", experience=20)
    stale = player.at("growth").find("button", "Raise Riding")
    order = [name.split(" to ")[0] for name in player.buttons("Raise")]
    player.press(stale)
    assert [name.split(" to ")[0] for name in player.buttons("Raise")] == order
    assert "has changed since" in player.press(stale)


def test_a_search_finds_any_trait_and_enter_never_buys_a_misspelling(player):
    player.play("award", experience=9)
    player.at("growth")
    player.tap("Another skill…")
    player.type("Search", "patr")
    assert player.buttons("Gain") == ["Gain Patron 6 points"]
    player.type("Search", "ri")
    assert player.buttons("Raise")[0].startswith("Raise Ri")
    player.type("Search", "rank")
    assert player.enter("Search") == "Rank is the GM's to grant."
    player.type("Search", "Ridng")
    player.enter("Search")
    assert (player.knight.growth.gains, player.buttons("Raise")) == ((), ["Raise Ridng to Mediocre 1 point"])
    player.type("Search", "scrying")
    assert "Nothing of that name can be gained." in player.view.text
    player.type("Search", "forger")
    assert "Forgery from Poor to Mediocre" in player.enter("Search")


def test_a_lone_player_keeps_the_points_and_can_see_them_add_up(player):
    assert "data-do" not in player.at("growth").find("button", "Lower Experience").attributes
    player.tap(*["Raise Experience Points"] * 3, "Lower Experience Points", "Birthday", "Raise Bow")
    sums = [row.text for row in player.view.all("tr")]
    assert sums == ["Awarded on Day 1 +2", "1 birthday +1", "Spent on gains −1", "Left 2"]
    player.tap("Take back the last birthday")
    assert player.knight.grown.age == 31


def test_rank_is_granted_and_a_gain_taken_back_with_its_refund(player):
    player.play("award", experience=4)
    assert "Rank is the GM's to grant." in player.at("growth").text
    player.tap("Raise Riding", "The GM grants…", "Grant Rank to Great")
    assert player.buttons("Take back") == [
        "Take back Rank from Good to Great",
        "Take back Riding from Good to Great refunds 4 points",
    ]
    player.tap("Take back Riding")
    assert player.knight.growth.points == 4


@pytest.mark.parametrize("taps", [["Lower Agility to Poor"], ["Lower Lance to Fair", "Lower Mace"]])
def test_an_owed_level_is_marked_until_it_is_paid(player, taps):
    player.play("birthday", times=9)
    assert "Owed to age: 1 Attribute level." in player.at("sheet").text
    player.follow("Growth ! a level is owed")
    player.tap("Pay it…")
    assert player.buttons("Lower Rank") == []
    player.tap(*taps)
    assert (player.tab.app.navigation.dialog, player.buttons("Pay it")) == ("", [])


def test_years_of_play_draw_no_more_than_a_page(player):
    gains = tuple(
        Gain("skill", f"s{day % 30}", f"S{day % 30}", day=day, cost=1, reached=(day - 1) // 30 - 1)
        for day in range(1, 151)
    )
    awards = tuple(Award(day, 1) for day in range(1, 157))
    player.tab.save("", [player.knight.with_growth(gains=gains, awards=awards)])
    view = player.at("growth")
    assert view.find("tr").text == "148 earlier awards +148"
    assert "Day 150" in view.find("ul", "Gains").find("li").text
    assert len(player.buttons("Take back")) == GAINS_A_PAGE
    player.type("Page of the gains", 13)
    player.tap("Take back S1 ")
    assert [each.day for each in player.knight.growth.gains] == [day for day in range(1, 151) if day != 121]


@pytest.mark.parametrize("tab", ["growth", "sheet"])
def test_ten_times_the_gains_take_at_most_ten_times_the_work(player, tab):
    def calls(gains):
        made = tuple(
            Gain("skill", f"s{at // 3}", f"S{at // 3}", cost=1, reached=at % 3 - 1) for at in range(gains)
        )
        awards = tuple(Award(day + 1, 5) for day in range(gains))
        player.tab.save("", [player.knight.with_growth(gains=made, awards=awards)])
        player.at(tab)
        with Profile() as profile:
            player.play("award", experience=1)
            draw(player.tab.app)
        return Stats(profile).total_calls

    assert calls(450) <= 10 * calls(45)


def test_someone_who_never_grows_is_shown_nothing_of_it(player):
    assert player.view.find("a", "Growth").text == "Growth"
    for tab in (
        "play",
        "sheet",
        *(f"build/{step}" for step in ("background", "skills", "gifts", "attributes")),
    ):
        assert player.at(tab).text.count("Growth") == 1


def test_the_sheet_and_the_builder_say_how_a_level_came_about(player):
    player.play("pass_days", days=39)
    player.play("raise_trait", trait="attribute:stamina", free=True)
    player.play("birthday")
    assert "Stamina: built Good, granted a level on Day 40." in player.at("sheet").text
    assert "After 1 birthday in play it is 32." in player.at("build/background").text
    assert "as built" not in player.at("build/skills").text
    assert "Play has since changed Stamina." in player.at("build/attributes").text
    player.tap("Lower Stamina")
    assert "Stamina is built Fair, so play now makes it Good, and not Great." in player.view.text
    assert "With the gains of play, that gives 5 Stamina boxes" in player.view.text


def test_the_gm_sets_a_price_and_a_player_only_reads_it(gm):
    gm.tab.write(gm.campaign, "rules.prices.great", 5)
    phone = Tab()
    phone.receive(gm.tab.file_of(gm.campaign))
    for tab, fields in ((gm.tab, 8), (phone, 0)):
        tab.go(address=address_of(gm.campaign, "content/prices"))
        view = User(tab).view
        assert len(list(view.all("input"))) == fields
        assert view.find("li", "A skill to Great").text.endswith("house rule")
        assert view.find("li", "A skill to Good").text.endswith("made up for this app")
    gm.tab.adopt_rules(keys=[gm.key], rules=gm.campaign)
    assert gm.at("growth").find("button", "Raise Riding").name.endswith("5 points, 5 short")


def test_the_gm_sees_new_gains_and_is_asked_for_no_approval(gm):
    gm.play("raise_trait", trait="attribute:rank", free=True)
    assert gm.view.find("a", "Set up").text == "Set up"
    gm.play("award", experience=4)
    gm.play("raise_trait", trait="skill:riding")
    gm.follow("Set up 1 with new gains")
    gm.follow("Approvals 1 with new gains")
    assert [each.text for each in gm.view.find("div", "Gains").all("li")] == [
        "New Riding from Good to Great Day 1, for 4 Experience Points",
        "Rank from Good to Great Day 1, granted by the GM",
    ]
    assert gm.buttons("Approve") == []
    gm.tap("Seen")
    assert (gm.view.find("a", "Approvals").text, gm.buttons("Seen")) == ("Approvals", [])
    gm.tap("Undo")
    assert gm.buttons("Seen") == ["Seen"]


def test_the_gm_ages_the_party_and_notices_a_level_owed(gm):
    gm.play("birthday", times=7)
    gm.tap("Pass time…", "Birthday")
    assert (gm.knight.grown.age, gm.knight.today) == (39, 1)
    gm.tap("Pass time…", "A year passes")
    assert (gm.knight.grown.age, gm.knight.today) == (40, 366)
    gm.follow("Set up 1 with")
    gm.follow("Approvals")
    assert "Age is owed 1 Attribute level." in gm.view.text


def test_the_gm_awards_a_point_from_a_members_dialog(gm):
    gm.tap("More for Sir Aldric", "Raise Experience Points", "Raise Experience Points")
    gm.follow("Growth")
    assert gm.view.find("span", "Experience Points").text == "2"


def test_years_of_long_term_notes_lengthen_no_tracker_and_are_all_one_tap_away():
    player = Player()
    for _ in range(30):
        player.play("spend", cost=4, cause="Digging")
        player.play("pass_days", days=6)
    player.at("play")
    assert len(player.buttons("Delete the note")) == 4
    player.tap("All 30 notes… 29 warnings")
    assert len(player.buttons("Delete the note")) == 30
    player.tap("Dismiss", "Delete the note of Day 1,")
    assert len(player.buttons("Delete the note")) == 29
    assert len(player.buttons("Dismiss")) == 28
