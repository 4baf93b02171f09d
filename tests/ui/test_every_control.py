"""Every kind of button does something somewhere, and every field is read by something."""

import json
from copy import deepcopy
from functools import cache
from pathlib import Path

import pytest

from secondwind import ui
from secondwind.app.actions import action
from secondwind.core.refusal import Refusal
from secondwind.files.arguments import user_parameters
from secondwind.games import GAMES
from secondwind.ui.render import draw
from tests.browser.scenes import SCENES, mid_campaign
from tests.support import FrailStorage, Tab
from tests.sync.together import Bridge, Mill
from tests.ui.controls import Controls


@cache
def _mid_campaign():
    return mid_campaign()


def situations():
    """A tab on each screen, and then in the states that bring out the other buttons."""
    first, addresses = _mid_campaign()

    def at(address, *moves, stored=()):
        storage = FrailStorage()
        storage.texts = first.shared.texts | dict(stored)
        tab = Tab(storage)
        tab.go(address=address.format(**addresses))
        for move, arguments in moves:
            tab.play(move=move, **arguments)
        return tab

    yield from map(at, dict.fromkeys(scene.address for scene in SCENES.values()))
    yield at("{adept}/play", ("start_combat", {}), ("spend", {"cost": 1}), ("change_fudge_points", {"by": 1}))
    (alone := Tab()).example("knight")
    alone.play(move="start_combat")
    yield alone
    yield at("{knight}/play", ("add_modifier", {"name": "Wound", "value": -1}))
    yield at("{page}/play", ("pass_out", {}))
    failed = ("settle_test", {"test": "death", "passed": False})
    yield at("{Priest}/play", failed, ("change_fudge_points", {"by": 6}), ("buy_item_point", {}))
    yield at("{Priest}/play", ("settle_test", {"test": "consciousness", "passed": False}))
    yield at("{Priest}/play", ("roll_check", {"trait": "skill:sword", "difficulty": "Good", "roll": 0}))
    for name, *moves in [("Priest", failed), ("Page",)]:
        (tending := at(f"{{{name}}}/play", *moves)).show(dialog="wounds", args={"who": None})
        yield tending
    for table, name in (("{hosted}/table", "Poacher"), ("{waiting}/table", "A hooded rider")):
        (npc := at(table)).show(dialog="member", args={"who": [npc.named(name).id]})
        yield npc
    for dialog, args in (
        ("roll-together", {"trait": "skill:sword", "name": "Sword"}),
        ("ritual", {"who": ["bryn"]}),
    ):
        (shared := at("{waiting}/table")).show(dialog=dialog, args=args)
        yield shared
    yield at("{vers}/best")
    yield at("{Corin}/play", ("roll_attack", {"total": 4}), ("change_roll", {"way": "guard"}))
    yield at("{Corin}/play", ("roll_attack", {"total": 4}), ("change_roll", {"way": "reroll"}))
    yield at("{Corin}/play", ("suffer", {"condition": "disabled"}), ("roll_discipline", {"total": 18}))
    for dialog in ("momentum", "attack"):
        (lone := at("{Corin}/play")).show(dialog=dialog, args={})
        yield lone
    yield at("{Ilse}/play")
    yield at("{conflict}/table", ("end_turn", {}))
    (tireless := at("{Corin}/play")).write(tireless.app.navigation.key, "rules.options.pools", "energy")
    yield tireless
    yield from plain_fudge_situations(at)
    bridge = Bridge()
    yield bridge.ann
    bridge.tap(bridge.ann, "Attack…")
    yield bridge.ann
    bridge.tap(bridge.ann, "8")
    yield bridge.ann
    yield at("{fighter}/play", ("breather", {}))
    yield at(
        "{mage}/play", ("act", {"ability": {"pool": "energy", "size": "complex"}, "if_refused": "stuck"})
    )
    (joining := at("{invitation}")).type_in(form={"character": "handed"})
    yield joining
    yield at("{joined}/players", stored={"character:edwy": "{"})
    yield at("#/data", stored={"character:torn": "{"})
    (importing := at("#/import")).import_text(text=addresses["backup"])
    yield importing
    (emptied := at("{deryni}/table")).put_away()
    yield emptied
    (full := at("{deryni}/table")).show(dialog="for-good", args={"asked": "delete", "going": "Gwynedd"})
    yield full
    (undone := at("{knight}/play", ("sleep", {}), ("sleep", {}))).undo()
    yield undone


def plain_fudge_situations(at):
    for level, *moves in (("scratch", ("end_combat", {})), ("near-death",)):
        (hurt := at("{Ines}/play", *moves, ("mark_wound", {"level": level}))).show(
            dialog="wounds", args={"who": None}
        )
        yield hurt
    yield at("{Ines}/play", ("end_combat", {}), ("add_modifier", {"name": "Fever", "value": -1}))
    yield at("{Ines}/play", ("roll_check", {"trait": "skill:driving", "difficulty": "Good", "roll": 0}))
    yield at("{Ines}/growth", ("award", {"experience": 20}), ("raise_trait", {"trait": "skill:driving"}))
    yield from (at(f"{{march}}/{tab}") for tab in ("best", "long-term"))
    yield at("{march}/table", ("start_combat", {}), ("spend", {"cost": 1}))
    (resting := at("{march}/table")).show(dialog="time", args={})
    yield resting
    yield at("{Orla}/play", ("sleep", {}), ("spend", {"cost": 3}))
    yield at("{Orla}/play", ("start_combat", {}), ("spend", {"cost": 1}))
    yield at("{Orla}/play", exhausted := ("spend", {"cost": 9}))
    yield at("{Orla}/play", exhausted, ("pass_out", {}))
    mill = Mill(live=True, fatigue="vigour", power="will")
    mill.play("spend", who=["wren"], cost=1)
    mill.play("charge_queued", who=["wren"])
    yield mill.aldo
    mill.tap(mill.aldo, "Attack…", "−3")
    yield mill.aldo
    mill.play("strike", who=[mill.giant], target="wren")
    yield from (mill.wren, mill.gm)
    mill.gm.show(dialog="notes-with-players", args={"device": mill.wren.tag})
    yield mill.gm
    mill.gm.show(dialog="roll-together", args={"trait": "skill:sword", "name": "Sword"})
    yield mill.gm


def kind_of(control):
    name, arguments, *_ = json.loads(control["data-do"])
    inner = [arguments[key] for key in ("move", "edit", "amendment", "dialog") if key in arguments]
    # A dialog may serve two ends, such as adding and changing.
    return name, *inner, *sorted(arguments.get("args") or ())


def asked_for(control):
    name, *inner = kind_of(control)
    registries = (each for game in GAMES.values() for each in (game.moves, game.edits, game.amendments))
    passed_on_to = {"add_npc": "quick_npc", "end_session": "award"}.get(name)
    named = [each[key] for each in registries for key in (*inner, passed_on_to) if key in each]
    return {key for function in (action[name], *named) for key in user_parameters(function)}


def on_screen(tab):
    drawing = draw(tab.app)
    assert not tab.device.errors, tab.device.errors
    return Controls(drawing.dialog or drawing.page)


def copy_of(tab):
    shared, session = FrailStorage(), FrailStorage()
    shared.texts, session.texts = dict(tab.shared.texts), dict(tab.session.texts)
    twin = Tab(shared, session)
    twin.app.library.borrow(tab.app.library)
    twin.app.navigation, twin.app.pending_import = deepcopy(tab.app.navigation), tab.app.pending_import
    return twin


def fill(field, tab):
    """As someone would who means it: a blank gets a value, and anything else another."""
    if "options" in field:
        field["value"] = next((each for each in field["options"] if each != field["value"]), field["value"])
    elif field.get("type") == "checkbox" and "checked" in field:
        del field["checked"]
    elif field.get("type") in ("checkbox", "radio"):
        field["checked"] = None
    elif "data-number" in field:
        field["value"] = "3" if field["value"] == "2" else "2"
    else:
        pasting_a_file = tab.app.navigation.address == "#/import"
        field["value"] = _mid_campaign()[1]["backup"] if pasting_a_file else "Punting"


class Survey:
    def __init__(self, tabs):
        # By where it is and what it does, what became of a button. None is that it worked.
        self.buttons, self.unread, self.dialogs = {}, {}, set()
        for tab in tabs:
            self.look_at(tab)

    @property
    def never_worked(self):
        return {kind: why for kind, why in self.buttons.items() if why}

    def look_at(self, tab):
        screen, where, buttons = self.try_buttons(tab)
        asked = {name for button in buttons for name in asked_for(button)}
        for index, field in enumerate(screen.fields):
            name = field["name"].partition(".")[0].removesuffix("[]")
            if name not in asked and field.get("type") != "hidden" and self.unread.get((*where, name), True):
                self.unread[*where, name] = not self.changes_the_screen(tab, index)

    def try_buttons(self, tab):
        screen, place = on_screen(tab), tab.app.navigation
        where = place.dialog or place.route.tab or place.route.screen
        where = (tab.here.game if place.key in tab.app.store.texts else "", where)
        self.dialogs.add(place.dialog)
        buttons = [each for each in screen.controls if "data-do" in each and "aria-disabled" not in each]
        for button in buttons:
            if self.buttons.get(kind := (*where, *kind_of(button)), "untried"):
                self.buttons[kind] = None
                self.buttons[kind] = self.press(tab, button, filled=False) and self.press(
                    tab, button, filled=True
                )
        return screen, where, buttons

    def press(self, tab, button, *, filled):
        """Why it did not work, if it did not."""
        tab, kind = copy_of(tab), kind_of(button)
        screen = on_screen(tab)
        if filled:
            for field in screen.fields_beside(button):
                if not field.get("value"):
                    fill(field, tab)
            tab.type_in(form=screen.form(button), keep_dialog=True)
            screen = on_screen(tab)
            # The reader passes over what a text area holds.
            form = tab.app.navigation.dialog_typed or tab.app.navigation.typed
            button = next(
                (each for each in screen.controls if "data-do" in each and kind_of(each) == kind), button
            )
        else:
            form = screen.form(button)
        before = draw(tab.app), dict(tab.shared.texts)
        notice = tab.press(button["data-do"], form)
        if notice.tone == "refused":
            return notice.text
        after = draw(tab.app), tab.shared.texts
        if kind[0] == "show" and not after[0].dialog:
            return "Its dialog cannot be drawn."
        if before == after and not tab.device.given:
            return "It does nothing."
        if tab.app.navigation.dialog not in ("", before[0].dialog_name):
            self.look_at(tab)
        return None

    def changes_the_screen(self, tab, index):
        def shown(screen):
            return screen.words, [each.get("data-do") for each in screen.controls]

        tab = copy_of(tab)
        screen = on_screen(tab)
        before, field = shown(screen), screen.fields[index]
        fill(field, tab)
        tab.type_in(form=screen.form(field), keep_dialog=True)
        if changed := shown(on_screen(tab)) != before:
            self.try_buttons(tab)
        return changed


@pytest.mark.slow
def test_every_button_works_and_every_field_is_read():
    survey = Survey(situations())
    assert survey.never_worked == {}
    assert [field for field, unread in survey.unread.items() if unread] == []
    dialogs = {path.stem for path in Path(ui.__file__).parent.glob("**/dialogs/*.html")}
    # No button opens "gone", which stands in for another dialog.
    assert survey.dialogs - {""} == dialogs - {"gone"}
    made = {(game, *kind[1:]) for game, _, *kind in survey.buttons if kind[0] in ("play", "call_for_a_roll")}
    assert made == {(id, move) for id, game in GAMES.items() for move in game.moves if move != "rejoin"}


def test_the_survey_finds_a_button_that_is_always_refused(monkeypatch):
    def refill(table, pool: str):
        raise Refusal("No.")

    monkeypatch.setitem(GAMES["vers"].moves, "refill", refill)
    tab = Tab()
    tab.example("fighter")
    assert Survey([tab]).never_worked == {("vers", "play", "play", "refill"): "No."}
