"""A long, shared campaign as a release stored and sent it. Never edit or remake these fixtures."""

import json
from dataclasses import fields, is_dataclass

import pytest

from secondwind.app.chronicle_reading import ChapterFilter, ChronicleReader
from secondwind.core.event import Unrecognised
from secondwind.files import chronicle_pages
from secondwind.files.header import VERSION
from secondwind.files.keys import SHARED
from secondwind.files.records import key_of
from secondwind.sync.protocol import records
from tests.files.make_fixtures import FIXTURES
from tests.support import Tab

FOLDERS = sorted(each.parent for each in FIXTURES.glob("*/long-campaign-gm.json"))
pytestmark = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
BLAZON = "Azure, a chevron or between three mullets argent"


def text(folder, name):
    return (folder / f"long-campaign-{name}").read_text("utf-8")


def device(folder, name):
    tab = Tab()
    tab.shared.texts = json.loads(text(folder, f"{name}.json"))["records"]
    return tab.reloaded()


def knight(tab):
    (found,) = (
        each for each in tab.everything.values() if getattr(each, "npc", 1) is False and each.kit.pinned
    )
    return found


def not_understood(value):
    """Whatever the reader only keeps for writing back, as it would a field that had been renamed."""
    if isinstance(value, Unrecognised) or getattr(value, "unknown", None):
        return [value]
    inside = [getattr(value, each.name) for each in fields(value)] if is_dataclass(value) else value
    return (
        [one for each in inside for one in not_understood(each)] if isinstance(inside, list | tuple) else []
    )


@pytest.mark.parametrize("name", ["gm", "phone"])
def test_every_field_of_every_record_is_understood(folder, name):
    tab = device(folder, name)
    library = tab.app.library
    pages = library.chronicles.pages(tab.named("Gwynedd").id).values()
    entries = [
        chronicle_pages.read_entry(each) for page in pages for each in chronicle_pages.read(page).values()
    ]
    shared = [records.record_in(library.store.texts[key]) for key in library.keys(SHARED)]
    assert shared
    assert len(entries) > 100 if name == "gm" else not entries
    assert library.set_aside(thorough=True) == []
    assert not_understood([*tab.everything.values(), *entries, *shared]) == []


def test_the_table_is_as_it_was_left(folder):
    gm = device(folder, "gm")
    campaign, character = gm.named("Gwynedd"), knight(gm)
    assert (campaign.blazon, character.kit.blazon, character.kit.pinned) == (BLAZON, BLAZON, ("riding",))
    assert ([each.level for each in character.play.wounds], character.round) == (["hurt"], 1)
    assert [len(each) for each in (character.growth.gains, character.growth.birthdays)] == [2, 1]

    chapters = ChronicleReader(gm.app, campaign, ChapterFilter("all")).chapters()
    assert [each.end.folded for each in chapters[:-1]] == [True] * 2 + [False] * 26

    gm.bring_in(key=f"campaign:{campaign.id}", encounter="0")
    gm.add_npc(key=f"campaign:{campaign.id}", line="Ferryman")
    bandit, wolf, ferryman = map(gm.named, ("Bandit 3", "Wolf", "Ferryman 2"))
    assert (str(bandit.grown.level("sword")), bandit.build.armour, wolf.stamina_boxes) == (
        "Fair",
        "leather",
        6,
    )
    assert ferryman.build.weapons == ("club",)


def post(tab):
    tab.send_by_hand(key=key_of(tab.named("Gwynedd")))
    return tab.app.navigation.dialog_args["address"]


def test_a_seated_phone_carries_on_and_its_unsent_move_counts_once(folder):
    gm, phone = device(folder, "gm"), device(folder, "phone")
    before = knight(gm).play
    for _ in range(2):
        gm.attempt("import_text", text=text(folder, "letter.txt"))
        gm.import_text(text=post(phone))
    assert knight(gm).play.combat.physical == before.combat.physical + 2

    gm.play(key=key_of(knight(gm)), move="change_fudge_points", by=5)
    phone.import_text(text=post(gm))
    assert knight(phone).play.combat == knight(gm).play.combat
    assert knight(phone).play.fudge_points == before.fudge_points + 5
    assert phone.app.player_of(key_of(knight(phone))).membership.moves == ()


@pytest.mark.parametrize(
    ("reader", "name", "sender"),
    [("gm", "letter", "A player's device"), ("phone", "update", "The GM's device")],
)
def test_post_is_read_by_its_own_release_and_any_other_says_who_must_update(folder, reader, name, sender):
    tab = device(folder, reader)
    before = knight(tab)
    notice = tab.attempt("import_text", text=text(folder, f"{name}.txt"))
    outdated = folder.name != f"v{VERSION}"
    assert notice.text.startswith(f"{sender} has an older Second Wind. Update the app there") == outdated
    assert (knight(tab) == before) == outdated


def test_an_old_invitation_can_be_taken_up(folder):
    gm, newcomer = device(folder, "gm"), Tab()
    newcomer.go(address=text(folder, "invitation.txt"))
    newcomer.join(character="new", live=False)
    assert newcomer.named("Gwynedd").rules == gm.named("Gwynedd").rules
    assert gm.import_text(text=post(newcomer)) == "A player asks to join"
