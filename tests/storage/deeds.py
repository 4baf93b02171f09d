"""Every action that touches several records, each with a browser in which it does."""

from copy import copy
from functools import cache

from secondwind.app.chronicle_reading import KEPT_WHOLE
from secondwind.files.keys import ITEMS, RULES, STEPS
from secondwind.files.records import fingerprint, key_of
from secondwind.storage import deleted
from tests.support import FrailStorage, Tab


@cache
def _elsewhere():
    """Another device that has three characters of its own, and has played on with the GM's."""
    tab = Tab()
    tab.receive(a_gms_browser().backup())
    tab.play(key=key_of(tab.named("Marches")), move="spend", cost=1)
    tab.delete(key=key_of(tab.named("Guide")))
    own = [tab.example(name) for name in ("spy", "mage", "fighter")]
    revised = [tab.file_of(tab.named(name)) for name in ("Sir Aldric Thorne", "Wat Fenner")]
    return [tab.file_of(key) for key in own], revised, tab.backup()


@cache
def _stored():
    tab = Tab()
    party = [tab.example(name) for name in ("knight", "page")]
    tab.delete(key=tab.example("adept"))
    tab.create_campaign(game="deryni", name="Marches")
    for key in party:
        tab.seat(character=key)
    for name in ("Guide", "Scout"):
        tab.add_npc(name=name)
    tab.put_away(who=[tab.named("Scout").id])
    tab.delete(key=tab.example("page"))
    tab.go(address=f"#/campaign/{tab.named('Marches').id}")
    tab.app.store.flush()
    return {key: text for key, text in tab.shared.texts.items() if not key.startswith(STEPS)}


def a_gms_browser():
    storage = FrailStorage()
    storage.texts = copy(_stored())
    return Tab(storage)


def _merging(tab):
    tab.receive(_elsewhere()[2])
    return tab.finish_import


def _revising(tab):
    tab.receive(*_elsewhere()[1], _elsewhere()[0][0])
    take = tab.choosing({"play.tracks": "theirs"})
    return lambda: tab.finish_import(take=take)


def _replacing(tab):
    tab.receive(_elsewhere()[2])
    return tab.replace_everything


def _into_nothing(tab):
    tab.shared.texts.clear()
    tab.catch_up()
    return lambda: tab.receive(_elsewhere()[2])


def _from_a_saved_page(tab):
    _into_nothing(tab)
    tab.device.embedded = _elsewhere()[2]
    return tab.take_embedded


def _taking_back(deed, *, again=False):
    def prepare(tab):
        deed(tab)()
        tab.go(address="#/")
        if again:
            tab.undo()
        return tab.redo if again else tab.undo

    return prepare


def _an_encounter(tab):
    tab.save_encounter(line="Bandit x2, Sword Fair, leather\nWolf")
    return lambda: tab.bring_in(encounter="0")


def _folding(tab):
    tab.play(move="sleep")
    for _ in range(KEPT_WHOLE):
        tab.end_session()
    tab.download_before_folding()
    return tab.fold


def _removing_the_example(tab):
    tab.open_example_campaign()
    tab.seat(character=tab.app.library.keys("character:")[0])
    return tab.remove_example_campaign


def _restoring_a_part(tab):
    tab.remove(key=key_of(tab.named("Sir Aldric Thorne")), path=["build", "gifts", 0], label="")
    newest = next(deleted.entries(tab.app.store.texts))
    return lambda: tab.restore(entries=[newest.key])


def _updating_the_party(tab):
    keys = [key for key, each in tab.everything.items() if key.startswith("character") and not each.npc]
    for key in keys:
        tab.write(key, "rules.options.rest", "each-pool")
    return lambda: tab.adopt_rules(keys=keys, rules=tab.app.navigation.key)


def _marching(tab):
    return tab.play(move="timed", cost=1, every=60, minutes=120)


def _marching_then_pausing(tab):
    said = _marching(tab)
    tab.app.store.flush()
    return said


def _after_a_march(deed):
    """The march is still in the journal, as patches."""

    def prepare(tab):
        _marching(tab)
        return deed(tab)

    return prepare


# Each makes ready, and returns the deed itself.
DEEDS = {
    "a march": lambda tab: lambda: _marching(tab),
    "a march, and then a pause": lambda tab: lambda: _marching_then_pausing(tab),
    "a note after a march": _after_a_march(
        lambda tab: lambda: tab.write(key_of(tab.named("Wat Fenner")), "kit.notes", "Owes the miller")
    ),
    "a change of rules": lambda tab: (
        lambda: tab.write(tab.app.navigation.key, "rules.options.rest", "each-pool")
    ),
    "removing a skill": lambda tab: (
        lambda: tab.amend(amendment="remove_entry", list_id="skills", entry="sword", label="Deleted Sword")
    ),
    "updating the party": _updating_the_party,
    "bringing in an encounter": _an_encounter,
    "ending a session": lambda tab: (
        lambda: tab.end_session(experience=3, recap="Rain.", deleting=[tab.named("Scout").id])
    ),
    "folding": _folding,
    "putting away": lambda tab: tab.put_away,
    "a first VERS character": lambda tab: lambda: tab.example("mage"),
    "opening the example": lambda tab: tab.open_example_campaign,
    "removing the example": _removing_the_example,
    "deleting the campaign": lambda tab: tab.delete,
    "restoring": lambda tab: (
        lambda: tab.restore(entries=[each.key for each in deleted.entries(tab.app.store.texts)])
    ),
    "restoring a Gift": _restoring_a_part,
    "emptying Recently deleted": lambda tab: tab.empty_deleted,
    "importing three files": lambda tab: lambda: tab.receive(*_elsewhere()[0]),
    "importing revisions": _revising,
    "merging a backup": _merging,
    "replacing everything": _replacing,
    "a backup into an empty browser": _into_nothing,
    "a saved page's data": _from_a_saved_page,
}
for name in ("a march", "importing three files", "merging a backup", "replacing everything"):
    DEEDS[f"undoing {name}"] = _taking_back(DEEDS[name])
for name in ("a march", "bringing in an encounter", "deleting the campaign"):
    DEEDS[f"{name} after a march"] = _after_a_march(DEEDS[name])
DEEDS["redoing the replacing"] = _taking_back(_replacing, again=True)


def prepared(name):
    """The same ids every time, so that two runs can be compared."""
    tab = a_gms_browser()
    tab.app.rng.seed(7)
    return tab, DEEDS[name](tab)


def work_in(tab):
    """What every record says. Rule sets are only ever what the others name, and must be there."""
    texts, found = tab.app.store.texts, {}
    for key, text in texts.items():
        if key.startswith(ITEMS):
            found[key] = item = tab.app.library.get(key)
            assert RULES + fingerprint(item.rules) in texts, f"{key} has lost its rules"
        elif not key.startswith(RULES):
            found[key] = text
    return found
