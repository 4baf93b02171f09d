"""The Rules tabs, which are made from docs/rules.md, and that page's agreement with the code."""

import re
from pathlib import Path

import pytest

from secondwind.core.rule_set import RuleSet
from secondwind.files import starter
from secondwind.files.foes import stock_foes
from secondwind.games import GAMES
from secondwind.site.rules_pages import page
from tests.support import Tab, deryni, plain, vers
from tests.ui.reading import opened

SOURCE = (Path(__file__).parents[3] / "docs/rules.md").read_text("utf-8")


def rules_tab(character):
    sections = opened(Tab(), character, "rules").all("section")
    return next(each for each in sections if each.attributes.get("id") == "reading")


@pytest.mark.parametrize(
    ("character", "own", "other"), [(deryni(), "Death Test", "Breather"), (vers(), "Breather", "Death Test")]
)
def test_a_game_has_its_own_brief_and_then_folded_sections(character, own, other):
    reading = rules_tab(character)
    folded = reading.all("details")
    assert len(reading.all("ul")[0].text.split()) < 150
    assert not any("open" in each.attributes for each in folded)
    assert "A log keeps" in folded[-1].text
    assert (own in reading.text, other in reading.text) == (True, False)
    assert not re.search(r"[`|*]|\((rulebook|ruling|starter)\)", reading.text)


def test_every_rule_in_the_manual_is_in_the_app():
    shown = rules_tab(deryni()).text + rules_tab(vers()).text + rules_tab(plain()).text
    rules = re.findall(
        r"([^|\n]+) \| (?:rulebook|ruling|starter)(?:; option `\w+`)? \|$", SOURCE, re.MULTILINE
    )
    assert len(rules) > 100
    assert [each for each in rules if each.strip() not in shown] == []
    assert "See the option “An hour of rest”" in shown
    assert "points-overspent" not in shown


@pytest.mark.parametrize(
    ("markdown", "complaint"),
    [("> Quoted", "cannot show: blockquote"), ("| rule | origin |\n|-|-|\n| A | hearsay |", "hearsay")],
)
def test_what_the_app_cannot_show_stops_the_build(markdown, complaint):
    with pytest.raises(ValueError, match=complaint):
        page(f"## VERS\n{markdown}\n## Every game", "vers")


def test_the_manuals_text_is_neither_html_nor_jinja():
    assert "1 &lt; 2 &#123;&#123; x }}" in page("## VERS\n1 < 2 {{ x }}\n## Every game", "vers")


@pytest.mark.parametrize("game", GAMES)
def test_the_manual_lists_every_option_with_its_choices_and_their_origins(game):
    for name, option, _ in RuleSet.explained_options(starter.rules(game)):
        (row,) = re.findall(rf"^\| \w+ \| `{name}` \|(.*)", SOURCE, re.MULTILINE)
        # A run of numbers is given by its ends.
        for choice in (*option.choices[:2], *option.choices[2:][-1:]):
            assert re.search(rf"\b{choice.value}\b[^(]*\({choice.origin}", row), (name, choice.value)


def test_the_manual_counts_our_own_lists_rightly():
    rules = starter.rules("deryni")
    ours = {
        name: sum(each.origin == "starter" for each in getattr(rules, name))
        for name in ("groups", "skills", "gifts", "faults", "scores")
    }
    for row in (
        "Skill groups .* all {groups},",
        "Skills .* the other {skills} ",
        "Gifts .* the other {gifts}\\.",
        "Faults .* the other {faults} ",
        "Fatigue scores .* all {scores} ",
        f"Stock foes .* all {len(stock_foes('deryni'))} ",
        f"The {len(stock_foes('vers'))} stock foes",
    ):
        assert re.search(row.format(**ours), SOURCE), row.format(**ours)
