"""Changing a character's build and notes, or a campaign's rules."""

from dataclasses import replace
from functools import reduce
from typing import Any

from secondwind.app import chronicle_writing, paths
from secondwind.app.actions import action
from secondwind.app.changes import Change, save
from secondwind.app.state import App
from secondwind.core.announcement import sentence
from secondwind.core.character import Character
from secondwind.core.event import trimmed
from secondwind.core.record import Name
from secondwind.core.refusal import Refusal
from secondwind.files import codec, starter
from secondwind.files.arguments import Values, call, read
from secondwind.files.records import Item
from secondwind.games import GAMES
from secondwind.storage.keystrokes import Keystroke


@action
def set_field(app: App, key: str, path: Any, label: str, value: Any, field: str = "") -> None:
    """`field` names the control that is being typed in, which keeps its text even if it is refused."""
    if field:
        app.navigation.typed[field] = value
    item = paths.with_value(app.item(key), path, value, label)
    keystroke = Keystroke(key + field, len(value), app.now) if field else None
    _save(app, key, f"Changed “{label}”", item, keystroke)
    app.navigation.typed.pop(field, None)


@action
def add(app: App, key: str, path: Any, label: str, value: Any) -> None:
    _save(app, key, label, paths.with_another(app.item(key), path, value))


@action
def remove(app: App, key: str, path: Any, label: str) -> None:
    _save(app, key, label, paths.without(app.item(key), path))


@action
def edit(app: App, key: str, edit: str, label: str, values: Values) -> None:
    """One of the game's own `edits`."""
    character = app.character(key)
    _save(app, key, label, call(GAMES[character.game].edits[edit], character, values, rng=app.rng))


@action
def pin_roll(app: App, key: str, roll: Name, name: Name, *, pinned: bool) -> None:
    """Keep a roll at hand on the tracker, or stop. `name` is what the player saw."""
    character = app.character(key)
    rolls = dict.fromkeys((*character.kit.pinned, roll))
    kit = replace(character.kit, pinned=tuple(each for each in rolls if pinned or each != roll))
    label = f"Pinned {name} to the foot of the tracker" if pinned else f"Unpinned {name}"
    save(app, Change(label, [replace(character, kit=kit)]))


@action
def set_option(app: App, key: str, option: str, label: str, value: Any) -> None:
    """From a character's screen. In a campaign the rule is the campaign's, and so its GM's to change."""
    character, path = app.character(key), ["rules", "options", option]
    campaign = app.library.campaign_of(character)
    if campaign is None and not character.rules.campaign:
        _save(app, key, f"Changed “{label}”", paths.with_value(character, path, value, label))
        return
    if campaign is None or campaign.table is None:
        raise Refusal("That is a rule of the campaign, which is the GM's to change.")
    changed = paths.with_value(campaign, path, value, label)
    # Someone who is behind the campaign's rules has yet to see what else the update would bring.
    behind = app.library.out_of_date(character)
    rules = paths.with_value(character, path, value, label).rules if behind else changed.rules
    label = f"Changed “{label}” for all of {campaign.title}"
    save(app, Change(label, [changed, character.with_rules(rules)]))


@action
def amend(app: App, key: str, amendment: str, label: str, values: Values) -> None:
    """One of the game's own `amendments` to a campaign's catalogues."""
    campaign = app.campaign(key)
    rules = call(GAMES[campaign.game].amendments[amendment], campaign.rules, values)
    # Read back like a file, so that nothing past a limit is ever stored.
    checked = read(codec.write(rules, lean=True), type(rules), "rules")
    save(app, Change(label, [replace(campaign, rules=checked)]))


@action
def adopt_rules(app: App, keys: tuple[str, ...], rules: str) -> None:
    """`rules` is the name of some starter rules, or a campaign's key."""
    chosen = starter.rules(rules) if starter.is_name(rules) else app.campaign(rules).rules
    characters = [app.character(key).with_rules(chosen) for key in keys]
    label = (
        "Now under the app's own rules" if starter.is_name(rules) else f"Now under the rules of {chosen.name}"
    )
    if len(keys) == 1:
        label += _consequences(app.character(keys[0]), characters[0])
    save(app, Change(label, characters))


def _save(app: App, key: str, label: str, item: Item, keystroke: Keystroke | None = None) -> None:
    remarks = ""
    if isinstance(item, Character):
        before, logged, item = app.character(key), len(item.play.log), item.fitted_to_sheet()
        remarks = _consequences(before, item)
        remarks += "".join(f". {sentence(each)}" for each in item.play.log[logged:])
        if changes := item.gains_since(before):
            item = item.with_play(log=trimmed(reduce(Character.logged, changes, item).play.log))
    gains = chronicle_writing.gains(app, [item])
    # Keystrokes share one step and its first label, which must stay true whatever is typed next.
    step_label = label if keystroke else label + remarks
    save(app, Change(step_label, [item], keystroke=keystroke, chronicle_changes=gains))
    if keystroke and remarks:
        app.say(label + remarks)


def _consequences(before: Character, after: Character) -> str:
    """To follow a label: the rules that are newly bent, and what has become of any gains."""
    if after.build is before.build and after.rules is before.rules:
        return ""
    reminded, bent = before.growth_reminders(), {each.key for each in before.bent_rules()}
    news = [each.text for each in after.growth_reminders() if each not in reminded]
    if texts := [each.text for each in after.bent_rules() if each.key not in bent]:
        heading = "Bent rule" if len(texts) == 1 else f"{len(texts)} bent rules"
        news.append(f"{heading}: {' '.join(texts)}")
    return "".join(f". {text.removesuffix('.')}" for text in news)
