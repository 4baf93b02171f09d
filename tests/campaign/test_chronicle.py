"""A chronicle's entries: how they are made, gathered, kept from the players, and folded."""

from dataclasses import replace

import pytest

from secondwind.campaign.chronicle.entry import CharacterEvents, ChronicleEntry, entry_for_move
from secondwind.campaign.chronicle.fold_chapter import without_detail
from secondwind.campaign.chronicle.grouping import group_entries
from secondwind.campaign.chronicle.narration import Chapter, Narrator
from secondwind.campaign.chronicle.players_version import for_players
from secondwind.core.move import Move
from secondwind.fudge import fudge_points, rolls
from secondwind.fudge.attacks.blow import Blow
from secondwind.fudge.attacks.striking import Struck
from secondwind.fudge.check import Check
from secondwind.fudge.fatigue import resting, spending
from secondwind.fudge.growth.events import Awarded
from secondwind.fudge.ladder import Level
from secondwind.games.deryni import DERYNI
from secondwind.games.deryni.ageing.state import BirthdayKept
from secondwind.games.deryni.wounds.mending import Wounded
from secondwind.games.vers import VERS
from secondwind.games.vers.actions import Acted
from secondwind.mechanics import clock, turns
from tests.games.deryni.fighters import BANDIT, KNIGHT, PRIEST, fighter
from tests.playing import do, table_after

SWORD = Check("Sword", Level.FAIR)
MAGIC = spending.Charged("Handfire", spending.Split(power=1), "magic")
WAITED, RESTED = clock.Waited(5), resting.Rested("rest", 60)
NPCS = ("bandit", "wolf")


def share(id, *events, **more):
    return CharacterEvents(id, id.title(), events, npc=id.startswith(NPCS), **more)


def entry(*shares, **more):
    return ChronicleEntry(shares=shares, **more)


def blow(by, target, wound="", **more):
    struck = Struck(by.title(), target.title(), by, target, Blow(SWORD), wound)
    return entry(share(by, struck), share(target, struck, *[Wounded(wound, by)] * bool(wound)), **more)


def story(*entries):
    return [replace(each, id=f"{place:02}a0") for place, each in enumerate(entries)]


def gathered(*entries, game=DERYNI):
    """Each passage as the places of its entries, after a "!" if it is a fight."""
    found = group_entries(game, story(*entries))
    return ["!" * each.fight + "".join(one.id[1] for one in each.entries) for each in found]


def told(*entries, to_players=False, game=DERYNI):
    (found,) = Narrator(game, to_players=to_players).narrate(story(*entries))
    return found


def made(table, name, who, **arguments):
    return entry_for_move(DERYNI.make(Move(name, tuple(who.split()), arguments), table))


LINE, GAIN = ChronicleEntry(text="The bridge burns."), entry(share("ann", Awarded(1)))
ANN, BOTH = entry(share("ann", WAITED)), entry(share("ann", WAITED), share("bob", WAITED))
ROUND_1, ROUND_2 = (blow("ann", "bandit", round=number) for number in (1, 2))


def test_three_players_characters_are_a_party_whatever_the_npcs_do():
    table = table_after([KNIGHT, PRIEST, fighter("page"), BANDIT])
    assert made(table, "spend", "knight priest page", cost=1).party
    assert not made(table, "spend", "knight priest bandit", cost=1).party


def test_what_befalls_one_while_another_acts_is_an_aside():
    struck = made(table_after([KNIGHT, BANDIT]), "strike", "knight", target="bandit", roll=0, their_roll=0)
    assert [each.aside for each in struck.shares] == [False, True]


def test_the_move_that_ends_a_fight_is_of_its_last_round_though_some_stood_by():
    table = table_after([KNIGHT, PRIEST], do.start_combat(who="knight"), do.end_round(1))
    ended = made(table, "end_combat", "knight")
    assert (ended.round, ended.ends_fight) == (2, True)
    assert not made(table_after([KNIGHT]), "spend", "knight", cost=1).ends_fight


def test_a_year_that_brings_a_birthday_is_kept_as_growth():
    assert made(table_after([PRIEST]), "pass_year", "priest").is_growth


def test_an_event_keeps_its_own_time_only_if_that_is_not_the_entrys():
    marched = made(table_after([KNIGHT]), "timed", "knight", cost=1, every=60, minutes=60)
    begun, charged = marched.shares[0].events
    assert (begun.at, charged.at.clock) == (None, marched.at.clock + 60)


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        pytest.param([ROUND_1, LINE, ROUND_2], ["!02", "1"], id="a line in a fight"),
        pytest.param([ROUND_1, replace(GAIN, round=1), ROUND_2], ["!02", "1"], id="a gain in a fight"),
        pytest.param([ROUND_1, ANN, ROUND_1], ["!0", "1", "!2"], id="peace between"),
        pytest.param(
            [replace(ROUND_1, ends_fight=True), ROUND_1], ["!0", "!1"], id="one fight after another"
        ),
        pytest.param(
            [ROUND_1, ChronicleEntry(ends_chapter=True), ROUND_2], ["!0", "1", "!2"], id="a chapter's end"
        ),
        pytest.param([replace(ANN, round=1), ANN], ["!0", "1"], id="after a fight"),
        pytest.param([BOTH, ANN, ANN, ANN], ["0", "123"], id="one character at one moment"),
        pytest.param([ANN, BOTH], ["0", "1"], id="joined by another"),
        pytest.param([ANN, GAIN, ANN], ["0", "1", "2"], id="a gain stands alone"),
    ],
)
def test_entries_are_gathered_into_passages(entries, expected):
    assert gathered(*entries) == expected


def test_vers_actions_are_a_fight_once_a_turn_or_the_fight_has_ended():
    jab = entry(share("ann", Acted("Jab", "fatigue", 1, 0)), round=1)
    assert gathered(jab, jab, game=VERS) == ["01"]
    assert gathered(jab, replace(jab, round=2), game=VERS) == ["!01"]
    assert gathered(jab, replace(jab, ends_fight=True), game=VERS) == ["!01"]
    assert told(jab, game=VERS).day == ""


def shown(entries):
    return list(filter(None, map(for_players, group_entries(DERYNI, entries))))


def test_the_players_are_told_the_gms_line_unless_it_is_private():
    assert [len(shown(story(each))) for each in (LINE, replace(LINE, private=True))] == [1, 0]


def test_a_blow_between_two_players_characters_is_no_secret():
    assert len(shown(story(blow("ann", "bob", round=1)))) == 1


FIGHT = story(
    entry(share("ann", MAGIC, turns.CombatBegun()), share("wolf", turns.CombatBegun()), round=1, party=True),
    blow("ann", "bandit", "Hurt", round=1),
    entry(share("bandit", resting.PassedOut(), fate="dying"), round=3, ends_fight=True),
)


@pytest.fixture
def outcome():
    """That fight, folded."""
    (only,) = without_detail(DERYNI, FIGHT)
    return only


def test_a_folded_fight_keeps_its_length_its_wounds_and_how_each_one_ended(outcome):
    assert (outcome.round, outcome.party, outcome.ends_fight) == (3, True, True)
    assert [(each.id, each.events, each.fate) for each in outcome.shares] == [
        ("ann", (turns.CombatBegun(),), ""),
        ("wolf", (turns.CombatBegun(),), ""),
        ("bandit", (Wounded("Hurt", "ann"),), "dying"),
    ]
    assert group_entries(DERYNI, [outcome])[0].rounds == 3


def test_a_folded_fight_shows_the_players_only_the_npcs_whom_they_met(outcome):
    (passage,) = shown([outcome])
    assert [each.id for each in passage.shares] == ["ann", "bandit"]


def test_folding_keeps_lines_gains_and_folded_fights_whole_and_drops_all_else(outcome):
    line, gain, _, end = entries = story(LINE, GAIN, BOTH, ChronicleEntry(ends_chapter=True))
    assert list(without_detail(DERYNI, entries)) == [line, gain, replace(end, folded=True)]
    assert list(without_detail(DERYNI, [outcome])) == [outcome]


def test_a_fight_that_a_backup_brings_back_is_told_once_and_stays_private(outcome):
    (passage,) = group_entries(DERYNI, [FIGHT[0], replace(outcome, private=True), *FIGHT[1:]])
    assert (passage.entries, passage.private) == (tuple(FIGHT), True)


def test_a_folded_fight_stands_in_for_no_other_entry(outcome):
    neighbour = replace(ANN, id="00b0")
    assert [each.entries for each in group_entries(DERYNI, [outcome, neighbour])] == [
        (outcome,),
        (neighbour,),
    ]


def test_a_chapter_is_folded_until_its_moves_or_a_fights_rounds_are_back(outcome):
    folded_end = ChronicleEntry(folded=True)

    def is_folded(*entries, end=folded_end):
        return Chapter(1, end, Narrator(DERYNI, to_players=False).narrate(entries)).folded

    assert is_folded(outcome, LINE)
    assert not is_folded(outcome, ANN)
    assert not is_folded(*FIGHT)
    assert not is_folded(LINE, end=ChronicleEntry())
    assert not is_folded(LINE, end=None)


def test_a_search_finds_what_has_every_word():
    assert [told(LINE).mentions(words) for words in (["bridge", "burns"], ["bridge", "ford"])] == [
        True,
        False,
    ]


@pytest.mark.parametrize(("sentences", "lines"), [(2, []), (3, []), (4, [4])])
def test_more_than_three_sentences_open_to_all_of_them(sentences, lines):
    found = told(*[ANN] * sentences)
    assert [len(each.lines) for each in found.details] == lines
    assert ("1" in found.outcome) is bool(lines)


def test_a_groups_detail_is_left_out_for_the_players_if_all_did_the_same():
    unlike = entry(share("ann", WAITED), share("bob", RESTED))
    assert [len(told(each, to_players=True).details) for each in (BOTH, unlike)] == [0, 1]
    assert len(told(BOTH).details) == 1


def test_a_blow_is_one_line_and_the_players_do_not_get_its_sum():
    struck = blow("ann", "bandit", "Hurt", round=1)
    (to_the_gm, _), (to_players, _) = (
        told(struck, to_players=each).details[0].lines for each in (False, True)
    )
    assert "Sword" in to_the_gm
    assert to_players == struck.shares[0].events[0].headline()


def test_a_group_is_named_for_those_who_acted():
    found = told(entry(share("ann", WAITED, aside=True), share("bob", RESTED)))
    assert ("Bob" in found.headline, "Ann" in found.headline + found.outcome) == (True, False)


def test_npcs_of_one_kind_are_counted_and_a_lone_one_keeps_its_number():
    found = told(entry(*(share(id, WAITED) for id in ("ann", "bandit", "bandit 2", "wolf 2"))))
    assert found.headline.endswith(": Ann, Bandit ×2 and Wolf 2")


@pytest.mark.parametrize(("ids", "ending"), [("abcdefgh", "G and H"), ("abcdefghi", "G and 2 more")])
def test_eight_are_named_at_most(ids, ending):
    assert told(entry(*(share(id, WAITED) for id in ids))).headline.endswith(ending)


def test_a_groups_roll_says_who_passed_and_who_failed_if_all_rolled_the_same():
    made, missed = (rolls.Checked(SWORD, roll, Level.FAIR) for roll in (0, -1))
    paid = fudge_points.FudgePointsSpent(1, "roll", 0)
    found = told(entry(share("ann", missed), share("bob", made, paid)))
    assert found.outcome == "Passed: Bob. Failed: Ann"
    unlike = told(entry(share("ann", made), share("bob", replace(made, difficulty=Level.POOR))))
    assert "Poor" in unlike.outcome


def test_a_birthday_in_a_groups_year_is_told_once():
    year = told(
        entry(share("ann", clock.DaysPassed(365), BirthdayKept(40)), share("bob", clock.DaysPassed(365)))
    )
    assert year.outcome.count("40") == 1
    assert told(entry(share("ann", Awarded(1)), share("bob", Awarded(1)))).outcome == ""
