"""The list of characters and campaigns, and making or renaming one."""

from secondwind.app.state import App
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.text.names import folded, natural_key
from secondwind.files import starter
from secondwind.files.keys import DELETED
from secondwind.files.records import key_of
from secondwind.games import GAMES, TITLES
from secondwind.ui.games import views_of
from secondwind.ui.markup import do
from secondwind.ui.view import Dialog, Page, among, draws
from secondwind.ui.widgets.cells import cells
from secondwind.ui.widgets.paging import page_of

# Each card reads a whole record, which a start on the roster has to wait for.
PAGE = 12
_FOUND_AT_A_GLANCE = 8
_CELLS_ON_A_CARD = 16


@draws("app/roster")
class Roster(Page):
    def prepare(self) -> None:
        """An NPC is listed at its table, and here only if it has none."""
        app, library, search = self.app, self.app.library, self.typed.get("search", "")
        self.campaigns, self.examples = library.campaigns(), starter.examples()
        tables = {campaign.id for campaign in self.campaigns if campaign.table}
        names = {
            key: each.name
            for key, each in library.summaries().items()
            if not (each.npc and each.table in tables)
        }
        found = (key for key in names if not search or folded(search.strip()) in folded(names[key]))
        self.page = page_of(sorted(found, key=lambda key: (natural_key(names[key]), key)), PAGE, self.typed)
        self.shown, self.anyone = library.characters(self.page.items), bool(names)
        # A search that hides anyone must stay in reach, however few are left.
        self.searchable = len(names) > _FOUND_AT_A_GLANCE or bool(search)
        self.newcomer = not names and not self.campaigns
        self.aside, self.anything_deleted = len(library.set_aside()), bool(library.keys(DELETED))
        self.backup_due = app.store.info.backup_due(app.now) and app.backup_under_way is None

    def home_of(self, character: Character) -> str:
        library = self.app.library
        if campaign := library.table_of(character):
            return campaign.title
        return library.rules_name(character) if character.rules.campaign else TITLES[character.game]

    def party_of(self, campaign: Campaign) -> list[str]:
        """From their summaries, so that no more records are read."""
        seats = self.app.library.seats(campaign).values()
        return sorted((each.name.strip() or "Unnamed" for each in seats if not each.npc), key=natural_key)

    @staticmethod
    def cells_for(left: int, size: int) -> list[str]:
        return cells(_CELLS_ON_A_CARD, spent=size - left, available=left)


class RulesChoice:
    """Campaigns first, then each game's starter rules, by the names that actions know them by."""

    def __init__(self, app: App, fixed: str, game: str = "") -> None:
        campaigns = [each for each in app.library.campaigns() if game in ("", each.game)]
        own = {key_of(each): f"{each.rules.name} (campaign)" for each in campaigns}
        # The example goes last, or a newcomer's first character would be seated there unasked.
        examples = {key: own.pop(key) for key in map(key_of, filter(starter.is_example, campaigns))}
        self.titles = own | ({game: TITLES[game]} if game else TITLES) | examples
        self.fixed, typed = bool(fixed), app.navigation.dialog_typed
        self.chosen = fixed or among(self.titles, typed.get("rules"))
        presets = GAMES[self.chosen].rule_set.PRESETS if self.chosen in GAMES else {}
        self.presets = {name: title for name, (title, _) in presets.items()}
        self.key = among(presets or [self.chosen], typed.get("preset"))
        self.rules = starter.rules(self.key) if starter.is_name(self.key) else app.campaign(self.key).rules


@draws("dialogs/new")
class NewCharacter(Dialog):
    def prepare(self, rules: str = "") -> None:
        self.choice = RulesChoice(self.app, rules)
        self.game = views_of(self.choice.rules.game)
        build = {name: text for name, text in self.typed.items() if name in self.game.FIRST_CHOICES}
        self.on_enter = do("create", rules=self.choice.key, build=build)


@draws("dialogs/manage")
class Manage(Dialog):
    def prepare(self) -> None:
        self.item = item = self.app.item(self.key)
        self.is_character = isinstance(item, Character)
        self.is_example = not isinstance(item, Character) and starter.is_example(item)
        self.path = ["name"] if self.is_character else ["rules", "name"]
        self.name = item.name if isinstance(item, Character) else item.rules.name


@draws("dialogs/shortcuts")
class Shortcuts(Dialog):
    def prepare(self) -> None:
        every = [self.app.item(self.key).rules] if self.key else map(starter.rules, GAMES)
        self.by_game = {TITLES[each.game]: views_of(each.game).shortcuts(each) for each in every}
