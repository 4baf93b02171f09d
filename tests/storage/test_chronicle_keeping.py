"""Nothing of a chronicle is lost: through Undo, two tabs, full storage, backups, deletion and folding."""

import base64
import json
import zlib
from random import Random

import pytest

from secondwind.app import chronicle_reading as reading_module
from secondwind.app.exchange import chronicles
from secondwind.files import chronicle_pages
from secondwind.files.errors import Unreadable
from secondwind.files.records import key_of
from secondwind.storage import deleted
from tests.campaigning import Group
from tests.chronicled import at_the_table, headlines, markdown, reading, the_fight, told
from tests.support import Tab


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr(chronicle_pages, "PAGE_CHARACTERS", 2000)


def pages(tab):
    tab.app.store.flush()
    return {key: text for key, text in tab.shared.texts.items() if key.startswith("chronicle:")}


def a_story():
    gm = at_the_table()
    the_fight(gm)
    gm.add_line(text="The guide is false.", private=True)
    gm.play(move="sleep")
    gm.end_session(experience=3, title="The ford", recap="Three bandits.")
    gm.play(move="raise_trait", who=["page"], trait="skill:riding")
    return gm


def restore_all(tab):
    tab.restore(entries=[each.key for each in deleted.entries(tab.app.store.texts)])


def test_full_pages_are_packed_but_the_gms_words_are_not():
    gm = a_story()
    *full, _ = stored = [text for _, text in sorted(pages(gm).items())]
    assert len(full) > 1
    assert all('"packed"' in each and '"shares"' not in each for each in full)
    assert "Three bandits." in "".join(stored)
    assert markdown(gm.reloaded()) == markdown(gm)


def test_a_tap_writes_only_the_last_page():
    gm = a_story()
    before = pages(gm)
    gm.play(move="spend", who=["page"], cost=1)
    assert [key for key, text in pages(gm).items() if before.get(key) != text] == [max(pages(gm))]


def test_undo_on_one_tracker_takes_out_its_own_entry_whatever_has_been_told_since():
    gm = at_the_table()
    gm.go(address="#/c/knight")
    gm.play(move="spend", cost=1, cause="Digging")
    gm.go(address="#/c/page")
    for number in range(30):
        gm.play(move="add_modifier", name=f"Cold {number}", value=1)
    gm.go(address="#/c/knight")
    whole = markdown(gm)
    (gm := gm.reloaded()).undo()
    assert ["Digging" in markdown(gm), "Cold 29" in markdown(gm)] == [False, True]
    gm.redo()
    assert markdown(gm) == whole


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_steps_is_undone_and_redone_exactly(seed):
    gm, rng = at_the_table(), Random(seed)
    steps = [
        lambda: gm.play(move="sleep"),
        lambda: gm.play(move="roll_check", trait="skill:riding", difficulty="Fair"),
        lambda: gm.add_line(text="x" * rng.randint(1, 1500)),
        lambda: gm.end_session(experience=1, recap="y" * rng.randint(0, 900)),
        lambda: gm.mark_private(entries=list((each := rng.choice(told(gm))).ids), private=not each.private),
    ]
    states = [markdown(gm)]
    for step in [steps[0], *rng.choices(steps, k=14)]:
        step()
        states.append(markdown(gm))
    for verb, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for state in expected:
            getattr(gm, verb)()
            assert markdown(gm) == state


def test_undo_never_takes_back_words_that_another_tab_has_changed():
    gm = at_the_table()
    gm.add_line(text="Rain.")
    other = gm.beside()
    other.change_line(key=key_of(gm.here), entry=told(gm)[0].ids[0], text="Rain, and then hail.")
    assert "Another tab has changed the same thing" in gm.attempt("undo").text
    assert headlines(gm) == ["Rain, and then hail."]


def test_a_deleted_line_and_a_rewritten_recap_are_under_recently_deleted():
    gm = a_story()
    whole, line = markdown(gm), next(each for each in told(gm) if each.kind == "line")
    gm.delete_line(entry=line.ids[0])
    gm.change_chapter(entry=reading(gm).contents[0].end.id, title="The ford", recap="Oops")
    later = gm.beside()
    rows = later.view_of("#/deleted").partial
    assert [each.what for each in rows] == ["The chronicle of The Marches"] * 2
    assert ["Three bandits." in rows[0].words, "The guide is false." in rows[1].words] == [True, True]
    restore_all(later)
    assert markdown(later) == whole.replace("Three bandits.", "Oops  \nThree bandits.")


def test_a_line_waits_when_there_is_no_room_and_meets_what_another_tab_has_saved():
    gm = at_the_table()
    gm.add_line(text="First")
    other = gm.beside()
    gm.shared.quota = gm.shared.used + 200
    assert gm.add_line(text="Long " * 100).endswith("Not saved")
    other.time += 60
    other.add_line(key=key_of(gm.here), text="Short")
    gm.shared.quota = None
    gm.retry_saving()
    assert [each[:5] for each in headlines(gm.beside())] == ["First", "Long ", "Short"]


def test_a_backup_holds_it_and_merging_adds_to_what_is_here():
    laptop, spare = a_story(), Tab()
    key = key_of(laptop.here)
    spare.receive(laptop.backup())
    assert markdown(spare) == markdown(laptop)
    laptop.add_line(text="On the laptop")
    spare.time += 60
    spare.add_line(key=key, text="On the spare")
    spare.change_chapter(
        key=key, entry=reading(spare).contents[0].end.id, title="The ford", recap="Four bandits."
    )
    before = markdown(laptop)
    laptop.receive(spare.backup())
    assert chronicles.preview(laptop.app).sentences == [
        "The chronicle of The Marches gains 1 entry.",
        "The chronicle of The Marches: the recap “Three bandits.” becomes “Four bandits.”.",
    ]
    laptop.finish_import()
    spare.receive(laptop.backup())
    spare.finish_import()
    assert markdown(laptop) == markdown(spare)
    assert headlines(laptop)[-2:] == ["On the laptop", "On the spare"]
    assert "Four bandits." in markdown(laptop)
    laptop.undo()
    assert markdown(laptop) == before


def test_a_merge_revives_nothing_that_was_deleted_or_undone_here_and_passes_that_on():
    gm = at_the_table()
    gm.add_line(text="A slip of the pen")
    gm.end_session(experience=30)
    backup, spare = gm.backup(), Tab()
    spare.receive(backup)
    gm.undo()
    gm.delete_line(entry=told(gm)[0].ids[0])
    gm.receive(backup)
    gm.finish_import()
    assert reading(gm).chapters() == []
    spare.receive(gm.backup())
    spare.finish_import()
    assert markdown(spare) == markdown(gm)
    restore_all(spare)
    assert "A slip of the pen" in markdown(spare)


def test_a_merge_that_was_undone_can_be_made_again():
    gm, spare = a_story(), Tab()
    spare.receive(gm.backup())
    spare.add_line(key=key_of(gm.here), text="Elsewhere")
    for _ in range(2):
        gm.receive(spare.backup())
        gm.finish_import()
        assert "Elsewhere" in headlines(gm)
        gm.undo()


def test_replacing_everything_takes_the_story_back_and_keeps_what_went():
    gm = a_story()
    backup, then = gm.backup(), markdown(gm)
    gm.play(move="sleep")
    gm.end_session(title="The mill")
    now = markdown(gm)
    gm.receive(backup)
    gm.replace_everything()
    assert markdown(gm) == then
    restore_all(gm)
    assert markdown(gm) == now


def test_a_campaign_that_is_added_as_a_copy_has_its_own_chronicle():
    gm = a_story()
    backup = gm.backup()
    gm.write(key_of(gm.here), "table.notes", "New")
    gm.receive(backup)
    gm.finish_import(both=[card.index for card in gm.view_of("#/import").cards])
    gm.copy_chronicle(key=key_of(gm.named("The Marches (imported)")), choice={})
    assert "Three bandits." in gm.device.given[-1]


def test_it_lasts_as_long_as_its_deleted_campaign_can_be_had_back():
    gm = a_story()
    whole = markdown(gm)
    gm.delete()
    assert "chronicle:" not in gm.backup()
    restore_all(gm := gm.beside())
    assert markdown(gm) == whole
    gm.delete(key=key_of(gm.named("The Marches")))
    gm.empty_deleted()
    assert not pages(gm)


def test_a_deleted_campaigns_chronicle_gives_way_when_its_room_is_needed():
    gm = a_story()
    gm.add_line(text="x" * 15_000)
    gm.delete()
    gm.shared.quota = gm.shared.used
    gm.write("character:page", "kit.notes", "y" * 8000)
    assert (gm.app.store.unsaved, pages(gm)) == ([], {})


@pytest.mark.parametrize("which", [min, max])
def test_a_damaged_page_is_never_overwritten_and_a_backup_mends_it(which):
    gm = a_story()
    backup, whole, key = gm.backup(), markdown(gm), which(pages(gm))
    gm.shared.texts[key] = torn = gm.shared.texts[key][:-40]
    gm = gm.reloaded()
    (seen := reading(gm)).chapters()
    assert seen.damaged
    gm.time += 60
    gm.add_line(text="After")
    gm.receive(backup)
    gm.finish_import()
    assert markdown(gm).startswith(whole.rstrip())
    assert headlines(gm)[-1] == "After"
    assert torn in gm.shared.texts.values()


@pytest.mark.parametrize(
    "fields",
    [
        {"entries": 7},
        {"entries": [{"id": "../x"}]},
        {"entries": [], "packed": "not base64 é"},
        {"entries": [], "packed": base64.b64encode(zlib.compress(b"[" + b" " * 10**7 + b"]")).decode()},
    ],
)
def test_a_page_that_makes_no_sense_or_unpacks_without_end_is_refused(fields):
    with pytest.raises(Unreadable):
        chronicle_pages.read(json.dumps({"format": "second-wind-chronicle", "version": 2, **fields}))


def test_a_backup_with_a_bad_page_names_it_and_brings_the_rest():
    backup = json.loads(a_story().backup())
    backup["records"]["chronicle:x:zz"] = backup["records"][
        min(each for each in backup["records"] if "chron" in each)
    ]
    tab = Tab()
    tab.receive(json.dumps(backup))
    assert "A page of the chronicle is damaged" in tab.app.pending_import.unread[0]
    assert "Three bandits." in markdown(tab)


class TestFolding:
    @pytest.fixture
    def gm(self, monkeypatch):
        monkeypatch.setattr(reading_module, "KEPT_WHOLE", 2)
        gm = a_story()
        gm.play(move="rest", minutes=60)
        gm.end_session(title="Recent")
        return gm

    def fold(self, gm):
        gm.download_before_folding()
        backup = gm.device.given[-1]
        gm.fold()
        return backup

    def test_it_is_refused_before_the_file_is_asked_for(self, gm):
        gm.show(dialog="fold")
        assert gm.attempt("fold").text == "Download the file first."

    @pytest.mark.parametrize("for_players", [False, True])
    def test_words_awards_gains_outcomes_and_recent_chapters_stay(self, gm, for_players):
        def essence():
            return [(each.headline, each.outcome) for each in told(gm, for_players=for_players)]

        before = essence()
        self.fold(gm)
        assert essence() == [each for each in before if each[0] != "A night's sleep: the party"]
        assert [(each.recap, each.folded) for each in reading(gm).chapters()] == [
            ("Three bandits.", True),
            ("", False),
        ]
        assert " hits " not in markdown(gm)
        self.fold(gm)
        assert len(essence()) == len(before) - 1

    @pytest.mark.parametrize("by", ["backup", "recently deleted"])
    def test_unfolding_keeps_what_was_written_or_made_private_since(self, gm, by):
        backup = self.fold(gm)
        gm.mark_private(entries=list(told(gm)[0].ids), private=True)
        for chapter in reading(gm).contents[:2]:
            gm.change_chapter(
                entry=chapter.end.id, title=chapter.end.title, recap=f"{chapter.recap} And more."
            )
        if by == "backup":
            gm.receive(backup)
            gm.finish_import()
        else:
            restore_all(gm)
        assert (" hits " in markdown(gm), markdown(gm).count("And more.")) == (True, 2)
        assert "A fight" not in markdown(gm, for_players=True)
        gm.mark_private(key=key_of(gm.named("The Marches")), entries=list(told(gm)[0].ids), private=False)
        assert "A fight" in markdown(gm, for_players=True)

    def test_a_fight_over_two_sessions_and_a_hidden_striker_are_told_as_they_were(self, monkeypatch):
        monkeypatch.setattr(reading_module, "KEPT_WHOLE", 1)
        gm = at_the_table()
        gm.add_npc(line="Bandit\nAssassin")
        bandit, assassin = gm.named("Bandit").id, gm.named("Assassin").id
        gm.play(move="start_combat", who=["knight", bandit, assassin])
        gm.end_session()
        gm.play(move="strike", who=[bandit], target="knight", verdict="scratch")
        gm.play(move="strike", who=[assassin], target=bandit, verdict="hurt")
        gm.end_session()

        def outcomes():
            chapters = (each for side in (False, True) for each in reading(gm, for_players=side).chapters())
            return [(each.number, one.outcome) for each in chapters for one in each.passages]

        before = outcomes()
        self.fold(gm)
        assert (
            outcomes()
            == before
            == [(1, ""), (2, "Knight: Scratch. Bandit: Hurt"), (1, ""), (2, "Knight: Scratch")]
        )

    def test_the_markdown_file_has_every_detail(self, gm):
        gm.download_before_folding(to_read=True)
        assert gm.device.given[-1] == markdown(gm)

    def test_the_backup_or_recently_deleted_unfolds_it(self, gm):
        whole, backup = markdown(gm), self.fold(gm)
        other = Tab()
        other.receive(gm.backup())
        other.receive(backup)
        other.finish_import()
        restore_all(gm)
        assert markdown(other) == markdown(gm) == whole
        assert not reading(other).chapters()[0].folded


@pytest.mark.slow
def test_an_evening_packs_into_under_9000_characters(monkeypatch):
    """With folding, that keeps three years within a quarter of storage. `make bench` plays them all."""
    monkeypatch.undo()
    *full, _ = (text for _, text in sorted(pages(Group().play(6).tab).items()))
    assert 5 * 6000 < sum(map(len, full)) < 6 * 9000
