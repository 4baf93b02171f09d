"""What the VERS screens say is what then happens."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

from secondwind.core.character import Seat
from secondwind.files.records import key_of
from secondwind.games.vers.conditions import CONDITIONS
from tests.games.vers.test_any_fight import OPTIONS
from tests.playing import after, do, lines
from tests.support import Tab, vers
from tests.ui.reading import opened, screen

WARD = {"name": "Ward", "pool": "energy", "size": "complex", "sustained": True}
STORM = {"name": "Storm", "pool": "energy", "size": "complex", "aspect": "tiring"}
COMES_BACK = "Points come back when the Turn ends"


def table_of(*characters):
    tab = Tab()
    tab.create_campaign(game="vers", name="Vael")
    # Not by sitting down, which would begin their Turns afresh.
    tab.save("", [replace(each, seat=Seat(tab.here.id)) for each in characters])
    tab.go(address=tab.app.navigation.address.removesuffix("/rules"))
    return tab


def emptied(character, points=0):
    return after(character, do.correct("fatigue", points), do.correct("energy", points))


class TestAGroupAction:
    @staticmethod
    def complex_action(tab):
        return screen(tab).tap("An action").fill(ability={"pool": "fatigue", "size": "complex"}).enter()

    def test_each_who_cannot_act_gets_their_own_offer_until_all_have_chosen(self):
        tab = table_of(
            emptied(vers()), vers(2, 2, id="bo"), vers(id="cy"), vers(id="di", play={"breather": True})
        )
        dialog = self.complex_action(tab)
        assert {each.name: each.buttons for each in dialog.all("section")} == {
            "Ann": ["Push for 3 and become Impaired (−2)"],
            "Bo": ["The GM allows it"],
            "Di": ["Give up the Breather"],
        }
        dialog = dialog.region("Ann").tap("Push for 3").region("Di").tap("Give up").region("Bo").tap("The GM")
        assert [each.name for each in dialog.all("section")] == ["Di"]
        dialog.tap("Do it")
        assert not tab.app.navigation.dialog
        assert [
            (each.status, each.pool("fatigue").available) for each in tab.app.library.seated(tab.here)
        ] == [
            ("Impaired −2", 0),
            ("Fit", 5),
            ("Fit", 9),
            ("Fit", 9),
        ]

    def test_when_nobody_can_pay_a_push_wounds_only_the_one_it_was_chosen_for(self):
        tab = table_of(emptied(vers(), 2), emptied(vers(id="bo"), 2))
        self.complex_action(tab).region("Bo").tap("Push for 1").tap("Close")
        assert (tab.named("Ann").status, tab.named("Bo").status) == ("Fit", "Grazed")

    def test_the_form_gives_each_their_own_price(self):
        used = vers(id="bo", options={"turn_limit": "flat"}, play={"fatigue": {"used_this_turn": 3}})
        dialog = screen(table_of(vers(), used)).tap("An action")
        assert "It takes 1 Fatigue for Ann; 2 Fatigue for Bo." in dialog.text


@pytest.mark.parametrize(
    ("character", "advice", "ends_turn"),
    [
        (emptied(vers()), f"{COMES_BACK}. The earliest that it can be done is Turn 4.", True),
        (emptied(vers(9, 1)), "cover it. The earliest that it can be done is Turn 7.", True),
        (after(emptied(vers()), do.source(available=False)), "while its source is out of reach", False),
        (vers(1, 0), "Waiting will not help: the pool's ceiling is 2.", False),
        (emptied(vers(-1, 2)), "Waiting will not help: the pool's ceiling is 2.", False),
        (vers(0, 0), "Waiting will not help: the pool's ceiling is 0.", False),
    ],
)
def test_waiting_is_advised_only_when_it_will_help(character, advice, ends_turn):
    character = replace(
        character, build=replace(character.build, abilities=vers(abilities=[STORM]).build.abilities)
    )
    dialog = opened(Tab(), character).tap("Storm")
    assert advice in dialog.text
    assert (COMES_BACK in dialog.text, "End Turn" in dialog.buttons) == (COMES_BACK in advice, ends_turn)


def test_under_the_flat_limit_a_button_shows_its_price_with_the_surcharge():
    page = opened(Tab(), vers(options={"turn_limit": "flat"}, abilities=[WARD])).tap("Complex 3 Energy")
    assert {"Complex 6 Energy", "Simple 2 Energy", "Ward 6 Energy, lasts", "Simple 1 Fatigue"} <= {
        *page.buttons
    }
    row = screen(table_of(vers(options={"turn_limit": "flat"}))).region("Energy").tap("Complex 3")
    assert row.region("Energy").buttons == ["Simple 2", "Complex 6"]


def test_with_no_surcharge_none_is_spoken_of():
    assert "surcharge" not in opened(Tab(), vers(options={"turn_limit": "flat", "surcharge": 0})).text


def test_an_ability_that_is_renamed_while_held_has_one_button():
    tab = Tab()
    page = opened(tab, vers(abilities=[WARD]))
    assert "held" not in page.text
    page.tap("Ward")
    tab.set_field(path=["build", "abilities", 0, "name"], label="Name", value="Aegis")
    assert [name for name in screen(tab).buttons if re.search("Ward|Aegis", name)] == [
        "Release Aegis 3 reserved"
    ]


def test_one_that_is_removed_while_held_can_still_be_released_and_is_not_the_next_one_added():
    tab = Tab()
    opened(tab, vers(abilities=[WARD | {"name": ""}])).tap("Complex Action")
    tab.go(address="#/c/ann/build/abilities")
    screen(tab).tap("Remove").tap("Add an ability")
    assert not tab.here.sustains(tab.here.build.abilities[0])
    tab.go(address="#/c/ann/play")
    screen(tab).tap("Release Complex Action")
    assert tab.here.pool("energy").reserved == 0


def test_only_simple_actions_conditions_and_undo_take_quick_taps():
    abilities = [WARD, {"name": "Jab"}, {"name": "Light", "sustained": True}, WARD | {"name": "Veil"}]
    buttons = opened(Tab(), vers(abilities=abilities)).tap("Veil").all("button")
    assert {each.name for each in buttons if "data-repeats" in each.attributes} == {
        *("Jab 1 Fatigue", "Simple 1 Fatigue", "Simple 1 Energy", "Undo"),
        *(f"Add {each.title}" for each in CONDITIONS.values() if each.track != "morale"),
    }


def test_ending_the_fight_says_whom_and_what_it_refills():
    assert "End the fight refill, and back to Turn 1" in opened(Tab(), vers()).buttons
    tab = table_of(vers(play={"source_available": False}), vers(id="bo"))
    tab.go(address="#/c/ann/play")
    assert screen(tab).button("End the fight").name == (
        "End the fight for the whole table: refill, and back to Turn 1; no Energy without its source"
    )


def test_the_sheet_shows_what_is_spent_held_and_suffered():
    tab = Tab()
    opened(tab, vers(abilities=[WARD])).tap("Ward").tap("Simple 1 Fatigue").tap("Add Wounded")
    tab.go(address="#/c/ann/sheet")
    page = screen(tab)
    marked = [sum(box.attributes["class"] == "marked" for box in row.all("span")) for row in page.all("ol")]
    assert marked == [1, 3, 0, 1, 0, 0, 0, 0, 0, 0]
    for words in ("11 left, 1 spent.", "9 left, 3 reserved.", "Sustaining Ward: 3 Energy reserved."):
        assert words in page.text


@pytest.mark.parametrize(
    ("stamina", "button", "option", "value"),
    [
        (0, "Give every pool at least 4", "minimum_pool", 4),
        (1, "Use the flat Turn limit", "turn_limit", "flat"),
    ],
)
class TestMendingAWarning:
    @staticmethod
    def made_in_a_campaign(stamina):
        gm = Tab()
        gm.create_campaign(game="vers", name="Vael")
        gm.add_npc(name="Ghoul")
        gm.create(rules=gm.app.navigation.key, name="Ann", build={"stamina": stamina})
        gm.go(address=f"{gm.app.navigation.address}/attributes")
        return gm

    def test_alone_it_changes_the_characters_rule(self, stamina, button, option, value):
        tab = Tab()
        opened(tab, vers(stamina, 0), "build").tap(button)
        assert getattr(tab.here.rules.options, option) == value

    def test_on_the_gms_device_it_changes_the_campaigns_in_one_step(self, stamina, button, option, value):
        gm = self.made_in_a_campaign(stamina)
        before = gm.named("Vael").rules.options
        assert "See the new rules" not in screen(gm).tap(f"{button} for the whole campaign").text
        assert [getattr(gm.named(name).rules.options, option) for name in ("Vael", "Ann", "Ghoul")] == [
            value
        ] * 3
        gm.undo()
        assert [gm.named(name).rules.options for name in ("Vael", "Ann", "Ghoul")] == [before] * 3

    def test_an_update_that_was_waiting_does_not_take_it_back(self, stamina, button, option, value):
        gm = table_of(vers(stamina, 0))
        gm.write(key_of(gm.here), "rules.options.power_level", "")
        gm.write(key_of(gm.here), "rules.options.rounding", "up")
        gm.go(address="#/c/ann/build")
        screen(gm).tap(button).tap("See the new rules").enter()
        assert getattr(gm.here.rules.options, option) == value

    @pytest.mark.parametrize("files", [["Ann"], ["Vael", "Ann"]])
    def test_on_a_players_it_is_the_gms_to_change(self, stamina, button, option, value, files):
        gm, player = self.made_in_a_campaign(stamina), Tab()
        player.receive(*(gm.file_of(gm.named(name)) for name in files))
        player.go(address=gm.app.navigation.address)
        assert "the GM's to change" in screen(player).text
        assert button not in screen(player).text
        assert player.attempt("set_option", option=option, label="", value=value).tone == "refused"


def test_a_cure_that_would_not_cure_is_not_offered():
    page = opened(Tab(), vers(source={"bonus": -20}))
    assert ("No Energy points at all" in page.text, "Give every pool" in page.text) == (True, False)


def a_fighter(rng, turn_limit):
    abilities = [WARD, STORM, {"name": "Shove", "aspect": "tiring"}, {"name": "Shrug", "aspect": "trivial"}]
    options = {name: rng.choice(choices) for name, choices in OPTIONS.items()}
    return vers(
        rng.randint(-1, 4),
        rng.randint(0, 4),
        options=options | {"turn_limit": turn_limit},
        abilities=abilities,
    )


def pools(tab):
    return {pool.title: pool for pool in tab.here.pools}


def check_the_end_of_the_turn(tab, page):
    said = {title: re.search(r"(\d+) back at Turn's end", page.region(title).text) for title in pools(tab)}
    expected = {
        title: pool.available + int(said[title][1] if said[title] else 0)
        for title, pool in pools(tab).items()
    }
    page.tap("End Turn")
    assert {title: pool.available for title, pool in pools(tab).items()} == expected
    return "recovery"


def check_waiting(tab, dialog, button, title):
    """Ends Turns until the action has a way, and holds the advice to that."""
    earliest, before = re.search(r"can be done is Turn (\d+)", dialog.text), pools(tab)[title].available
    for waited in range(8 if earliest is None else int(earliest[1]) - tab.here.play.moment.turn):
        assert not any("Push for" in name for name in screen(tab).buttons)
        tab.play(move="end_turn", keep_dialog=True)
        if earliest and not waited:
            assert (pools(tab)[title].available > before) == (COMES_BACK in dialog.text)
    assert ("No Push would cover it" in screen(tab).text) == (earliest is None), button
    tab.close()
    return "waiting" if earliest else "hopeless"


def check_an_action(tab, button, rng):
    price, title = re.search(r"(\d+) (Fatigue|Energy)", button.name).groups()
    before, log, push = tab.here, tab.here.play.log, 0
    dialog = button.work()
    if tab.here.play.log == log:
        if "No Push would cover it" in dialog.text:
            return check_waiting(tab, dialog, button.name, title)
        ways = [
            each for each in dialog.all("button") if json.loads(each.attributes["data-do"])[1].get("only")
        ]
        if not ways:
            tab.close()
            return "refused"
        way = rng.choice(ways)
        way.work()
        if offer := re.search(r"Push for (\d).*become (\w+)", way.name):
            push, held = int(offer[1]), dict(before.play.conditions)
            held[offer[2].lower()] = held.get(offer[2].lower(), 0) + 1
            assert tab.here.play.conditions == held
    # A Push's condition may lower the ceiling afterwards, and so take more than the price.
    old, new = before.pool(title.lower()), pools(tab)[title]
    assert new.available == min(new.ceiling, old.in_hand + push - int(price) - new.state.pushed)
    return "surcharge" if "surcharge" in lines(tab.here)[-1].text else "push" if push else "price"


@pytest.mark.slow
def test_every_price_offer_and_forecast_is_what_then_happens():
    rng, checked = Random(4), set()
    for turn_limit in ["flat", "attribute"] * 6:
        tab = Tab()
        page = opened(tab, a_fighter(rng, turn_limit))
        for _ in range(16):
            roll = rng.random()
            if roll < 0.12:
                checked.add(check_the_end_of_the_turn(tab, page))
            elif roll < 0.24:
                others = [name for name in page.buttons if name.startswith(("Switch", "Release", "Add Flu"))]
                page.tap(rng.choice(others))
            else:
                priced = [each for each in page.all("button") if re.search(r"\d (Fatigue|Energy)", each.name)]
                checked.add(check_an_action(tab, rng.choice(priced), rng))
            page = screen(tab)
    assert checked >= {"recovery", "price", "surcharge", "push", "waiting", "hopeless"}
