"""Plays the toy game in the real app. A program of its own, as the list of games is read once."""

from secondwind.games import SOURCES, TITLES
from tests.games.toy import TOY

TITLES[TOY.id], SOURCES[TOY.id] = "Toy", "tests.games.toy:TOY"

# ruff: noqa: E402
from secondwind.ui.render import draw
from secondwind.warm_up import warm_up
from tests.support import Tab
from tests.ui import test_wandering
from tests.ui.controls import Controls
from tests.ui.reading import screen


def open_every_tab(tab, label="Character"):
    home = tab.app.navigation.address
    [tabs] = (each for each in screen(tab).all("nav") if each.attributes["aria-label"] == label)
    for link in tabs.all("a"):
        tab.go(address=link.attributes["href"])
        assert "This cannot be shown" not in draw(tab.app).page, link.text
    tab.go(address=home)
    return [link.text.split()[0] for link in tabs.all("a")]


def tap(tab, *buttons):
    for button in buttons:
        screen(tab).tap(button)
        assert tab.app.notice.tone != "refused", tab.app.notice.text
    return tab.app.notice.text


def roll(tab, trait):
    tap(tab, trait)
    form = Controls(draw(tab.app).dialog)
    return tab.press(form.controls[0]["data-do"], form.form()).text


def alone():
    tab = Tab()
    tab.show(dialog="new", args={"rules": "toy"})
    screen(tab).fill(name="Ada").enter()
    tab.go(address=tab.app.navigation.address.split("/build")[0])
    assert open_every_tab(tab) == ["Play", "Build", "Sheet", "Share", "Rules"]
    assert "Wits" in roll(tab, "Wits")
    began = tab.here.play.moment.clock
    tap(tab, "Pass time", "1 hour")
    assert tab.here.play.moment.clock == began + 60
    tap(tab, "Start a fight", "Next", "End round 1")
    assert tab.here.round == 2
    tap(tab, "Undo")
    assert tab.here.round == 1
    tap(tab, "End the fight")
    assert "The fight ends" in screen(tab).text
    return tab


def at_a_table(player):
    tab = Tab()
    tab.receive(player.file_of(player.here))
    assert tab.named("Ada").play == player.here.play
    tab.create_campaign(game="toy", name="Toys")
    tab.seat(character=player.app.navigation.key)
    tap(tab, "New NPC", "Everyone", "Pass time", "2 hours", "Start a fight")
    assert tap(tab, "Next") == "Round 1: NPC is next"
    assert tap(tab, "Next", "End round 1") == "Round 2: Ada is next"
    table = tab.app.navigation.address
    assert open_every_tab(tab, "Campaign") == ["Table", "Who", "Chronicle", "Set"]
    tab.go(address=table.replace("/table", "/rules"))
    assert open_every_tab(tab, "Setting up") == ["Players", "Approvals", "Rules"]
    tab.go(address=table)
    tap(tab, "More for Ada")
    assert "Nerve" in roll(tab, "Nerve")
    copy = Tab()
    copy.receive(tab.backup())
    assert copy.everything == tab.everything


def start_wandering(tab):
    tab.create(rules="toy")
    character = tab.app.navigation.key
    test_wandering.a_table(tab, "toy", [])
    tab.seat(character=character)
    tab.device.wide = True


if __name__ == "__main__":
    warm_up()
    at_a_table(alone())
    test_wandering.STARTS["toy"] = start_wandering
    test_wandering.wander("toy", seed=1, steps=250)
