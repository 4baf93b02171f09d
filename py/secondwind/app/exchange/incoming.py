"""An import's steps: pair each item with the stored copy, and then ready the results for saving."""

from dataclasses import replace

from secondwind.app import chronicle_writing
from secondwind.app.exchange.merge import Merge, Offer
from secondwind.app.exchange.pending import PendingImport
from secondwind.app.seating import arrive, following_its_campaign, with_free_names
from secondwind.app.state import App
from secondwind.core import parts, versioning
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character, Seat
from secondwind.core.tracks import CLOCK, same_tracks
from secondwind.files import starter
from secondwind.files.keys import CHRONICLE, owner_of
from secondwind.files.records import Item, as_a_copy, fingerprint, key_of, same_rules
from secondwind.storage import deleted
from secondwind.storage.chronicles import Changes


def merges(app: App) -> list[Merge]:
    """Each item of the pending import, against what is stored at this moment."""
    return _compared(app).merges


def _compared(app: App) -> PendingImport:
    """Worked out again whenever storage changes, so that a stale preview never overwrites newer work."""
    pending = app.pending_import
    if pending.generation != app.store.generation:
        pending.as_sent = _distinct_items(app)
        pending.merges = [_merge_with_stored(app, each.item, each.from_backup) for each in pending.as_sent]
        pending.generation = app.store.generation
    return pending


def choice_key(index: int, offer: Offer) -> str:
    """The form field for a choice. It changes with the stored value, so a stale choice is ignored."""
    return f"{index}-{offer.part}-{offer.about}"


def keys_deleted_here(app: App) -> set[str]:
    """The keys of what was deleted here, which a saved page brings back only when it is asked to."""
    return deleted.deleted_keys(app.store.texts) if app.pending_import.unasked else set()


def gain_entries(app: App, items: list[Item]) -> Changes:
    """Chronicle entries for the items' new gains, unless a GM's backup brings its own chronicle."""
    keys = (key for each in app.pending_import.opened_files for key in each.pages)
    have_their_own = {owner_of(key) for key in keys if key.startswith(CHRONICLE)}
    return {id: each for id, each in chronicle_writing.gains(app, items).items() if id not in have_their_own}


def unmerged(app: App) -> list[Item]:
    """The items with no regard to what is here."""
    return [each.item for each in _compared(app).as_sent]


def _distinct_items(app: App) -> list[Merge]:
    found: dict[str, Merge] = {}
    for contents in app.pending_import.opened_files:
        for item in contents.items:
            item, from_backup = _with_whole_rules(app, replace(item, copy="")), contents.from_storage
            if twin := found.get(key_of(item)):
                # Two files of one character: the newer of each part, unless that would lose something.
                both = Merge(item, _with_gm_table(twin.item, item), from_backup)
                if twin.item.game != item.game or both.diverged:
                    item = as_separate_copy(app, item)
                else:
                    item, from_backup = both.result({}, 0), from_backup or twin.from_backup
            found[key_of(item)] = Merge(item, from_backup=from_backup)
    return list(found.values())


def _merge_with_stored(app: App, item: Item, from_backup: bool) -> Merge:
    known = app.library.get(key_of(item))
    if known is None:
        return Merge(item if from_backup else _with_a_seat(app, item), from_backup=from_backup)
    if known.game != item.game:
        return Merge(as_separate_copy(app, item), from_backup=from_backup)
    if isinstance(known, Campaign):
        return Merge(item, _with_gm_table(known, item), from_backup, known if known.table else None)
    assert isinstance(item, Character)
    table = app.library.table_of(known)
    if table:
        own_turn, behind = item.play.moment.turn, item.play.moment.clock < known.play.moment.clock
        if behind or table.id not in app.pending_import.tables:
            item = _at_the_time_of(known, item)
        if not from_backup and parts.TRACKS in parts.differing(known, item):
            coming = item.in_the_round_of(known).at(replace(item.play.moment, turn=own_turn))
            (seated,) = arrive(app, [replace(coming, seat=known.seat)])
            assert isinstance(seated, Character)
            item = replace(item, play=seated.play)
        if known.npc and same_rules(known.rules, table.rules) and item.rules.campaign == table.id:
            # It follows its campaign, which is where any question about the rules belongs.
            item = replace(item, rules=known.rules, edition=known.edition)
    return Merge(_with_current_edition(app, item), _with_current_edition(app, known), from_backup, table)


def _at_the_time_of(known: Character, item: Character) -> Character:
    """At the table's time. If its clock came from this table it is only behind, so its wounds age."""
    set_by = {*versioning.version_of(item, CLOCK), *versioning.version_of(item, parts.TRACKS)}
    if known.copy in set_by and item.play.moment.clock < known.play.moment.clock:
        return item.with_play(moment=known.play.moment)
    return item.moved_to(known.play.moment)


def _with_gm_table(known: Item, item: Item) -> Item:
    """A player's copy of a campaign takes the GM's table from her backup, and never the reverse."""
    if isinstance(known, Campaign) and isinstance(item, Campaign) and item.table and not known.table:
        of_the_table = [part for part in parts.parts_of(item) if parts.section_of(part) == "table"]
        return versioning.merge_versions(replace(known, table=item.table), item, of_the_table)
    return known


def _with_current_edition(app: App, character: Character) -> Character:
    """If the campaign has gone back to this character's rules, they are of its present edition."""
    campaign = app.library.campaign(character.rules.campaign)
    if campaign and campaign.edition > character.edition and same_rules(campaign.rules, character.rules):
        return replace(character, edition=campaign.edition)
    return character


def as_separate_copy(app: App, item: Item) -> Item:
    return _with_a_seat(app, as_a_copy(item, app.new_id(), "imported"))


def ready_to_save(app: App, items: list[Item]) -> list[Item]:
    """Campaigns first, with NPCs still under their campaigns' rules, and all in step with their tables."""
    campaigns: dict[str, Item] = {key_of(each): each for each in items if isinstance(each, Campaign)}
    following = (following_its_campaign(app, each, campaigns) for each in items)
    characters = (each.fitted_to_sheet() for each in following if isinstance(each, Character))
    sent = {key_of(each.item): each.item for each in _compared(app).as_sent if not each.from_backup}
    arrived = arrive(app, [*campaigns.values(), *characters], app.pending_import.tables)
    renamed, _ = with_free_names(app.library, arrived)
    ready = {key_of(each): each for each in arrived}
    ready |= {key: _with_new_version(app, each, "build.name") for key, each in renamed.items()}
    return [_newer_than_sent(app, each, sent.get(key)) for key, each in ready.items()]


def _newer_than_sent(app: App, item: Item, sent: Item | None) -> Item:
    """Seating a character changes its clock or round. That needs a version, to reach the player."""
    if not (isinstance(item, Character) and isinstance(sent, Character) and app.library.table_of(item)):
        return item
    as_exported = item.as_its_player_sees()
    if parts.TRACKS not in parts.differing(as_exported, sent):
        return item
    name = CLOCK if same_tracks(as_exported, sent) else parts.TRACKS
    if versioning.version_of(item, name) != versioning.version_of(sent, name):
        return item
    return _with_new_version(app, item, name)


def _with_new_version(app: App, item: Item, name: str) -> Item:
    return versioning.bump(replace(item, copy=item.copy or app.new_id()), [name], app.store.info.revision + 1)


def _with_a_seat(app: App, item: Item) -> Item:
    """At its own campaign's table if that is run here, or else at the one that was on screen."""
    if isinstance(item, Character):
        on_screen = app.library.get(app.pending_import.opened_on)
        for campaign in (app.library.campaign(item.rules.campaign), on_screen):
            if isinstance(campaign, Campaign) and campaign.can_seat(item):
                return replace(item, seat=Seat(campaign.id))
    return item


def _with_whole_rules(app: App, item: Item) -> Item:
    if not (mark := item.rules.excerpt_of) or not isinstance(item, Character):
        return item
    usual = starter.rules(item.rules.starter_name)
    whole = usual if mark == fingerprint(usual) else app.library.rule_set(item.game, mark)
    return replace(item, rules=whole) if whole else item
