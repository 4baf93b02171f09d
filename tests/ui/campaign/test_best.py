"""Who is best at it: the grid of the party, and one roll for them all."""

from dataclasses import replace

import pytest

from secondwind.app.navigation import address_of
from secondwind.core.event import ROLL
from secondwind.files import codec
from secondwind.files.records import key_of
from secondwind.games.deryni.ageing.state import DeryniGrowth
from tests.support import Tab, deryni, vers
from tests.ui.user import User

SWORD = {"name": "Sword", "rank": 2, "attribute": "agility"}


def comparing(*characters):
    tab = Tab()
    tab.save("Made", characters)
    tab.create_campaign(game=characters[0].game, name="The Marches")
    for each in characters:
        tab.seat(character=key_of(each))
    tab.go(address=address_of(tab.app.navigation.key, "best"))
    return tab, User(tab)


@pytest.fixture
def party():
    return comparing(
        deryni("Good", "Good", id="ann", attributes={"perception": "Great"}),
        deryni("Good", id="bob", attributes={"perception": "Good"}),
        deryni("Fair", id="cal"),
    )


@pytest.fixture
def band():
    return comparing(
        vers(id="ann", agility=1, skills=[SWORD], play={"conditions": {"wounded": 1}}),
        vers(id="bob", agility=1),
    )


def heading(reader, name):
    (found,) = (each for each in reader.view.all("th") if trait_of(each) == name)
    return found


def trait_of(header):
    return header.find("bdi").text if header.attributes["scope"] == "row" else ""


def row(reader, name):
    return [each.text for each in heading(reader, name).parent.all("td")][1:-1]


def columns(reader):
    return [each.text for each in reader.view.find("thead").all("th")][2:-1]


def sections(reader):
    headings = ([trait_of(each) or each.text for each in body.all("th")] for body in reader.view.all("tbody"))
    return {title: names for title, *names in headings}


def items(reader, title):
    lists = (each for each in reader.view.all("ul", "ol") if each.name == title)
    return [each.text for one in lists for each in one.all("li")]


def rolls(tab, name):
    return [each for each in tab.named(name).play.log if each.about == ROLL]


def rolls_in_the_file(tab, name):
    return tab.file_of(tab.named(name)).count('"check"')


def test_the_best_is_marked_unless_all_are_equal(party):
    _, reader = party
    assert row(reader, "Perception") == ["Best: Great", "Good", "Fair"]
    assert row(reader, "Stamina") == ["Best: Good", "Best: Good", "Fair"]
    assert row(reader, "Strength") == ["Fair", "Fair", "Fair"]
    leaders = [heading(reader, name).text for name in ("Perception", "Stamina", "Strength")]
    assert leaders == ["Perception Ann", "Stamina 2 tied", "Strength"]


def test_a_penalty_shows_its_sum_and_changes_who_is_best(party):
    tab, reader = party
    tab.play(move="add_modifier", who=["ann"], name="Fever", value=-2)
    assert row(reader, "Perception") == ["Fair Great −2", "Best: Good", "Fair"]
    assert columns(reader) == ["Ann Fever −2", "Bob", "Cal"]


def test_those_who_cannot_roll_say_why_and_are_never_best(party):
    tab, reader = party
    assert row(reader, "Power") == ["Best: Good", "No Deryni blood", "No Deryni blood"]
    tab.play(move="spend", who=["bob"], cost=5)
    tab.play(move="pass_out", who=["bob"])
    assert row(reader, "Stamina") == ["Best: Good", "Passed out", "Fair"]


def test_gains_count():
    gains = [{"kind": "skill", "trait": "sword", "name": "Sword"}]
    _, reader = comparing(
        replace(deryni(id="ann"), growth=codec.read({"gains": gains}, DeryniGrowth)), deryni()
    )
    assert row(reader, "Sword") == ["Best: Mediocre", "Poor"]


def test_ticks_choose_the_columns_and_an_npc_brings_its_skills(party):
    tab, reader = party
    tab.add_npc(line='Guide, "Eel Catching" Great')
    reader.tap("Party")
    assert (columns(reader), "Eel Catching" in sections(reader)["Skills"]) == (["Ann", "Bob", "Cal"], False)
    reader.tap("Guide", "Bob")
    assert columns(reader) == ["Ann", "Cal", "Guide"]
    assert row(reader, "Eel Catching") == ["Poor", "Poor", "Best: Great"]
    reader.tap("Nobody")
    assert "Tick who to compare." in reader.view.text


def test_a_search_finds_any_skill_and_keeps_the_attributes(party):
    _, reader = party
    assert "Sword" not in sections(reader)["Skills"]
    reader.type("Find any skill", "SWO")
    assert sections(reader)["Found"][0] == "Sword"
    assert "Perception" in sections(reader)["Attributes"]
    reader.type("Find any skill", "e")
    title, names = next(iter(sections(reader).items()))
    assert (title.startswith("The first 20 of"), len(names)) == (True, 20)


@pytest.mark.parametrize("game", ["party", "band"])
@pytest.mark.parametrize("name", ["Sword", "<b>Eel's</b> & 魚", "x" * 500])
def test_a_pinned_skill_stays_on_top_after_a_reload_and_can_be_rolled(request, game, name):
    tab, reader = request.getfixturevalue(game)
    reader.type("Find any skill", name)
    shown = next(iter(sections(reader).values()))[0]
    assert name.startswith(shown)
    reader.tap(f"Pin {shown}")
    reader.type("Find any skill", "")
    reader = User(tab := tab.reloaded())
    assert next(iter(sections(reader).items())) == ("Pinned", [shown])
    reader.tap(f"Roll {shown}", "Roll openly")
    assert len(rolls(tab, "Bob")) == 1
    reader.tap("Done", f"Pin {shown}")
    assert tab.here.table.compared == ()


def test_the_chances_follow_the_difficulty(party):
    _, reader = party
    reader.tap("Roll Perception")
    reader.type("Difficulty", "Great")
    assert items(reader, "Chances") == [
        "Ann Great, 61.7% Great Perception",
        "Bob Good, 38.3% Good Perception",
        "Cal Fair, 18.5% Fair Perception",
    ]


def test_it_shows_who_passed_with_their_dice_even_after_a_reload(party):
    tab, reader = party
    tab.play(move="add_modifier", who=["ann"], name="Blessed", value=4)
    tab.play(move="add_modifier", who=["bob", "cal"], name="Blind", value=-5)
    reader.tap("Roll Perception")
    reader.type("Difficulty", "Good")
    reader.tap("Roll in private")
    for each in (reader, User(tab.reloaded())):
        assert each.view.find("h2").text == "1 of 3 passed Perception against Good"
        passed, *failed = items(each, "Results")
        assert "Ann: Success against Good" in passed
        assert int(passed.split("dice ")[1].split()[0].replace("−", "-")) == rolls(tab, "Ann")[0].roll
        assert sorted(line.split(": Failure")[0][-3:] for line in failed) == ["Bob", "Cal"]


def test_whoever_is_left_out_is_named_before_and_after(party):
    tab, reader = party
    reader.tap("Roll Power")
    assert items(reader, "Chances")[1] == "Bob Left out No Deryni blood"
    reader.tap("Roll openly")
    assert items(reader, "Left out") == ["Bob has no Power to roll.", "Cal has no Power to roll."]
    assert [len(rolls(tab, name)) for name in ("Ann", "Bob")] == [1, 0]


def test_nothing_is_offered_if_nobody_can_roll(party):
    _, reader = party
    reader.tap("Ann", "Roll Power")
    assert "Nobody who is ticked can roll this." in reader.view.text
    assert [each.name for each in reader.view.all("button")] == ["Close"]


@pytest.mark.parametrize("game", ["party", "band"])
@pytest.mark.parametrize(("button", "sent"), [("Roll openly", 1), ("Roll in private", 0)])
def test_only_an_open_roll_reaches_the_player_and_one_undo_takes_either_back(request, game, button, sent):
    tab, reader = request.getfixturevalue(game)
    reader.tap("Roll Stamina", button)
    assert ("Rolled openly" in reader.view.text) == bool(sent)
    reader.tap("Done")
    assert [(len(rolls(tab, name)), rolls_in_the_file(tab, name)) for name in ("Ann", "Bob")] == [
        (1, sent)
    ] * 2
    reader.tap("Undo")
    assert rolls(tab, "Ann") == rolls(tab, "Bob") == []


def test_vers_compares_target_numbers(band):
    _, reader = band
    assert columns(reader) == ["Ann Wounded −1", "Bob"]
    assert len(sections(reader)["Attributes"]) == 9
    assert row(reader, "Agility") == ["10 11 −1", "Best: 11"]
    assert row(reader, "Sword") == ["Best: 12 13 −1", "9 untrained"]


def test_vers_rolls_what_the_dialog_foretold(band):
    tab, reader = band
    reader.tap("Roll Sword")
    reader.type("GM's modifier", -2)
    reader.type("Attribute", "stamina")
    assert (
        items(reader, "Chances")[1] == "Bob 9 or less, 37.5% base 10, Stamina +3, untrained −2, modifier −2"
    )
    reader.tap("Roll openly")
    (made,) = rolls(tab, "Bob")
    (line,) = (each for each in items(reader, "Results") if "Bob" in each)
    assert line.startswith(f"{made.total} Bob: ")
    assert f"rolled {made.total} ({', '.join(map(str, made.faces))}) against 9" in line
    assert reader.view.find("h2").text.endswith("Stamina + Sword")


@pytest.mark.parametrize(("button", "sent"), [("Roll openly", 1), ("Roll in private", 0)])
def test_the_vers_table_rolls_openly_or_in_private_too(band, button, sent):
    tab, reader = band
    tab.go(address=address_of(tab.app.navigation.key, "table"))
    reader.tap("Roll…", button)
    assert len(items(reader, "Results")) == 2
    assert rolls_in_the_file(tab, "Bob") == sent


@pytest.mark.parametrize(("group", "trait"), [("party", "Perception"), ("band", "Agility")])
def test_who_passed_can_be_seen_again_until_the_roll_is_undone(request, group, trait):
    tab, reader = request.getfixturevalue(group)
    assert "Who passed" not in reader.view.text
    reader.tap(f"Roll {trait}", "Roll in private")
    shown = reader.view.text
    reader.tap("Done")
    tab.add_line(text="Something stirs.")
    reader = User(tab.reloaded())
    reader.tap("Who passed the last roll…")
    assert reader.view.text == shown
    reader.tap("Done", "Undo", "Undo")
    assert "Who passed" not in reader.view.text
