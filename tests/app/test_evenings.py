"""A campaign's start and two evenings that were worked out on paper, on a laptop and four phones.

However the news travels, every device must show the paper's numbers after each event.
"""

import json
from dataclasses import replace

import pytest

from secondwind.core.entry_refs import refs_of
from secondwind.core.text.formatting import game_time
from secondwind.files.records import key_of
from tests.app.carriers import Codes, Files, Live
from tests.chronicled import ADEPT, PAGE, markdown
from tests.games.deryni.fighters import KNIGHT, PRIEST, due, wounds

PARTY = ("Knight", "Adept", "Priest", "Page")
BANDITS = ("Bandit", "Bandit 2", "Bandit 3")
SECRET = "The guide will betray them."


@pytest.fixture(params=[Files, Codes, Live])
def table(request):
    return request.param()


def everywhere(table, read, *expected):
    """After an exchange, `read` gives each of the party's values on the laptop and on their own phones."""
    table.exchange()
    assert tuple(read(table.at_the_table(name)) for name in PARTY) == expected
    assert tuple(read(table.on_the_phone(name)) for name in PARTY) == expected


def row(table, read, time, *cells):
    everywhere(
        table, lambda each: (game_time(each.play.moment.clock), read(each)), *((time, each) for each in cells)
    )


def test_the_campaign_start_and_the_first_evening(table):
    make_the_campaign(table)
    build_the_party(table)
    approve(table)
    table.gm.add_npc(key=table.key, name="Guide", stamina="Good")
    table.gm.add_npc(key=table.key, line="Bandit x3")
    march_and_rest(table)
    be_ambushed(table)
    work_a_ritual_and_sleep(table)
    cross_the_ford(table)
    for phone in table.phones.values():
        assert SECRET not in json.dumps(phone.shared.texts)


def make_the_campaign(table):
    gm, key = table.gm, table.key
    gm.write(key, "rules.options.defaults", "lenient")
    for list_id, text in (("groups", "Seafaring: Sailing, Knots, Piloting"), ("scores", "Wading: 3")):
        gm.amend(key=key, amendment="paste", label="Pasted a list", list_id=list_id, text=text)
    gm.write(key, "table.notes", SECRET)


def build(table, name, age, blood, **attributes):
    phone = table.phone_for(name)
    phone.create(rules=table.key, name=name)
    key = phone.app.navigation.key
    phone.write(key, "build.age", str(age))
    phone.write(key, "build.blood", blood)
    for attribute, level in attributes.items():
        phone.edit(key=key, edit="set_attribute", label=attribute, attribute=attribute, level=level)
    return phone, key


def build_the_party(table):
    phone, key = build(table, "Knight", 30, "human", stamina="Good", perception="Mediocre")
    phone.edit(key=key, edit="buy", label="Bought", method="focused", points=2, group="combat")
    (purchase,) = refs_of(table.on_the_phone("Knight").build.purchases)
    phone.edit(key=key, edit="pick_skill", label="Sword", purchase=purchase, level="Great", skill="Sword")
    (bent,) = table.on_the_phone("Knight").bent_rules()
    phone.set_field(key=key, path=["build", "reasons", bent.key], label="Reason", value="A tourney champion.")
    build(table, "Adept", 24, "full", stamina="Mediocre", power="Good")
    build(table, "Priest", 52, "half")
    build(table, "Page", 13, "human", stamina="Poor")
    for name, phone in table.phones.items():
        for paper in ("background", "sheet"):
            phone.submit(key=key_of(table.on_the_phone(name)), paper=paper)
    table.bring(*PARTY)
    everywhere(
        table,
        lambda each: (each.traits.points.given, each.stamina_boxes, each.power_pool),
        *((6, 5, 0), (5, 3, 10), (8, 4, 6), (3, 2, 0)),
    )
    everywhere(
        table,
        lambda each: (
            each.rules.options.defaults,
            "Seafaring" in [one.name for one in each.rules.groups],
        ),
        *[("lenient", True)] * 4,
    )


def approve(table):
    gm, knight, page = table.gm, table.at_the_table("Knight"), key_of(table.at_the_table("Page"))
    assert [knight.reason_for(each) for each in knight.bent_rules()] == ["A tourney champion."]
    gm.give_verdict(character=key_of(knight), papers=["background", "sheet"], status="approved")
    gm.give_verdict(character=page, papers=["sheet"], status="changes-requested", words="Be quicker.")
    everywhere(
        table,
        lambda each: (each.review.sheet.status, each.review.sheet.words),
        *(("approved", ""), ("submitted", ""), ("submitted", ""), ("changes-requested", "Be quicker.")),
    )

    table.phones["Page"].edit(key=page, edit="set_attribute", label="Up", attribute="agility", level="Good")
    table.phones["Page"].submit(key=page, paper="sheet")
    everywhere(table, lambda each: each.review.sheet.status, "approved", *["submitted"] * 3)
    revised = table.at_the_table("Page")
    changes = revised.review.sheet.changes_since(revised.facts_for_review("sheet"))
    assert [(each.before, each.after) for each in changes] == [("Fair", "Good")]
    assert sorted(each.title for each in gm.app.library.seated(gm.app.campaign(table.key))) == sorted(PARTY)


def fatigue(character):
    """As the paper has it, with a star for each long-term note so far and "!" for one that warns."""
    play = character.play
    words = [str(play.stamina_marked), character.status]
    words += [f"Power {play.power_marked}"] * bool(play.power_marked)
    words += ["*!" if note.warning else "*" for note in play.long_term]
    return " ".join(words).replace("\N{MINUS SIGN}", "-")


def owed(character):
    return character.play.combat.physical, character.play.combat.magic


def march_and_rest(table):
    table.gm_plays("timed", cost=1, every=180, minutes=7 * 60, cause="March")
    table.exchange()
    table.player_plays("Page", "stay_awake", roll=1)
    row(table, fatigue, "Day 1, 15:00", "2 Fit", "2 Weary -3 *", "2 Tired -1", "1 Passed out *")
    for page in (table.at_the_table("Page"), table.on_the_phone("Page")):
        assert game_time(page.play.long_term[0].at) == "Day 1, 14:00"

    table.gm_plays("rest", minutes=90)
    row(table, fatigue, "Day 1, 16:30", "1 Fit", "1 Tired -1 *", "1 Fit", "0 Fit *")


def be_ambushed(table):
    table.gm_plays("start_combat", *PARTY, *BANDITS)
    table.exchange()
    table.player_plays("Adept", "spend", cost=3, kind="magic")
    row(
        table,
        lambda each: (each.penalty, owed(each)),
        "Day 1, 16:30",
        *((0, (0, 0)), (-1, (0, 3)), (0, (0, 0)), (0, (0, 0))),
    )

    costs = {table.at_the_table("Knight").id: 2}
    table.gm_plays("end_combat", *PARTY, *BANDITS, cost=1, minutes=30, costs=costs)
    row(table, fatigue, "Day 1, 17:00", "3 Tired -1 *", "2 Weary -3 Power 3 *", "2 Tired -1", "1 Weary -3 *")

    table.gm_plays("rest", minutes=120)
    row(table, fatigue, "Day 1, 19:00", "1 Fit *", "0 Fit Power 3 *", "0 Fit", "0 Fit *")


def work_a_ritual_and_sleep(table):
    table.gm_plays("timed", "Adept", "Priest", cost=8, every=60, minutes=60, kind="magic", cause="Ritual")
    row(table, fatigue, "Day 1, 20:00", "1 Fit *", "1 Tired -1 Power 10 *", "2 Tired -1 Power 6 *", "0 Fit *")

    table.gm_plays("wait", minutes=120)
    table.gm_plays("sleep")
    row(table, fatigue, "Day 2, 06:00", *["0 Fit *"] * 4)


def cross_the_ford(table):
    table.gm_plays("pass_days", days=2)
    table.exchange()
    table.player_plays("Knight", "spend", cost=3, cause="Wading")
    table.gm_plays("spend", "Priest", cost=2, cause="Wading")
    table.player_plays("Adept", "spend", cost=6, kind="magic")
    at_the_ford = "Day 4, 06:00", "3 Tired -1 * *!", "0 Fit Power 6 * *!", "2 Tired -1 *", "0 Fit *"
    row(table, fatigue, *at_the_ford)

    table.reopen_after(days=21)
    row(table, fatigue, *at_the_ford)


def test_the_second_evening(table):
    gather(table)
    fight(table)
    mend(table)
    grow(table)


def hurts(character):
    return ", ".join([character.status, *wounds(character), *due(character)]).replace("\N{MINUS SIGN}", "-")


def gather(table):
    gm = table.gm
    gm.play(key=table.key, move="set_clock", day=1, hour=21)
    rules = gm.app.campaign(table.key).rules
    for character in (KNIGHT, ADEPT, PAGE):
        table.phone_for(character.title).save("", [replace(character, rules=rules)])
    table.bring("Knight", "Adept", "Page")
    gm.save("", [replace(PRIEST, rules=rules)])
    gm.seat(key=table.key, character=key_of(PRIEST))
    table.hand_over("Priest")
    gm.add_npc(key=table.key, line="Bandit x3, Sword Fair, leather")
    row(table, hurts, "Day 1, 21:00", *["Fit"] * 4)


def fight(table):
    table.gm_plays("start_combat", *PARTY, *BANDITS)
    table.gm_plays("strike", "Knight", target=table.at_the_table("Bandit 2").id, roll=1, their_roll=1)
    assert wounds(table.at_the_table("Bandit 2")) == ["critical"]
    table.gm_plays("roll_test", "Bandit 2", test="death", roll=0)
    assert table.at_the_table("Bandit 2").dying
    row(table, hurts, "Day 1, 21:00", *["Fit"] * 4)

    table.gm_plays("strike", "Bandit 3", target="knight", roll=2, their_roll=-1)
    row(table, hurts, "Day 1, 21:00", "Fit, scratch", "Fit", "Fit", "Fit")

    table.gm_plays("strike", "Bandit", target="priest", defence="-", roll=-1)
    row(table, hurts, "Day 1, 21:00", "Fit, scratch", "Fit", "Hurt -1, hurt, death", "Fit")
    with table.locked("Adept", minutes=10):
        table.player_plays("Priest", "buy_test", test="death")
        table.exchange()
        table.gm_plays("end_round", number=1)
        table.exchange()
    table.player_plays("Adept", "spend", cost=3, kind="magic")
    everywhere(table, owed, (0, 0), (0, 3), (0, 0), (0, 0))
    everywhere(table, lambda each: each.play.fudge_points, 5, 0, 4, 0)
    table.gm_plays("roll_test", "Priest", test="consciousness", roll=2)
    row(table, hurts, "Day 1, 21:00", "Fit, scratch", "Fit", "Hurt -1, hurt", "Fit")

    table.gm_plays("end_combat", *PARTY, *BANDITS, cost=1)
    everywhere(
        table, lambda each: (each.play.stamina_marked, each.play.power_marked), (1, 0), (1, 3), (1, 0), (1, 0)
    )


def mend(table):
    (wound,) = refs_of(table.at_the_table("Priest").play.wounds)
    table.gm_plays(
        "roll_treatment",
        "Priest",
        wound=wound,
        method="first-aid",
        healer="priest",
        difficulty="Fair",
        roll=0,
    )
    table.gm_plays("sleep_until", hour="6:00")
    row(table, hurts, "Day 2, 06:00", "Fit, scratch", "Fit", "Fit, scratch", "Fit")

    table.gm_plays("pass_days", days=1)
    row(table, hurts, "Day 3, 06:00", *["Fit"] * 4)


def points(character):
    return character.growth.points, character.play.fudge_points


def grow(table):
    table.gm.end_session(key=table.key, experience=3, fudge_points=1)
    everywhere(table, points, (3, 6), (3, 1), (3, 5), (3, 1))

    table.player_plays("Page", "raise_trait", trait="skill:riding")
    everywhere(table, points, (3, 6), (3, 1), (3, 5), (1, 1))

    table.reopen_after(days=7)
    row(table, points, "Day 3, 06:00", (3, 6), (3, 1), (3, 5), (1, 1))
    for name in PARTY:
        ours, theirs = table.at_the_table(name), table.on_the_phone(name)
        assert ours.sheet_facts() == theirs.sheet_facts()
        assert ours.play_facts() == theirs.play_facts()
        assert ours.growth_reminders() == []
    story = markdown(table.gm)
    assert story.count("Riding") == 1


@pytest.fixture
def by_files():
    """The Adept at a table with a bandit."""
    table = Files()
    table.phone_for("Adept").save("", [replace(ADEPT, rules=table.gm.app.campaign(table.key).rules)])
    table.gm.add_npc(key=table.key, name="Bandit")
    table.bring("Adept")
    table.exchange()
    return table


@pytest.mark.parametrize(
    ("move", "arguments", "expected"),
    [
        ("start_combat", {}, (1, 3, 0)),
        ("strike", {"target": "adept", "verdict": "miss"}, (1, 0, 3)),
        ("end_round", {"number": 1}, (2, 0, 3)),
        ("end_combat", {}, (0, 3, 0)),
    ],
)
def test_a_cast_that_comes_by_file_counts_though_the_fight_has_gone_on(by_files, move, arguments, expected):
    """`expected` is the round, the Power marked and the magic owed."""
    if move != "start_combat":
        by_files.gm_plays("start_combat", "Bandit", "Adept")
        by_files.exchange()
    by_files.gm_plays(move, "Bandit", *["Adept"] * (move != "strike"), **arguments)
    by_files.player_plays("Adept", "spend", cost=3, kind="magic")
    by_files.exchange()
    for adept in (by_files.at_the_table("Adept"), by_files.on_the_phone("Adept")):
        assert (adept.round, adept.play.power_marked, adept.round and adept.play.combat.magic) == expected


def test_a_phone_that_has_slept_alone_gets_the_tables_clock_back_by_file(by_files):
    by_files.player_plays("Adept", "sleep")
    by_files.exchange()
    assert game_time(by_files.on_the_phone("Adept").play.moment.clock) == "Day 1, 08:00"
