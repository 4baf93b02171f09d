"""Three devices pass files, links and backups in any order, late and twice over."""

import re
from dataclasses import replace
from functools import cache
from itertools import count

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from secondwind.app.exchange.incoming import merges
from secondwind.files import documents, links
from secondwind.files.records import key_of
from secondwind.storage import deleted
from secondwind.ui.render import draw
from tests.support import FrailStorage, Tab

pytestmark = pytest.mark.slow

DEVICES = st.sampled_from(["gm", "ann", "bob"])
FIELDS = st.sampled_from(["kit.gear", "kit.notes", "build.story", "gm.notes", "table.notes"])
FORMS = st.sampled_from(["file", "link", "campaign", "backup"])
SECRET = ("gm.notes", "table.notes")


def words_in(text):
    """Everything that is typed is a word of its own, so it can be followed wherever it goes."""
    return set(re.findall(r"word\d+x", text))


def words_of(items):
    """A log that merely mentions a word does not count as keeping it."""
    unlogged = (each.with_play(log=()) if hasattr(each, "play") else each for each in items)
    return words_in(repr([replace(each, rules=None) for each in unlogged]))


def house_rules(item):
    """The GM only ever adds one, so more is later."""
    return sum(each.name.startswith("House") for each in item.rules.weapons)


@cache
def a_group(game):
    gm, ann, bob = Tab(), Tab(), Tab()
    gm.create_campaign(game=game, name="Marches")
    campaign = gm.app.navigation.key
    ann.receive(gm.file_of(campaign))
    ann.create(rules=campaign, name="Page")
    page = ann.app.navigation.key
    gm.receive(ann.file_of(page))
    bob.receive(ann.file_of(page), ann.file_of(campaign))
    return campaign, page, {"gm": gm.shared.texts, "ann": ann.shared.texts, "bob": bob.shared.texts}


class Exchanges(RuleBasedStateMachine):
    game = "deryni"

    def __init__(self):
        super().__init__()
        self.campaign, self.page, stored = a_group(self.game)
        self.tabs = {}
        for seed, (name, texts) in enumerate(stored.items(), 10**6):
            storage = FrailStorage()
            storage.texts = dict(texts)
            self.tabs[name] = Tab(storage)
            self.tabs[name].app.rng.seed(seed)
        self.post, self.numbers = [], count()
        # Words that someone chose to type over, take back or give up.
        self.retired, self.secrets, self.gifts = set(), set(), set()

    @rule(device=DEVICES, field=FIELDS, over=st.booleans())
    def type(self, device, field, over):
        tab, word = self.tabs[device], f"word{next(self.numbers)}x"
        section, name = field.split(".")
        key = self.campaign if section == "table" else self.page
        if (holder := getattr(tab.app.item(key), section)) is None:
            return
        old = getattr(holder, name)
        # Long enough that a preview which cut texts short would hide the word.
        tab.write(key, field, f"{'' if over else old}\n{'and so on ' * 40}{word}")
        self.retired |= words_in(old) if over else set()
        self.secrets |= {word} if field in SECRET else set()

    @rule(device=DEVICES, deed=st.sampled_from(["mark", "rest", "luck", "wound", "gift"]))
    def play(self, device, deed):
        tab, word = self.tabs[device], f"word{next(self.numbers)}x"
        if self.game == "vers":
            self._play_vers(tab, deed, word)
            return
        if deed == "gift":
            tab.edit(key=self.page, edit="take_trait", list_id="gifts", name=word, label="")
            self.gifts.add(word)
            return
        moves = {
            "mark": {"move": "spend", "cost": 1},
            "rest": {"move": "rest", "minutes": 90},
            "luck": {"move": "change_fudge_points", "by": 1},
            "wound": {"move": "add_modifier", "name": word, "value": -1},
        }
        if self.game == "fudge":
            moves |= {"mark": {"move": "mark_wound", "level": "hurt"}, "rest": {"move": "rest_a_week"}}
        said = tab.attempt("play", key=self.page, **moves[deed])
        assert said.tone != "refused" or "passed out" in said.text

    def _play_vers(self, tab, deed, word):
        moves = {
            "mark": {"move": "roll_defence", "track": "morale", "their_damage": 3, "total": 12},
            "rest": {"move": "night"},
            "luck": {"move": "award", "experience": 1},
            "wound": {"move": "gain_advantage", "name": word, "points": 0},
        }
        if deed == "gift":
            tab.add(key=self.page, path=["build", "advantages"], value={"name": word}, label="")
        else:
            tab.play(key=self.page, **moves[deed])

    @rule(at_once=st.booleans())
    def change_a_rule(self, at_once):
        gm, row = self.tabs["gm"], {"name": f"House {next(self.numbers)}"}
        gm.amend(key=self.campaign, amendment="save_entry", list_id="weapons", row=row, label="")
        if at_once:
            self.accept_the_update("gm")

    @rule(device=DEVICES)
    def accept_the_update(self, device):
        tab = self.tabs[device]
        if tab.app.library.out_of_date(tab.app.item(self.page)):
            tab.adopt_rules(keys=[self.page], rules=self.campaign)

    @invariant()
    def an_update_is_offered_just_when_it_is_later(self):
        for tab in self.tabs.values():
            page, campaign = tab.app.item(self.page), tab.app.item(self.campaign)
            assert tab.app.library.out_of_date(page) == (house_rules(campaign) > house_rules(page))

    @rule(sender=DEVICES, form=FORMS, receiver=DEVICES)
    def hand_over(self, sender, form, receiver):
        self.send(sender, form)
        self.receive(receiver, letter=0, choice=None, typing_meanwhile=None)

    @rule(device=DEVICES, form=FORMS)
    def send(self, device, form):
        tab = self.tabs[device]
        keys = {"campaign": [self.campaign], "backup": [self.campaign, self.page]}.get(form, [self.page])
        if form == "link":
            text = links.link(tab.app.item(self.page), "").url
            contents = links.read(links.payload_in(text))
        else:
            contents = documents.read(text := tab.backup() if form == "backup" else tab.file_of(keys[0]))
        assert form == "backup" or not (words_in(text) | words_of(contents.items)) & self.secrets
        self.post.append(
            (text, words_of(contents.items), {key: house_rules(tab.app.item(key)) for key in keys})
        )

    @precondition(lambda self: self.post)
    @rule(
        device=DEVICES,
        letter=st.integers(0, 5),
        choice=st.sampled_from([None, None, None, "mine", "theirs"]),
        typing_meanwhile=st.none() | FIELDS,
    )
    def receive(self, device, letter, choice, typing_meanwhile):
        tab, (text, words, editions) = self.tabs[device], self.post[-1 - letter % len(self.post)]
        before, rules_before = (
            words_of(tab.everything.values()),
            {key: house_rules(tab.app.item(key)) for key in editions},
        )
        tab.import_text(text=text)
        if text.startswith(links.ROUTE):
            tab.accept_link()
        shown = set()
        if tab.app.pending_import.opened_files:
            if typing_meanwhile:
                self.type(device, typing_meanwhile, over=False)
                before = words_of(tab.everything.values())
            shown = words_in(draw(tab.app).page.partition("<footer")[0])
            parts = [offer.part for each in merges(tab.app) for offer in each.offers if offer.part != "rules"]
            tab.finish_import(take=tab.choosing(dict.fromkeys(parts if choice else (), choice)))
        after = words_of(tab.everything.values())
        lost, left_behind = before - after, words - after

        assert lost | left_behind <= shown | (left_behind & self.retired)
        assert lost <= words_in("".join(each.record for each in deleted.entries(tab.app.store.texts)))
        # As advised, words go only if someone gave them up. Two lists of Gifts need a choice, and are shown.
        assert choice or lost | left_behind <= self.retired | self.gifts
        self.retired |= lost | left_behind
        for key, edition in editions.items():
            assert house_rules(tab.app.item(key)) == max(edition, rules_before[key])
        assert {key_of(each) for each in tab.everything.values()} == {self.campaign, self.page}
        assert self.tabs["gm"].app.item(self.campaign).table

    def teardown(self):
        for tab in self.tabs.values():
            assert tab.beside().everything == tab.everything


class VersExchanges(Exchanges):
    game = "vers"


class FudgeExchanges(Exchanges):
    game = "fudge"


TestExchanges, TestVersExchanges = Exchanges.TestCase, VersExchanges.TestCase
TestFudgeExchanges = FudgeExchanges.TestCase
# Shrinking a failure would outlast the limit on a test's time.
TestExchanges.settings = TestVersExchanges.settings = TestFudgeExchanges.settings = settings(
    max_examples=25, stateful_step_count=30, phases=[Phase.generate]
)
