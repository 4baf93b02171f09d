"""A seeded wanderer works every kind of control on every screen, with hostile text in every field."""

import json
from random import Random

import pytest

from secondwind.app.navigation import address_of
from secondwind.files import starter
from secondwind.ui.render import draw
from tests.support import Tab
from tests.ui.controls import Controls

pytestmark = pytest.mark.slow

HOSTILE = "<script>x</script>\"'><img src=x>&amp;{{7*7}}\u202e🎲"
TEXTS = (HOSTILE, "Sword", "", "Bandit 2", "Rowing (Outdoor): boats")
NUMBERS = ("0", "1", "2", "3", "7", "1.5", "", "-1", "100000", "1,5", "1:30", "x")


def entered(control, rng):
    if "options" in control:
        return rng.choice(control["options"])
    if control.get("type") in ("radio", "checkbox"):
        return control.get("value", rng.random() < 0.5)
    return rng.choice(NUMBERS if "data-number" in control else TEXTS)


def work(tab, screen, control, rng):
    if "href" in control:
        return tab.attempt("go", address=control["href"])
    if "data-do" in control:
        return tab.press(control["data-do"], screen.form(control))
    if "data-set" in control:
        change = json.loads(control["data-set"])
        return tab.attempt("set_field", **change, value=entered(control, rng), keep_dialog=True)
    for other in screen.fields:
        if other["name"] == control["name"] and other.get("type") == "radio":
            other.pop("checked", None)
    control |= {"value": entered(control, rng), "checked": None}
    return tab.attempt("type_in", form=screen.form(control), keep_dialog=True)


def a_table(tab, game, examples):
    keys = [tab.example(name) for name in examples]
    tab.create_campaign(game=game, name=HOSTILE)
    for key in keys:
        tab.seat(character=key)
    tab.add_npc(name=HOSTILE)
    tab.go(address=tab.app.navigation.address.removesuffix("/rules"))


def a_fudge_table(tab):
    tab.create_campaign(game="fudge", name=HOSTILE)
    key = tab.app.navigation.key
    tab.write(key, "rules.ladder.fair", HOSTILE[:30])
    tab.create(rules=key, name=HOSTILE, edit="suggest", concept=starter.content("fudge-concepts")[0])
    tab.add_npc(key=key, name=HOSTILE)
    tab.go(address=address_of(key))


STARTS = {
    "nothing": lambda tab: None,
    "deryni": lambda tab: tab.example("spy"),
    "vers": lambda tab: tab.example("mage"),
    "deryni table": lambda tab: a_table(tab, "deryni", ["adept", "page"]),
    "vers table": lambda tab: a_table(tab, "vers", ["mage", "fighter"]),
    "fudge table": a_fudge_table,
}


def wander(start, seed, steps):
    tab, rng, tried = Tab(), Random(seed), {}
    STARTS[start](tab)
    for _ in range(steps):
        drawing = draw(tab.app)
        assert not tab.device.errors, tab.device.errors
        page, dialog = Controls(drawing.page), Controls(drawing.dialog)
        screen, ids = dialog if drawing.dialog else page, page.ids + dialog.ids
        assert not {"script", "img"} & (page.tags | dialog.tags)
        assert len(ids) == len(set(ids)), sorted(ids)

        def kind(control):
            return (
                control.get("href", "")[-7:]
                or control.get("data-do", "")[:42]
                or control.get("name", "field")
            )

        control = min(screen.controls, key=lambda each: tried.get(kind(each), 0) + 2 * rng.random())
        tried[kind(control)] = tried.get(kind(control), 0) + 1
        before = tab.everything
        if work(tab, screen, control, rng).tone == "refused":
            assert tab.everything == before
    assert tab.beside().everything == tab.everything


@pytest.mark.parametrize("start", STARTS)
def test_no_control_fails_and_text_stays_text(start):
    wander(start, seed=1, steps=250)


def test_the_trackers_remembered_skills_follow_the_build():
    tab = Tab()
    tab.example()
    assert "<bdi>Agility</bdi> <b>Mediocre</b>" in draw(tab.app).page
    tab.edit(edit="set_attribute", attribute="agility", level="Great", label="")
    assert "<bdi>Agility</bdi> <b>Great</b>" in draw(tab.app).page
