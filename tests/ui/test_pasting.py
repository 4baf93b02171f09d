"""The paste dialog: what its preview says, that it then happens, and what it costs."""

import html
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondwind.app.navigation import address_of
from secondwind.core.text.formatting import listing
from secondwind.files import documents
from secondwind.files.arguments import call
from secondwind.games.deryni.content import DeryniRules
from secondwind.ui.mechanics.catalogue import content, paste_preview
from secondwind.ui.mechanics.catalogue.entry_wording import summary
from secondwind.ui.render import draw
from tests.bench.long_lists import FORMS, long_list
from tests.games.deryni.building import RULES
from tests.games.deryni.test_real_lists import LISTS
from tests.support import Tab
from tests.ui.controls import Controls


def gm_at(list_id, dialog="paste", **args):
    gm = Tab()
    gm.create_campaign(game="deryni", name="Fens")
    gm.go(address=address_of(gm.app.navigation.key, f"content/{list_id}"))
    gm.show(dialog=dialog, args={"list_id": list_id, **args})
    return gm


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def typed(gm, **form):
    gm.type_in(form=form, keep_dialog=True)
    dialog = draw(gm.app).dialog
    assert not gm.device.errors
    return dialog


def use(gm, **form):
    return gm.attempt("amend", amendment="paste", label="Pasted", **form)


def rows(dialog):
    return [words(each) for each in re.findall(r'(?s)<li id="line-.*?</li>', dialog)]


def test_each_line_has_a_row_and_the_doubtful_come_first():
    text = "Gifts\nLuck (2): twice a day, or\nso\n\nThese are rare.\nWealth\nHealer (3)\n12"
    dialog = typed(gm_at("gifts"), text=text)
    starts = [
        "Line 5 Prose: left out It reads like a sentence",
        "Line 1 A heading: left out",
        "Line 2 Luck new Gift Levels: 2 · twice a day, or so",
        "Line 3 Continues line 2",
        "Line 6 Wealth as it was",
        "Line 7 Healer changed Levels: 3",
        "Line 8 A page number: left out",
    ]
    assert [row[: len(start)] for row, start in zip(rows(dialog), starts, strict=True)] == starts
    assert "Adds 1 Gift. Changes 1 Gift. 1 line to check." in words(dialog)


def test_the_preview_names_the_columns_that_it_skips():
    dialog = typed(gm_at("skills"), text="Skill\tGroup\tDefault\tPage\nPunting\tOutdoor\tPoor\t3")
    assert "Skips the columns Default and Page." in words(dialog)


def test_replacing_the_skills_says_what_goes_and_that_the_free_skills_stay():
    said = words(typed(gm_at("skills"), text="Sword", replacing="true"))
    listings = sum(len(group.skills) for group in RULES.groups) - 5
    assert (
        f"Removes {len(RULES.skills) - 5} skills, {listings} group listings, the skill of 11 weapons" in said
    )
    assert "13 skills from the group Combat: Shield, Lance, " in said
    assert "Kept, as a blood gives them free: Mind Shields, Truth-Reading, Mind-Speech and Handfire." in said


def test_the_preview_names_a_prerequisite_or_a_free_skill_that_would_go():
    gm = gm_at("gifts")
    gm.amend(amendment="paste", label="", list_id="faults", text="Hunted (needs Healer)", keep_dialog=True)
    assert "The prerequisite of Hunted: Healer" in words(typed(gm, text="Wealth", replacing="true"))
    dialog = typed(gm_at("bloods"), text="Half (Mediocre): Mind Shields 0")
    assert "1 free skill from the blood Half: Truth-Reading" in words(dialog)


def test_choices_on_one_page_outlive_a_visit_to_another():
    gm, text = gm_at("gifts"), "Charm (0)\n" + long_list("gifts", 120)
    charm, first = re.findall(r'id="line-([^"]+)"', typed(gm, text=text))[:2]
    dialog = typed(gm, text=text, page="3", corrected={charm: "Charm (2)"}, skipped=[first])
    assert len(rows(dialog)) == 21
    use(gm, **Controls(dialog).form() | {"text": text})
    gifts = gm.here.rules.gifts
    assert [(each.name, each.levels) for each in gifts[-120:-118]] == [("Charm", 2), ("Gift 1", 2)]


def test_a_redraw_or_a_turn_of_the_page_does_not_read_the_list_again(monkeypatch):
    gm, text = gm_at("gifts"), "Charm (0)\n" + long_list("gifts", 60)
    (charm, *_) = re.findall(r'id="line-([^"]+)"', typed(gm, text=text))
    runs = []
    monkeypatch.setattr(paste_preview, "call", lambda *each: runs.append(each) or call(*each))
    typed(gm, text=text, page="2", corrected={charm: "Charm (0)"})
    assert runs == []
    typed(gm, text=text, corrected={charm: "Charm (1)"})
    assert len(runs) == 1


@pytest.mark.parametrize(("entry", "origin"), [("lame", "rulebook"), ("vow", "starter")])
def test_an_entrys_form_starts_on_its_own_origin(entry, origin):
    gm = gm_at("faults", "entry", entry=entry)
    form = Controls(draw(gm.app).dialog).form()
    gm.amend(amendment="save_entry", label="", **form)
    assert (form["origin"], gm.here.rules.entry("faults", entry).origin) == (origin, origin)


def test_an_entrys_form_says_what_else_deleting_it_removes():
    said = words(draw(gm_at("skills", "entry", entry="handfire").app).dialog)
    assert "1 skill from the group Deryni (Handfire); 1 free skill from the blood Full (Handfire);" in said
    assert "The skill of 1 power (Handfire)." in said


def test_a_long_list_is_paged_and_can_be_searched():
    gm = gm_at("ranks")
    use(gm, text=long_list("ranks", 200) + "\nÉcuyer (Fair)")

    def shown(**form):
        gm.type_in(form=form, keep_dialog=True)
        return re.findall(r'aria-label="Edit ([^"]+)"', draw(gm.app).page)

    assert [len(shown()), len(shown(page="2"))] == [150, 58]
    assert shown(page="2", search="ecu") == ["Écuyer"]


REAL = [*LISTS["gifts"].values(), *LISTS["groups"].values(), *(each["text"] for each in LISTS["others"])]
SCRAPS = [*'\t\n,;|:()"*-•#= ', "Name", "Skills", "Sword", "Combat", "Healer", "Fair", "1", "2+", "yes", "é"]
LINES = st.one_of(
    st.sampled_from(sorted({line for text in REAL for line in text.splitlines()})),
    st.lists(st.sampled_from(SCRAPS), max_size=10).map("".join),
)


@settings(max_examples=150)
@given(st.sampled_from([*DeryniRules.LISTS]), st.lists(LINES, max_size=8), st.booleans(), st.data())
@pytest.mark.slow
def test_what_the_preview_says_is_what_then_happens(list_id, lines, replacing, data):
    gm = gm_at(list_id)
    before, form = gm.here.rules, {"text": "\n".join(lines), "replacing": "true" * replacing}
    if keys := [line.key for line in content.preview_of(before, list_id, form).lines]:
        some = st.lists(st.sampled_from(keys), max_size=2)
        corrected = {key: data.draw(LINES) for key in data.draw(some)}
        form |= {"skipped": data.draw(some), "used": data.draw(some), "corrected": corrected}
    said, preview = words(typed(gm, **form)), content.preview_of(before, list_id, form)
    notice = use(gm, **form)
    after = gm.reloaded().here.rules

    assert after == preview.outcome.rules
    assert (notice.text if notice.tone == "refused" else "") == preview.outcome.refusal
    for line in preview.lines:
        assert line.role or line.skipped or line.saved
        for became in preview.saved_entries(line):
            assert not line.left_out
            (on,) = (
                each for each in DeryniRules.LISTS if any(e == became.entry for e in after.entries(each))
            )
            assert became.summary == summary(after, on, became.entry)
            assert " ".join(f"{became.entry.name} {became.change}".split()) in said
    for each in DeryniRules.LISTS:
        left = {entry.id for entry in after.entries(each)}
        if gone := [entry.name for entry in before.entries(each) if entry.id not in left]:
            assert f"{RULES.LISTS[each].counted(len(gone))}: {listing(gone)}" in said
    for holder in ("groups", "bloods"):
        for old in before.entries(holder):
            new = after.entry(holder, old.id)
            if new and (gone := [before.skill(key).name for key in old.skills if key not in new.skills]):
                assert f"{new.name}: {listing(gone)}" in said
    assert all(after.skill(key) for holder in (*after.groups, *after.bloods) for key in holder.skills)


@pytest.mark.parametrize("list_id", [each for each in DeryniRules.LISTS if each != "wounds"])
@pytest.mark.slow
def test_two_thousand_lines_are_taken_and_the_campaign_can_still_be_sent(list_id):
    gm = gm_at(list_id)
    before = len(gm.here.rules.entries(list_id))
    use(gm, text=long_list(list_id, 2000))
    assert len(gm.here.rules.entries(list_id)) == before + 2000
    assert documents.read(gm.file_of(gm.here)).items[0].rules == gm.here.rules


@pytest.mark.slow
def test_a_campaign_is_refused_more_before_its_files_are_too_large_to_read():
    gm = gm_at("gifts")
    use(gm, text=long_list("gifts", 4900))
    notice = use(gm, list_id="faults", text=long_list("faults", 3500))
    assert notice.text.startswith("The campaign would be too large to send to its players.")
    assert use(gm, list_id="faults", text=long_list("faults", 3300)).tone != "refused"
    campaign, knight = gm.app.navigation.key, gm.example()
    gm.adopt_rules(keys=[knight], rules=campaign)
    assert documents.read(gm.file_of(knight)).items[0].rules == gm.app.item(campaign).rules


def steps_to_paste(list_id, text):
    """Each call that Python makes, from the paste to the list on the screen. A generator's turn is one."""
    gm, steps = gm_at(list_id), 0

    def tally(*_):
        nonlocal steps
        steps += 1

    sys.setprofile(tally)
    try:
        typed(gm, text=text, replacing="true")
        notice = use(gm, text=text, replacing="true")
        draw(gm.app)
    finally:
        sys.setprofile(None)
    assert notice.tone != "refused"
    return steps


@pytest.mark.parametrize("form", ["groups", "skills", "gifts", "an outline", "a spreadsheet", "a book"])
@pytest.mark.slow
def test_ten_times_the_lines_take_at_most_twelve_times_the_steps(form):
    few, many = (steps_to_paste(FORMS[form][0], long_list(form, lines)) for lines in (100, 1000))
    assert many <= 12 * few


@pytest.mark.slow
def test_the_start_loads_none_of_the_readers():
    start = "import sys, tests.support, secondwind.warm_up as w; w.warm_up()"
    code = f"{start}; print(*(name for name in sys.modules if '.pasting.' in name))"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2], text=True)
    assert loaded.split() == ["secondwind.mechanics.catalogue.pasting.lines"]
