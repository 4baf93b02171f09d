import base64
import zlib

import pytest

from secondwind.files import links, starter
from secondwind.files.errors import Unreadable
from secondwind.files.stat_block import bent_rules, stat_block
from tests.support import example

SITE = "https://example.org/second-wind/"


@pytest.mark.parametrize("name", [each.file.removesuffix(".json") for each in starter.examples()])
def test_a_link_fits_a_qr_code_and_gives_the_same_sheet(name):
    character = example(name)
    link = links.link(character, SITE)
    (arrived,) = links.read(links.payload_in(link)).items
    assert link.startswith(SITE + "#/")
    assert len(link) < links.QR_CAPACITY
    assert (stat_block(arrived), bent_rules(arrived)) == (stat_block(character), bent_rules(character))


def test_a_link_that_mail_has_wrapped_still_opens():
    link = links.link(example("mage"), SITE)
    wrapped = "\r\n".join(link[start : start + 72] for start in range(0, len(link), 72))
    assert links.payload_in(wrapped) == links.payload_in(link)


def packed(data):
    return base64.urlsafe_b64encode(zlib.compress(data)).decode()


@pytest.mark.parametrize(
    ("payload", "message"),
    [
        (links.payload_in(links.link(example("mage"), ""))[:-20], "cut off or damaged"),
        ("not-a-character", "cut off or damaged"),
        ("é", "cut off or damaged"),
        (packed(b" " * 50_000_000), "over 1 MB"),
        ("A" * 2_000_001, "over 1 MB"),
    ],
    ids=["cut", "other text", "not base64", "unpacks to 50 MB", "too long"],
)
def test_a_bad_link_says_why(payload, message):
    with pytest.raises(Unreadable, match=message):
        links.read(payload)
