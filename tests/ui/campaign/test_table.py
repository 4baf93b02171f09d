"""The GM's table: its one primary action, the sides, bands, the feed and scenes."""

import pytest

from secondwind.files.records import key_of
from tests.chronicled import ADEPT, PAGE, at_the_table, headlines, markdown, told
from tests.support import Tab
from tests.ui.user import User


@pytest.fixture
def gm():
    tab = at_the_table([ADEPT, PAGE])
    tab.add_npc(line="Bandit x3, Sword Fair")
    return User(tab)


def primary(user):
    (only,) = (each for each in user.view.all("button", "a") if "primary" in each.classes)
    return only.text


def rows(user, side):
    return [each.name for each in user.view.find("ul", side).all("li")]


def feed(user):
    return [each.text for each in user.view.find("ol", "Latest").all("li")]


def tabs(user):
    return [each.text for each in user.view.find("nav", "Campaign").all("a")]


def ids(user, *names):
    return [user.tab.named(name).id for name in names]


class TestThePrimaryAction:
    def test_follows_the_moment(self, gm):
        assert primary(gm).startswith("Start a fight")
        gm.tap("Start a fight")
        assert primary(gm).startswith("Attack…")
        gm.tap(*["Next"] * 5)
        assert primary(gm).startswith("End round")
        gm.tab.play(move="mark_wound", level="hurt", who=ids(gm, "Page", "Bandit 2"))
        assert primary(gm).startswith("Death Test T Page")
        gm.tab.play(move="settle_test", test="death", passed=True, who=ids(gm, "Page"))
        assert primary(gm) == "Roll the tests D Bandit 2: Death Test"
        gm.tap("Roll the tests")
        gm.tab.play(move="mark_wound", level="mortal", who=ids(gm, "Bandit", "Bandit 2", "Bandit 3"))
        assert primary(gm).startswith("End the fight…")

    def test_is_a_waiting_test_outside_a_fight_too(self, gm):
        gm.tab.play(move="mark_wound", level="hurt", who=ids(gm, "Page"))
        assert primary(gm).startswith("Death Test Page")

    def test_a_new_campaign_shows_its_next_step_and_no_empty_tab(self):
        user = User(Tab())
        user.tab.create_campaign(game="deryni")
        assert (primary(user), tabs(user)) == ("Invite the party", ["Table", "Set up"])

    @pytest.mark.parametrize(
        "tab", ["best", "chronicle", "long-term", "approvals", "players", "rules", "content"]
    )
    def test_every_address_still_opens_its_tab(self, tab):
        user = User(Tab())
        user.tab.create_campaign(game="deryni")
        address = user.tab.app.navigation.address.replace("table", tab)
        user.tab.go(address=address)
        links = user.view.find("header").all("a")
        assert [
            each.attributes["href"] for each in links if each.attributes.get("aria-current") == "page"
        ] == [address]


class TestSides:
    def test_an_npc_can_be_a_friend_and_so_is_another_like_it(self, gm):
        gm.tab.add_npc(line="Guide", friend=True)
        gm.tap("Another Guide")
        assert rows(gm, "Friends") == ["Adept", "Page", "Guide", "Guide 2"]

    def test_a_turncoat_is_offered_the_other_side_first(self, gm):
        gm.tap("Start a fight", "More for Page", "Move to the foes", "Attack with Page")
        targets = [each.text for each in gm.view.find("fieldset", "Target").all("label")]
        assert targets == ["Adept", "Bandit", "Bandit 2", "Bandit 3"]
        gm.tap("Close", "Undo")
        assert "Page" in rows(gm, "Friends")

    def test_a_side_is_in_no_players_file_and_comes_back_from_a_backup(self, gm):
        gm.tap("More for Page", "Move to the foes")
        assert "foe" not in gm.tab.file_of(key_of(gm.tab.named("Page")))
        spare = Tab()
        spare.receive(gm.tab.backup())
        assert spare.named("Page").is_foe

    def test_the_fallen_sink(self, gm):
        gm.tap("Start a fight")
        first = rows(gm, "Friends")[0]
        gm.tab.play(move="mark_wound", level="mortal", who=ids(gm, first, "Bandit"))
        assert (rows(gm, "Friends")[-1], rows(gm, "Foes")) == (first, ["Bandit ×2"])
        assert list(gm.view.find("section", "At the table").all("ul"))[-1].text == "Bandit Dying −3"

    def test_a_band_has_one_row_until_it_is_unfolded(self, gm):
        assert rows(gm, "Foes") == ["Bandit ×3"]
        gm.tap("Select Bandit ×3", "A row for each", "Select Bandit 2")
        again = User(gm.tab.reloaded())
        assert rows(again, "Foes") == ["Bandit ×3", "Bandit", "Bandit 2", "Bandit 3"]
        assert again.view.find("button", "Select Bandit ×3").attributes["aria-checked"] == "mixed"

    def test_one_of_a_band_is_wounded_in_two_taps(self, gm):
        gm.tap("Bandit 2", "Mark Hurt")
        assert gm.view.find("button", "Bandit 2").text == "Bandit 2 Hurt −1"

    def test_an_npcs_stamina_shows_once_some_is_spent(self, gm):
        gm.tab.add_npc(line="Guide")
        assert not [each for each in gm.view.find("li", "Guide").all("button") if "Stamina" in each.name]
        gm.tab.play(move="spend", cost=1, who=ids(gm, "Guide"))
        assert gm.view.find("li", "Guide").find("button", "Stamina box 1")


class TestTheFeed:
    def test_has_the_newest_first_with_its_arithmetic_and_follows_undo(self, gm):
        gm.tab.play(move="spend", cost=1, cause="A ford", who=ids(gm, "Adept"))
        gm.tab.play(move="roll_check", trait="attribute:agility", roll=2, who=ids(gm, "Page"))
        assert feed(gm) == [
            "Day 1, 08:00 · real dice Great Page: Agility Fair Agility, dice +2 = Great",
            "Adept: A ford: 1 Stamina, now Tired",
        ]
        gm.tap("Undo")
        assert len(feed(gm)) == 1

    def test_tells_an_attack_once(self, gm):
        gm.tab.play(move="strike", who=["page"], target=ids(gm, "Bandit")[0], roll=-2, their_roll=2)
        assert feed(gm)[0].count("Page misses Bandit") == 1


class TestScenes:
    def begin(self, gm, name, private=False):
        gm.tap("New scene…")
        gm.type("Its name", name)
        if private:
            gm.type("Private: the name is not in the players' version", "true")
        return gm.enter("Its name")

    def test_it_heads_the_feed_until_the_session_ends(self, gm):
        gm.tab.play(move="sleep")
        self.begin(gm, " The ford ")
        gm.tab.play(move="spend", cost=1)
        assert (gm.view.find("aside").find("h2").text, len(feed(gm))) == ("The ford", 1)
        table = gm.tab.app.navigation.address
        gm.tab.end_session()
        gm.tab.go(address=table)
        assert gm.view.find("aside").find("h2").text == "Latest"

    def test_it_needs_a_name(self, gm):
        assert self.begin(gm, " ") == "Name the scene first."

    @pytest.mark.parametrize("named_first", [True, False])
    def test_last_weeks_ambush_is_found_by_its_name(self, gm, named_first):
        gm.tab.play(move="sleep")
        steps = [lambda: self.begin(gm, "Ambush at the ford"), lambda: gm.tap("Start a fight")]
        for step in steps if named_first else reversed(steps):
            step()
        gm.tap("End the fight…", "End with a cost of 0")
        self.begin(gm, "The inn")
        gm.tab.play(move="sleep")
        gm.tab.end_session()
        assert [each.kind for each in told(gm.tab, search="ambush")] == ["scene", "fight"]
        assert "\n\n#### Ambush at the ford\n\n- " in markdown(gm.tab)

    def test_what_a_search_finds_stays_under_its_scene(self, gm):
        self.begin(gm, "The inn")
        gm.tab.add_line(text="Soup.")
        assert headlines(gm.tab, search="soup") == ["The inn", "Soup."]

    def test_a_private_name_is_kept_from_the_players_and_their_search(self, gm):
        self.begin(gm, "The traitor's inn", private=True)
        gm.tab.add_line(text="Soup.")
        assert headlines(gm.tab, for_players=True) == ["Soup."]
        assert headlines(gm.tab, for_players=True, search="traitor") == []

    def test_a_new_scene_in_a_private_fight_does_not_publish_the_rest_of_it(self, gm):
        gm.tap("Start a fight", "End round")
        gm.tab.mark_private(entries=list(told(gm.tab)[0].ids), private=True)
        gm.tab.play(move="spend", cost=1)
        self.begin(gm, "The stairs")
        gm.tab.play(move="spend", cost=1)
        assert headlines(gm.tab, for_players=True) == ["The stairs"]

    def test_renamed_on_two_devices_it_keeps_both_names(self, gm):
        self.begin(gm, "The inn")
        spare, (scene,), table = Tab(), told(gm.tab), gm.tab.app.navigation.address
        spare.receive(gm.tab.backup())
        for tab, name in ((gm.tab, "The Bell"), (spare, "The Crown")):
            tab.change_scene(key=gm.tab.app.navigation.key, entry=scene.ids[0], title=name)
        gm.tab.receive(spare.backup())
        gm.tab.finish_import()
        gm.tab.go(address=table)
        assert sorted(headlines(gm.tab)[0].split(" / ")) == ["The Bell", "The Crown"]


@pytest.mark.parametrize("house_rule", [False, True])
def test_a_newcomer_is_asked_about_the_rules_only_if_they_differ(house_rule):
    tab = Tab()
    adept = tab.example("adept")
    tab.create_campaign(game="deryni", name="Marches")
    if house_rule:
        tab.write(tab.app.navigation.key, "rules.options.rest", "each-pool")
    tab.seat(character=adept)
    assert ("Not yet under these rules" in User(tab).view.text) == house_rule
    assert tab.app.item(adept).rules.options.rest == "stamina-first"
