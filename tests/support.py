"""The app without a browser: storage that can fail, a device that remembers, and characters to hand."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

from secondwind.app.changes import Change, save
from secondwind.app.commands import Command
from secondwind.app.dispatch import dispatch
from secondwind.app.exchange.incoming import choice_key, merges
from secondwind.files import codec, documents, starter
from secondwind.files.keys import STEPS
from secondwind.files.records import key_of
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.content import DeryniSkill
from secondwind.games.plain_fudge.character import PlainCharacter
from secondwind.games.vers.character import VersCharacter
from secondwind.site import rules_pages
from secondwind.startup import new_app
from secondwind.storage.backend import CannotStore, MemoryStorage
from secondwind.ui import screens
from tests.wires import FakeWire

rules_pages.add_to_templates(Path(__file__).parents[1])
# Gives each tab its dice and ids.
seeds = Random(0)


class PowerCut(BaseException):
    """The tab is gone, so nothing may catch this."""


class FrailStorage(MemoryStorage):
    """It holds `quota` characters, and loses power after `writes_left` more writes."""

    def __init__(self, quota=None):
        super().__init__()
        self.quota, self.writes_left = quota, None
        # Set it to a list, to learn how full each write leaves the storage.
        self.levels = None

    @property
    def used(self):
        """Not counting undo steps, which give way to anything else."""
        return sum(len(key) + len(text) for key, text in self.texts.items() if not key.startswith(STEPS))

    @property
    def used_by_steps(self):
        return sum(len(key) + len(text) for key, text in self.texts.items() if key.startswith(STEPS))

    def set(self, key, text):
        self._write()
        growth = len(text) - len(self.texts[key]) if key in self.texts else len(key) + len(text)
        if self.quota is not None and growth > 0 and self.used + self.used_by_steps + growth > self.quota:
            raise CannotStore
        super().set(key, text)
        if self.levels is not None:
            self.levels.append(self.used)

    def remove(self, key):
        self._write()
        super().remove(key)

    def _write(self):
        if self.writes_left == 0:
            raise PowerCut
        if self.writes_left:
            self.writes_left -= 1


class FakeDevice:
    version, site_url, platform = "1.0.0", "https://example.org/wind/", "desktop"
    is_saved_page = installed = can_share = update_ready = persistent = wide = False

    def __init__(self, embedded=""):
        self.embedded, self.given, self.errors = embedded, [], []
        self.wire = FakeWire()

    def download(self, name, text, then=""):
        self.given.append(text)

    share = download

    def copy(self, text):
        self.given.append(text)

    save_page = copy

    def ask_to_persist(self):
        self.persistent = True

    def print(self):
        self.given.append("print")

    apply_update = repair = print

    def report(self, error):
        self.errors.append(error)


class Tab:
    """`tab.undo()` dispatches the action of that name, and fails the test if it is refused."""

    def __init__(self, shared=None, session=None, embedded=""):
        self.shared, self.session = shared or FrailStorage(), session or FrailStorage()
        self.device, self.time = FakeDevice(embedded), 1_800_000_000
        dice = Random(seeds.getrandbits(64))
        self.app = new_app(self.shared, self.session, self.device, dice, lambda: self.time)

    def save(self, label, items, **fields):
        """Stores what a test has made, with no action."""
        save(self.app, Change(label, items, **fields))

    def attempt(self, action, /, *, keep_dialog=False, if_refused="", field_labels=None, **values):
        return self.run(Command(action, values, keep_dialog, if_refused), labels=field_labels)

    def press(self, data_do, form):
        """A drawn control, by its attribute."""
        return self.run(Command(*json.loads(data_do)), form)

    def run(self, command, form=None, labels=None):
        dispatch(self.app, command, form, labels)
        for error in self.device.errors:
            raise error
        return self.app.notice

    def __getattr__(self, action):
        # Python also comes here when a property raises AttributeError. Running it again lets that out.
        if hasattr(type(self), action) or action.startswith("_"):
            return object.__getattribute__(self, action)

        def act(**values):
            notice = self.attempt(action, **values)
            assert notice.tone != "refused", notice.text
            return notice.text

        return act

    def agreeing(self, said):
        """What is said once the user has agreed to delete for good, if the last action asked about that."""
        asked = self.app.navigation.dialog_args.get("asked")
        return getattr(self, asked)() if asked else said

    def reloaded(self):
        return Tab(self.shared, self.session)

    def beside(self):
        """Another tab of the same browser."""
        return Tab(self.shared)

    @property
    def here(self):
        return self.app.item(self.app.navigation.key)

    @property
    def everything(self):
        self.app.store.sync()
        return {key: self.app.library.get(key) for key in self.app.library.keys("character:", "campaign:")}

    def view_of(self, address):
        """What the screen at that address would be drawn from."""
        here, self.app.navigation = self.app.navigation, replace(self.app.navigation, address=address)
        try:
            return screens.page(self.app)[0]
        finally:
            self.app.navigation = here

    def named(self, name):
        (found,) = (each for each in self.everything.values() if each and each.title == name)
        return found

    def example(self, name="knight"):
        self.open_example(file=f"{name}.json")
        return self.app.navigation.key

    def file_of(self, item):
        self.export(key=item if isinstance(item, str) else key_of(item))
        return self.device.given[-1]

    def backup(self):
        self.back_up()
        self.backup_kept()
        return self.device.given[-1]

    @property
    def offers(self):
        """Those of the waiting import, as {part: (relation, advice)}."""
        return {
            offer.part: (offer.relation, offer.advice) for each in merges(self.app) for offer in each.offers
        }

    def choosing(self, choices):
        """{part: choice} as the preview's form would give it."""
        return {
            choice_key(index, offer): choices[offer.part]
            for index, each in enumerate(merges(self.app))
            for offer in each.offers
            if offer.part in choices
        }

    def write(self, key, path, text):
        return self.set_field(key=key, path=path.split("."), label=path, value=text)

    def receive(self, *texts):
        return self.import_files(
            files=[(f"file-{number}.json", text) for number, text in enumerate(texts, 1)]
        )


def example(name):
    return documents.read(
        next(each for each in starter.examples() if each.file == f"{name}.json").data()
    ).items[0]


def with_a_rulebook(character):
    """Under a campaign whose own lists are too long for a code."""
    rng, rules = Random(1), character.rules
    skills = tuple(
        DeryniSkill(f"{rng.getrandbits(64):x}", note=f"{rng.getrandbits(99):x}") for _ in range(300)
    )
    return replace(character, rules=replace(rules, campaign="fens", skills=(*rules.skills, *skills)))


def _character(kind, game, id, options, play, build):
    rules = starter.rules(game)
    character = codec.read({"id": id, "name": id.title(), "build": build, "play": play or {}}, kind)
    return replace(character, rules=replace(rules, options=replace(rules.options, **options or {})))


def deryni(stamina="Fair", power=None, *, id="bob", options=None, play=None, **build):
    attributes = {"stamina": str(stamina)} | ({} if power is None else {"power": str(power)})
    build = {
        "blood": "human" if power is None else "full",
        **build,
        "attributes": attributes | build.get("attributes", {}),
    }
    return _character(DeryniCharacter, "deryni", id, options, play, build)


def plain(
    id="aldo", *, preset="fudge", options=None, play=None, npc=False, ladder=None, skills=None, **build
):
    """`skills` are by name. They lie in no slot, so the method is subjective unless the options give one."""
    build["skills"] = [{"name": name, "level": level} for name, level in (skills or {}).items()]
    character = _character(
        PlainCharacter, preset, id, {"method": "subjective", **(options or {})}, play, build
    )
    rules = replace(character.rules, ladder=replace(character.rules.ladder, **ladder or {}))
    return replace(character, npc=npc, rules=rules)


def vers(stamina=3, resolve=3, *, id="ann", options=None, play=None, **build):
    """With no Power Level, unless the options give one."""
    options = {"power_level": None, **(options or {})}
    return _character(
        VersCharacter, "vers", id, options, play, {"stamina": stamina, "resolve": resolve, **build}
    )
