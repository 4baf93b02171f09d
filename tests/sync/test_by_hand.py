"""Letters and updates as links, files and codes, handled as people handle them."""

from random import Random

import pytest

from secondwind.files import links
from secondwind.sync.protocol import offline
from tests.games.deryni.fighters import KNIGHT, PRIEST
from tests.party import Device
from tests.support import Tab


@pytest.fixture
def phone(apart):
    phone = apart.joins(KNIGHT)
    phone.move("spend", cost=1)
    return phone


def as_a_file(link):
    return offline.as_a_file("#" + link.partition("#")[2])


@pytest.mark.parametrize(
    "handled",
    [
        "Here is mine: {} see you Friday".format,
        "<{}>".format,
        lambda link: link[:90] + "\r\n" + link[90:],
        as_a_file,
    ],
)
def test_a_link_survives_a_chat(apart, phone, handled):
    apart.gm.import_text(text=handled(phone.post()))
    assert apart.at_the_table(phone).play.stamina_marked == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_several_letters_come_in_at_once_and_one_bad_file_stops_none(apart, phone, encoding):
    other = apart.joins(PRIEST)
    other.move("spend", cost=2)
    files = [as_a_file(each).encode(encoding) for each in (phone.post(), phone.post()[:-20], other.post())]
    apart.gm.receive(*files)
    assert [apart.at_the_table(each).play.stamina_marked for each in (phone, other)] == [1, 2]
    assert "file-2.json: It is cut off" in str(apart.gm.app.pending_import) + apart.gm.app.notice.text


def test_a_letter_read_twice_counts_once(apart, phone):
    link = phone.post()
    apart.gm.import_text(text=link)
    assert apart.gm.import_text(text=link) == "The table has had those changes from Knight"
    assert apart.at_the_table(phone).play.stamina_marked == 1


def test_post_in_the_wrong_hands_says_whose_it_is(apart, phone):
    letter, update, stranger = phone.post(), apart.gm.post(), Device(apart)
    assert "a player's changes, for the GM" in phone.attempt("import_text", text=letter).text
    assert "the GM's changes, for the players" in apart.gm.attempt("import_text", text=update).text
    assert "has not joined" in Tab().attempt("import_text", text=update).text
    stranger.go(address=apart.invitation)
    stranger.join(character="handed", live=False)
    assert "Has the GM had your changes?" in stranger.attempt("import_text", text=update).text


def test_a_series_of_codes_is_read_in_any_order_and_a_stale_one_starts_it_again(apart, phone):
    rng = Random(1)
    phone.write("character:knight", "kit.notes", rng.randbytes(1500).hex())
    stale, fresh = (offline.in_pieces(links.POST + phone.post().partition(links.POST)[2]) for _ in range(2))
    assert len(fresh) > 2
    rng.shuffle(fresh)
    apart.gm.show(dialog="scan")
    for piece in (stale[0], fresh[0], *fresh[:-1]):
        apart.gm.scanned(text=piece, keep_dialog=True)
    assert apart.at_the_table(phone).play.stamina_marked == 0
    apart.gm.scanned(text=fresh[-1], keep_dialog=True)
    assert apart.at_the_table(phone).play.stamina_marked == 1
    assert apart.gm.app.navigation.dialog == "scan"


def test_another_kind_of_code_is_named_as_such(phone):
    assert "not one of Second Wind's" in phone.attempt("scanned", text="WIFI:S:tavern;;").text
