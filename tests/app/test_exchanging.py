"""Exchanges between a GM and a player in which each has something to lose."""

import json
import re
from dataclasses import replace

import pytest

from secondwind.app.navigation import address_of
from secondwind.core import parts
from secondwind.files import documents, links
from secondwind.files.records import key_of
from secondwind.ui.render import draw
from tests.playing import lines
from tests.support import Tab, deryni, example, with_a_rulebook


class Group:
    def __init__(self, game="deryni"):
        self.gm, self.phone = Tab(), Tab()
        self.gm.create_campaign(game=game, name="Marches")
        self.campaign = self.gm.app.navigation.key
        self.phone.receive(self.gm.file_of(self.campaign))
        self.phone.create(rules=self.campaign, name="Page")
        self.page = self.phone.app.navigation.key

    def to_the_gm(self):
        return carried(self.page, self.phone, self.gm)

    def to_the_phone(self, key=None):
        return carried(key or self.page, self.gm, self.phone)

    def add_a_gift(self, name):
        self.gm.amend(
            key=self.campaign, amendment="save_entry", list_id="gifts", row={"name": name}, label=""
        )


def carried(key, sender, receiver):
    """With the advised choices."""
    receiver.receive(sender.file_of(key))
    if receiver.app.pending_import.opened_files:
        receiver.finish_import()
    return receiver.app.item(key)


def by_link(character, receiver):
    receiver.import_text(text=links.link(character, "").url)
    receiver.accept_link()
    if receiver.app.pending_import.opened_files:
        receiver.finish_import()
    return receiver.app.item(key_of(character))


@pytest.fixture
def group():
    group = Group()
    group.to_the_gm()
    return group


def test_a_returned_file_never_makes_the_old_rules_the_update(group):
    group.add_a_gift("Marsh Sense")
    group.gm.adopt_rules(keys=[group.page], rules=group.campaign)
    page = group.to_the_phone()
    assert page.rules == group.gm.app.item(group.campaign).rules
    assert not group.phone.app.library.out_of_date(page)
    group.phone.go(address=f"#/c/{page.id}/rules")
    assert "later rules than your copy" in draw(group.phone.app).page
    group.to_the_phone(group.campaign)
    assert 'id="other-rules"' not in draw(group.phone.app).page


def test_a_gift_from_the_new_rules_bends_nothing_on_either_device(group):
    group.add_a_gift("Marsh Sense")
    group.to_the_phone(group.campaign)
    group.phone.adopt_rules(keys=[group.page], rules=group.campaign)
    group.phone.edit(key=group.page, edit="take_trait", list_id="gifts", name="Marsh Sense", label="")
    rules = group.gm.app.item(group.campaign).rules
    for page in (group.to_the_gm(), group.to_the_phone()):
        assert (page.rules, page.bent_rules(), len(page.build.gifts)) == (rules, [], 1)


def test_a_rule_that_the_gm_undoes_is_a_later_edition_still(group):
    first = group.gm.app.item(group.campaign).rules
    group.add_a_gift("Marsh Sense")
    group.to_the_phone(group.campaign)
    group.phone.adopt_rules(keys=[group.page], rules=group.campaign)
    group.gm.go(address="#/")
    group.gm.undo()
    assert group.to_the_gm().rules == first
    assert group.to_the_phone(group.campaign).rules == first
    assert group.phone.app.library.out_of_date(group.phone.app.item(group.page))


def test_a_gm_who_went_back_to_an_old_backup_still_sets_the_rules(group):
    old = group.gm.backup()
    for name in ("One", "Two", "Three"):
        group.add_a_gift(name)
    group.to_the_phone(group.campaign)
    group.gm.time += 60
    group.gm.receive(old)
    group.gm.replace_everything()
    group.add_a_gift("Four")
    assert group.to_the_phone(group.campaign).rules.gifts[-1].name == "Four"


def test_the_gm_is_prompted_to_send_changed_rules_until_she_does(group):
    def prompted():
        group.gm.go(address=f"#/campaign/{group.campaign.partition(':')[2]}")
        return "Send the players the new file" in draw(group.gm.app).page

    assert not prompted()
    for answer in (group.gm.export, group.gm.copy_json, group.gm.do_not_send):
        group.add_a_gift(f"Gift {group.gm.app.store.info.revision}")
        assert prompted()
        answer()
        assert not prompted()
    assert not group.phone.view_of(address_of(group.campaign)).send_again


@pytest.mark.parametrize("long_lists", [False, True])
def test_a_second_link_brings_the_rules_that_a_new_blood_needs(long_lists):
    owner, phone, half = Tab(), Tab(), deryni(blood="half")
    owner.save("", [with_a_rulebook(half) if long_lists else half])
    first = by_link(owner.named("Bob"), phone)
    assert (first.rules.scores, bool(first.rules.excerpt_of)) == (half.rules.scores, long_lists)
    owner.write(key_of(half), "build.blood", "full")
    owner.edit(key=key_of(half), edit="take_trait", list_id="faults", name="Lame", label="")
    second = by_link(owner.named("Bob"), phone)
    assert (second.power_pool, second.bent_rules()) == (8, [])
    assert second.sheet_facts() == owner.named("Bob").sheet_facts()


def test_a_links_excerpt_is_never_advised_over_whole_rules():
    owner, phone, whole = Tab(), Tab(), with_a_rulebook(deryni())
    owner.save("", [whole])
    phone.receive(owner.file_of(whole))
    owner.write(key_of(whole), "rules.options.rest", "each-pool")
    assert by_link(owner.named("Bob"), phone).rules == whole.rules


def test_a_choice_made_before_newer_typing_does_not_overwrite_it(group):
    gm = group.gm
    group.phone.write(group.page, "kit.notes", "From the phone")
    gm.receive(group.phone.file_of(group.page))
    stale = gm.choosing({"kit.notes": "theirs"})
    gm.beside().write(group.page, "kit.notes", "Typed since")
    assert "changed since you chose" in gm.attempt("finish_import", take=stale).text
    assert "Typed since" in draw(gm.app).page
    gm.finish_import()
    assert gm.app.item(group.page).kit.notes == "From the phone\nTyped since"


def test_gear_and_notes_and_a_wound_and_a_fudge_point_all_arrive(group):
    group.gm.write(group.page, "kit.gear", "A lamp")
    group.gm.play(key=group.page, move="add_modifier", name="Wound", value=-1)
    group.phone.write(group.page, "kit.notes", "Owes the miller")
    group.phone.play(key=group.page, move="change_fudge_points", by=1)
    for page in (group.to_the_gm(), group.to_the_phone()):
        assert (page.kit.gear, page.kit.notes, page.play.fudge_points) == ("A lamp", "Owes the miller", 1)
        assert [each.name for each in page.play.modifiers] == ["Wound"]
    assert "no differences" in group.gm.receive(group.phone.file_of(group.page))


@pytest.mark.parametrize("start", ["Rope\n", "Rope, 2.5 yards. "])
def test_two_texts_are_both_kept_without_repeating_what_they_share(group, start):
    group.phone.write(group.page, "kit.gear", start.strip())
    group.to_the_gm()
    group.gm.write(group.page, "kit.gear", f"{start}A lamp")
    group.phone.write(group.page, "kit.gear", f"{start}A sling")
    assert group.to_the_gm().kit.gear == group.to_the_phone().kit.gear == f"{start}A lamp\nA sling"


def test_two_texts_too_long_to_join_are_a_choice(group):
    group.gm.write(group.page, "kit.notes", "g" * 15_000)
    group.phone.write(group.page, "kit.notes", "p" * 15_000)
    group.gm.receive(group.phone.file_of(group.page))
    assert group.gm.offers == {"kit.notes": ("diverged", "theirs")}


def test_the_preview_shows_where_two_long_texts_differ(group):
    for tab, word in ((group.gm, "miller"), (group.phone, "bishop")):
        tab.write(
            group.page, "kit.notes", f"{'Long ago. ' * 100}Owes the {word} dearly. {'So it goes. ' * 100}"
        )
    group.gm.receive(group.phone.file_of(group.page))
    page = draw(group.gm.app).page
    assert ("<mark>miller</mark>" in page, "<mark>bishop</mark>" in page, page.count("Long ago") < 9) == (
        True,
    ) * 3


def test_the_preview_breaks_no_line_that_the_user_did_not(group):
    for tab, letter in ((group.gm, "g"), (group.phone, "p")):
        tab.write(group.page, "kit.notes", letter * 15_000)
    group.gm.receive(group.phone.file_of(group.page))
    cells = re.findall(r'<td [^>]*dir="auto">(.*?)</td>', draw(group.gm.app).page, re.DOTALL)
    assert ["\n" in cell for cell in cells] == [False, False]


def test_two_laptops_keep_both_their_notes_and_their_saved_groups(group):
    gm, other = group.gm, Tab()
    other.receive(gm.backup())
    for tab, name in ((gm, "Riders"), (other, "Scouts")):
        tab.write(group.campaign, "table.notes", f"About the {name}")
        tab.save_group(key=group.campaign, name=name)
    gm.receive(other.backup())
    gm.finish_import()
    table = gm.app.item(group.campaign).table
    assert table.notes == "About the Riders\nAbout the Scouts"
    assert [each.name for each in table.groups] == ["Riders", "Scouts"]


@pytest.mark.parametrize("with_the_players_file", [False, True])
def test_a_merged_backup_brings_the_table_its_seats_and_who_is_away(group, with_the_players_file):
    gm, phone = group.gm, group.phone
    gm.save_group(key=group.campaign, name="Riders")
    gm.put_away(key=group.campaign)
    phone.receive(gm.backup(), *[gm.file_of(group.campaign)] * with_the_players_file)
    phone.finish_import()
    assert phone.app.item(group.campaign).table == gm.app.item(group.campaign).table
    assert phone.app.item(group.page).seat == gm.app.item(group.page).seat


def test_a_players_backup_never_takes_the_table_away(group):
    before = group.gm.everything
    group.gm.receive(group.phone.backup())
    group.gm.finish_import()
    assert [parts.differing(each, group.gm.everything[key]) for key, each in before.items()] == [[], []]
    assert group.gm.app.item(group.campaign).table


def test_a_character_that_never_played_has_no_play_to_choose():
    group = Group()
    group.gm.play(key=group.campaign, move="set_clock", day=4, hour=9)
    group.to_the_gm()
    group.phone.write(group.page, "build.story", "Born in a fen")
    group.gm.receive(group.phone.file_of(group.page))
    assert group.gm.offers == {"build.story": ("newer", "theirs")}


def test_a_turn_that_was_begun_elsewhere_stays_there():
    group = Group("vers")
    group.phone.write(group.page, "build.stamina", 3)
    group.phone.play(move="act", ability={"size": "complex"})
    play = group.to_the_gm().play
    assert (play.acted, play.fatigue.used_this_turn, play.fatigue.spent) == (False, 0, 3)
    assert group.to_the_gm().play == play
    assert group.to_the_phone().play.acted is False


def test_the_gms_rolls_stay_on_her_device(group):
    gm = group.gm
    gm.play(key=group.page, move="roll_check", trait="attribute:perception", difficulty="Great", roll=-3)
    gm.play(key=group.page, move="spend", cost=1)
    assert [line.text for line in lines(group.to_the_phone())] == ["Effort: 1 Stamina"]
    group.phone.play(key=group.page, move="spend", cost=1)
    gm.receive(group.phone.file_of(group.page))
    gm.finish_import(take=gm.choosing({"play.tracks": "theirs"}))
    assert [line.private for line in gm.app.item(group.page).play.log] == [True, False, False]


def test_new_files_wait_with_the_one_that_needs_a_word(group):
    group.phone.write(group.page, "kit.notes", "Owes the miller")
    before = group.gm.everything
    group.gm.receive(documents.write(example("spy")), group.phone.file_of(group.page))
    assert group.gm.everything == before
    group.gm.finish_import()
    assert group.gm.named("Brother Osric")


@pytest.mark.parametrize("revive", [False, True])
def test_a_second_saved_page_adds_nobody_before_it_asks(revive):
    source, tab = Tab(), Tab()
    knight, adept = source.example(), source.example("adept")
    tab.receive(source.file_of(knight))
    tab.delete()
    source.save_page(with_data=True)
    opened = Tab(tab.shared, embedded=source.device.given[-1])
    opened.take_embedded()
    assert not opened.everything
    assert "what was deleted here: Sir Aldric Thorne" in draw(opened.app).page
    opened.finish_import(revive=revive)
    assert set(opened.everything) == {adept, *[knight] * revive}


def test_a_saved_page_that_was_turned_down_does_not_ask_again():
    source, tab = Tab(), Tab()
    source.example()
    source.save_page(with_data=True)
    tab.example("mage")
    for asks in (True, False):
        opened = Tab(tab.shared, embedded=source.device.given[-1])
        opened.take_embedded()
        assert bool(opened.app.pending_import.opened_files) == asks
        opened.cancel_import()


def test_fields_that_we_do_not_know_survive_a_merge(group):
    group.phone.write(group.page, "kit.notes", "Owes the miller")
    data = json.loads(group.phone.file_of(group.page))
    data["build"]["eyes"], data["portrait"] = "green", "page.png"
    group.gm.receive(json.dumps(data))
    group.gm.finish_import()
    data = json.loads(group.gm.file_of(group.page))
    assert (data["build"]["eyes"], data["portrait"]) == ("green", "page.png")


@pytest.mark.parametrize(
    ("name", "stem"),
    [("किशोरी", "किशोरी"), ("น้ำผึ้ง", "น้ำผึ้ง"), ("Éloise / 2?", "Éloise-2"), ("???", "unnamed")],
)
def test_a_file_is_named_in_the_characters_own_script(name, stem):
    assert documents.file_name(replace(deryni(), name=name).title) == f"{stem}-second-wind.json"


def test_a_wound_that_both_devices_know_counts_once(group):
    group.phone.play(move="add_modifier", name="Wound", value=-1)
    group.to_the_gm()
    group.gm.play(key=group.page, move="change_modifier", index=0, title="Wound", name="Wound", value=-2)
    group.phone.play(move="add_modifier", name="Blessed", value=1)
    for page in (group.to_the_gm(), group.to_the_phone()):
        assert [(each.name, each.value) for each in page.play.modifiers] == [("Wound", -2), ("Blessed", 1)]


def test_going_back_to_a_backup_asks_for_no_sending_of_its_older_rules(group):
    backup = group.gm.backup()
    group.add_a_gift("Marsh Sense")
    group.to_the_phone(group.campaign)
    group.gm.receive(backup)
    group.gm.replace_everything()
    assert not group.gm.view_of(address_of(group.campaign)).send_again


def test_a_reload_closes_the_dialog_about_a_backup_that_it_has_dropped(group):
    group.gm.receive(group.gm.backup())
    group.gm.show(dialog="replace")
    assert draw(group.gm.app).dialog
    assert not draw(group.gm.reloaded().app).dialog
