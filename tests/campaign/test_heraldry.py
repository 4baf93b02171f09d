import zlib
from itertools import combinations

import pytest

from secondwind.campaign.heraldry.blazon import blazon_of, parse_blazon
from secondwind.campaign.heraldry.coat import Coat
from secondwind.campaign.heraldry.default_coat import default_coat

METALS = {"or", "argent"}


@pytest.fixture(scope="module")
def reachable():
    """Every coat that any run of choices leads to."""
    found, waiting = set(), {default_coat("")}
    while waiting:
        found |= waiting
        waiting = {
            coat for each in waiting for row in each.variations().values() for coat in row.values()
        } - found
    return found


@pytest.mark.slow
def test_every_reachable_coat_keeps_the_rule_of_tincture_and_is_read_back(reachable):
    # Of 20 contrasting pairs and 70 triples: plain fields, ordinaries charged and bare, and divisions.
    assert len(reachable) == 2 * 20 * 20 + 8 * (20 * 70 + 20) + 5 * 21 * 20
    for coat in reachable:
        assert (coat.field in METALS) != (coat.second in METALS) == (coat.charge_tincture in METALS)
        assert parse_blazon(blazon_of(coat)) == coat == parse_blazon(blazon_of(coat, in_full=True))


@pytest.mark.parametrize(
    ("blazon", "coat"),
    [
        ("Gules, a lion rampant or", ("gules", "one", "or", "lion rampant")),
        ("Or, an eagle displayed sable", ("or", "one", "sable", "eagle displayed")),
        ("Azure, three fleurs-de-lis or", ("azure", "three", "or", "fleur-de-lis")),
        ("Argent, a cross gules", ("argent", "cross", "gules")),
        ("Azure, a chevron or between three mullets argent", ("azure", "chevron", "or", "mullet", "argent")),
        ("Vert, a cross between four crosses paty or", ("vert", "cross", "or", "cross paty")),
        ("Sable, a key or within a bordure argent", ("sable", "bordure", "argent", "key", "or")),
        ("Or, a stag's head and a chief vert", ("or", "chief", "vert", "stag's head")),
        ("Per pale purpure and or, two swords counterchanged", ("purpure", "per pale", "or", "sword")),
        ("Quarterly or and gules", ("or", "quarterly", "gules")),
    ],
)
def test_blazons(blazon, coat):
    assert blazon_of(Coat(*coat)) == blazon
    assert parse_blazon(blazon) == parse_blazon(f"  {blazon.upper().replace(',', ' ')}.") == Coat(*coat)


@pytest.mark.parametrize(
    "blazon",
    [
        "",
        "Azure",
        "Or, a tower argent",
        "Gules, a wyvern or",
        "Gules, two towers or",
        "Gules, a tower or, burning",
    ],
)
def test_a_blazon_is_understood_whole_or_not_at_all(blazon):
    assert parse_blazon(blazon) is None


def test_a_field_that_turns_from_colour_to_metal_hands_its_colour_on():
    coat = parse_blazon("Azure, a chevron or between three mullets argent")
    assert blazon_of(coat.with_field("or")) == "Or, a chevron between three mullets azure"
    assert blazon_of(coat.with_field("vert")) == "Vert, a chevron or between three mullets argent"


def test_a_suggestion_is_for_good():
    assert [blazon_of(default_coat(id)) for id in ("", "bob", "example-knight", "0123456789abcdef")] == [
        "Azure, an eagle displayed and a chief argent",
        "Per bend vert and argent, two keys counterchanged",
        "Sable, a fess argent between three eagles displayed or",
        "Vert, a crown or",
    ]
    # Between them, so many ids use every entry of the tables.
    everything = "\n".join(blazon_of(default_coat(str(id))) for id in range(1000))
    assert zlib.crc32(everything.encode()) == 715294165


def test_hardly_a_party_of_ten_has_two_coats_that_differ_only_in_a_detail():
    def at_a_glance(coat):
        return coat.field, coat.design, coat.charge or coat.second

    parties = ([at_a_glance(default_coat(f"{party}-{each}")) for each in range(10)] for party in range(300))
    assert sum(any(one == other for one, other in combinations(each, 2)) for each in parties) < 30
