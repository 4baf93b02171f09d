import base64
import zlib
from dataclasses import replace

import pytest

from secondwind.core.refusal import Refusal
from secondwind.files import links, starter
from secondwind.files.errors import Unreadable
from secondwind.files.stat_block import bent_rules, stat_block
from secondwind.games.deryni.content import DeryniSkill
from tests.support import deryni, example, with_a_rulebook

SITE = "https://example.org/second-wind/"


def opened(text):
    (arrived,) = links.read(links.payload_in(text)).items
    return arrived


@pytest.mark.parametrize("name", [each.file.removesuffix(".json") for each in starter.examples()])
def test_an_examples_link_is_whole_and_fits_a_chat_message(name):
    character = example(name)
    link = links.link(character, SITE)
    assert link.url.startswith(SITE + "#/")
    assert len(link.url) <= 2000
    assert (opened(link.url), link.whole) == (character, True)


def test_a_campaigns_few_house_rules_travel_whole():
    spy = example("spy")
    rules = replace(
        spy.rules,
        campaign="fens",
        skills=(DeryniSkill("Punting", note="Flat boats."), *spy.rules.skills[3:], spy.rules.skills[0]),
        scores=(),
    )
    assert opened(links.link(replace(spy, rules=rules), SITE).url).rules == rules


def test_under_a_whole_rulebook_a_link_holds_what_the_sheet_and_play_need():
    character = with_a_rulebook(example("adept"))
    link = links.link(character, SITE)
    arrived = opened(link.url)
    assert (link.whole, link.fits_a_code) == (False, True)
    assert (stat_block(arrived), bent_rules(arrived)) == (stat_block(character), bent_rules(character))
    assert (arrived.rules.scores, arrived.rules.bloods) == (character.rules.scores, character.rules.bloods)


def test_a_link_that_could_not_be_opened_is_not_made():
    reasons = {str(number): "r" * 20_000 for number in range(51)}
    with pytest.raises(Refusal, match="no link can hold"):
        links.link(deryni(reasons=reasons), SITE)


def wrapped(link, margin):
    return margin.join(link[start : start + 72] for start in range(0, len(link), 72))


@pytest.mark.parametrize(
    "form",
    [
        lambda link: wrapped(link, "\r\n"),
        lambda link: wrapped(link, "\n> "),
        *(lambda link, words=words: f"{link}{words}" for words in (" thanks!", " a", " ab", " abc", " abcd")),
        lambda link: f"Here he is: <{link}>. Спасибо :-}}",
        lambda link: f"[my mage]({link})",
        lambda link: f"{link}%20thanks!",
    ],
)
def test_a_link_opens_amid_the_words_of_a_message(form):
    assert opened(form(links.link(example("mage"), SITE).url)) == example("mage")


def packed(data):
    return base64.urlsafe_b64encode(zlib.compress(data)).decode()


@pytest.mark.parametrize(
    ("payload", "message"),
    [
        (links.payload_in(links.link(example("mage"), "").url)[:-20], "cut off or damaged"),
        ("not-a-character", "cut off or damaged"),
        ("é", "cut off or damaged"),
        (packed(b" " * 50_000_000), "over 1 MB"),
        ("A" * 2_000_001, "over 1 MB"),
        (packed(b'{"rules": {"starter": "0123456789abcdef"}}'), "newer Second Wind"),
    ],
    ids=["cut", "other text", "not base64", "unpacks to 50 MB", "too long", "other starter rules"],
)
def test_a_bad_link_says_why(payload, message):
    with pytest.raises(Unreadable, match=message):
        links.read(payload)
