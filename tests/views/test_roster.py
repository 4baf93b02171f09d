from dataclasses import replace

from secondwind.views.render import draw
from tests.support import Tab, deryni


def with_characters(*names):
    tab = Tab()
    tab.app.save("", [replace(deryni(id=f"c{number}"), name=name) for number, name in enumerate(names)])
    return tab


def listed(tab, search=""):
    tab.type_in(form={"search": search})
    return [each.name for each in tab.view_of("#/").shown]


def test_names_sort_and_are_found_without_their_accents():
    tab = with_characters("Zed", "Éloise", "bandit 10", "Bandit 2", "Edda")
    assert listed(tab) == ["Bandit 2", "bandit 10", "Edda", "Éloise", "Zed"]
    assert listed(tab, "eloise") == listed(tab, " ÉLO") == ["Éloise"]


def test_a_search_stays_in_reach_after_its_match_is_deleted():
    tab = with_characters("Zed", *(f"Monk {number}" for number in range(8)))
    assert listed(tab, "zed") == ["Zed"]
    tab.delete(key="character:c0")
    assert "Find by name" in draw(tab.reloaded().app).page
    assert len(listed(tab)) == 8


def test_the_approvals_badge_counts_an_approved_sheet_that_has_changed():
    tab = Tab()
    key = tab.example()
    tab.create_campaign(game="deryni")
    tab.seat(character=key)
    tab.give_verdict(character=key, papers=["background", "sheet"], status="approved")
    tab.play(move="spend", cost=1)
    assert 'class="count"' not in draw(tab.app).page
    tab.edit(key=key, edit="set_attribute", attribute="agility", level="Superb", label="")
    assert 'class="count">1<' in draw(tab.app).page
