"""The GM awards on her laptop while the player raises on a phone, and files go both ways."""

from itertools import product

import pytest

from secondwind.app.navigation import address_of
from secondwind.mechanics.growth import unseen_gains
from tests.app.test_exchanging import Group
from tests.ui.user import User


class Growing(Group):
    def __init__(self):
        super().__init__()
        self.phone.write(self.page, "build.age", 20)
        self.to_the_gm()
        self.gm.give_verdict(character=self.page, papers=["background", "sheet"], status="approved")
        self.at_the_table("award", experience=5)
        self.to_the_phone()

    def at_the_table(self, move, **arguments):
        self.gm.play(key=self.page, move=move, **arguments)

    def on_the_phone(self, move, **arguments):
        self.phone.play(key=self.page, move=move, **arguments)

    def carry(self, ways):
        for way in ways:
            self.to_the_gm() if way == "G" else self.to_the_phone()

    @property
    def copies(self):
        return [tab.app.item(self.page) for tab in (self.gm, self.phone)]


@pytest.fixture
def group():
    return Growing()


def names(gains):
    return sorted(each.name for each in gains)


@pytest.mark.parametrize("ways", ["".join(each) for each in product("GP", repeat=3) if len(set(each)) == 2])
def test_awards_grants_and_gains_all_arrive_once_in_any_order(group, ways):
    group.at_the_table("award", experience=3)
    group.at_the_table("raise_trait", trait="attribute:rank", free=True)
    group.at_the_table("birthday")
    for trait in ("skill:riding", "skill:riding", "skill:bow"):
        group.on_the_phone("raise_trait", trait=trait)
    group.carry(ways)
    for page in group.copies:
        assert names(page.growth.gains) == ["Bow", "Rank", "Riding", "Riding"]
        assert (page.growth.points, page.grown.age, page.growth_reminders()) == (5 + 3 + 1 - 3, 21, [])
        assert all(each.stands for each in page.approvals())
    assert names(unseen_gains.unseen(group.copies[0])) == ["Bow", "Riding", "Riding"]


def test_files_that_cross_in_the_post_double_nothing(group):
    group.at_the_table("raise_trait", trait="attribute:rank", free=True)
    group.at_the_table("award", experience=2)
    group.on_the_phone("raise_trait", trait="skill:bow")
    for _ in range(2):
        files = [tab.file_of(group.page) for tab in (group.phone, group.gm)]
        for tab, file in zip((group.gm, group.phone), files, strict=True):
            tab.receive(file)
            if tab.app.pending_import.opened_files:
                tab.finish_import()
        assert [(names(each.growth.gains), each.growth.points) for each in group.copies] == [
            (["Bow", "Rank"], 6)
        ] * 2


@pytest.mark.parametrize("ways", ["GP", "PG"])
def test_a_step_or_birthday_that_both_entered_counts_once_and_every_award_counts(group, ways):
    for play in (group.at_the_table, group.on_the_phone):
        play("award", experience=2)
        play("birthday")
        play("raise_trait", trait="skill:bow")
        play("pass_days", days=1)
    group.on_the_phone("award", experience=1)
    group.at_the_table("award", experience=4)
    group.carry(ways)
    assert [(each.growth.points, each.grown.age) for each in group.copies] == [(5 + 2 + 2 + 1 + 4, 21)] * 2


def test_a_gain_that_is_taken_back_goes_from_the_gms_copy_too(group):
    group.on_the_phone("raise_trait", trait="skill:bow")
    group.to_the_gm()
    group.on_the_phone("take_back_gain", gain="0")
    group.at_the_table("award", experience=1)
    group.carry("PG")
    assert [(each.growth.gains, each.growth.points) for each in group.copies] == [((), 6)] * 2


def test_points_spent_on_both_devices_leave_a_debt_and_lose_no_gain(group):
    group.at_the_table("award", experience=1)
    group.to_the_phone()
    group.at_the_table("raise_trait", trait="attribute:agility")
    group.on_the_phone("raise_trait", trait="attribute:stamina")
    page = group.to_the_gm()
    assert names(page.growth.gains) == ["Agility", "Stamina"]
    assert [each.text for each in page.growth_reminders()] == ["6 Experience Points more spent than awarded."]


def previewed(tab, file):
    tab.receive(file)
    return [[cell.text for cell in row.all("th", "td")] for row in User(tab).view.all("tr")]


def test_the_preview_words_each_part_by_itself(group):
    group.on_the_phone("raise_trait", trait="skill:bow")
    group.at_the_table("award", experience=3)
    group.at_the_table("birthday")
    rows = previewed(group.gm, group.phone.file_of(group.page))
    assert ["Experience Points in all", "8", "5"] in rows
    assert ["Experience Points spent", "0", "1"] in rows
    assert ["Bow, in play", "none", "built Poor, raised on Day 1"] in rows
    assert ["Birthdays in play", "1", "0"] in rows


def test_what_the_gm_has_seen_stays_on_her_device_and_outlasts_an_import(group):
    group.on_the_phone("raise_trait", trait="skill:bow")
    group.to_the_gm()
    group.gm.see_gains(character=group.page)
    assert "gains_seen" not in group.gm.file_of(group.page)
    group.on_the_phone("raise_trait", trait="skill:riding")
    group.to_the_gm()
    assert names(unseen_gains.unseen(group.gm.reloaded().app.item(group.page))) == ["Riding"]


def test_undo_takes_back_an_import_of_gains(group):
    before = group.copies[0].growth
    group.on_the_phone("raise_trait", trait="skill:bow")
    assert group.to_the_gm().growth != before
    group.gm.undo()
    assert group.copies[0].growth == before


@pytest.mark.parametrize(
    ("move", "arguments"),
    [
        ("award", {"experience": 2}),
        ("raise_trait", {"trait": "skill:bow"}),
        ("raise_trait", {"trait": "attribute:rank", "free": True}),
        ("birthday", {}),
        ("pass_year", {}),
    ],
)
def test_each_move_is_undone_and_redone_at_the_table(group, move, arguments):
    def state():
        return group.copies[0].growth, group.copies[0].gm

    group.gm.go(address=address_of(group.campaign))
    before = state()
    group.at_the_table(move, **arguments)
    after = state()
    group.gm.undo()
    assert state() == before != after
    group.gm.redo()
    assert state() == after
