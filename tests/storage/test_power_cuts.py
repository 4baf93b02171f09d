"""A tab may die between any two writes."""

from contextlib import suppress
from itertools import count

import pytest

from secondwind.files import documents, json_text
from secondwind.files.keys import JOURNAL
from secondwind.files.records import key_of
from tests.storage.deeds import DEEDS, prepared, work_in
from tests.support import PowerCut, Tab, example

pytestmark = pytest.mark.slow


def cut_off(name, writes):
    """The dead tab, and whether it had finished."""
    tab, deed = prepared(name)
    tab.shared.writes_left, finished = writes, False
    with suppress(PowerCut):
        deed()
        finished = True
    tab.shared.writes_left = None
    return tab, finished


@pytest.mark.parametrize("name", DEEDS)
def test_a_cut_at_any_write_leaves_the_state_before_or_the_state_after(name):
    tab, deed = prepared(name)
    before = work_in(tab)
    deed()
    after = work_in(tab)
    assert before != after
    outcomes = []
    for writes in count():
        tab, finished = cut_off(name, writes)
        reopened = tab.beside()
        found = work_in(reopened)
        assert found in (before, after), writes
        outcomes.append(found == after)
        # The next save tidies up, and changes nothing else.
        reopened.create(rules="vers", name="Next")
        del (tidied := work_in(reopened.beside()))[reopened.app.navigation.key]
        assert (tidied, JOURNAL in tab.shared.texts) == (found, False), writes
        if finished:
            break
    assert outcomes == sorted(outcomes)
    assert (outcomes[0], outcomes[-1]) == (False, True)


def test_a_deletion_for_good_never_takes_the_chronicle_of_a_campaign_that_stays():
    for writes in count():
        tab, finished = Tab(), False
        tab.create_campaign(game="deryni")
        tab.add_line(text="Rain. " * 1000)
        campaign, key = tab.app.navigation.key, tab.example()
        tab.shared.quota = tab.shared.used
        tab.write(key, "kit.notes", "n" * 5000)
        tab.delete(key=campaign)
        tab.shared.writes_left = writes
        with suppress(PowerCut):
            finished = tab.agreeing("")
        tab.shared.writes_left = None
        later = tab.beside()
        assert campaign not in later.everything or later.app.library.keys("chronicle:"), writes
        assert later.everything[key].kit.notes in ("n" * 5000, example("knight").kit.notes), writes
        if finished:
            break
    assert (list(later.everything), len(later.everything[key].kit.notes)) == ([key], 5000)


@pytest.mark.parametrize("writes", range(1, 12))
def test_the_shells_rescue_file_is_before_or_after_too(writes):
    for name in ("replacing everything", "a backup into an empty browser", "a march, and then a pause"):
        tab, _ = cut_off(name, writes)
        rescue = json_text.write({"format": "second-wind-storage", "version": 1, "records": tab.shared.texts})
        assert {key_of(each): each for each in documents.read(rescue).items} == tab.beside().everything


@pytest.mark.parametrize("writes", range(8))
def test_a_dead_tabs_journal_never_overwrites_what_a_live_one_saves_next(writes):
    dying, march = prepared("a march")
    living = dying.beside()
    dying.shared.writes_left = writes
    with suppress(PowerCut):
        march()
    dying.shared.writes_left = None
    living.write(key_of(living.app.library.seated(living.here)[0]), "kit.notes", "Owes the miller")
    knight, *others = living.reloaded().app.library.seated(living.here)
    assert knight.kit.notes == "Owes the miller"
    assert {each.play.moment.clock for each in others if not each.seat.away} == {knight.play.moment.clock}
