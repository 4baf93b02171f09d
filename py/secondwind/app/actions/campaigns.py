"""Campaigns, the example one, the seats at their tables, and the GM's approval."""

from dataclasses import replace
from typing import Any, Literal

from secondwind.app import chronicle_writing
from secondwind.app.actions import action
from secondwind.app.changes import Change, save
from secondwind.app.navigation import HOME, address_of
from secondwind.app.seating import arrive, arrive_with_free_names, gm_table, of_another_game, table_at
from secondwind.app.state import App
from secondwind.core.campaign import Campaign, GmTable, SavedGroup
from secondwind.core.character import Character, Seat
from secondwind.core.record import Id, Name, Text
from secondwind.core.refusal import Refusal
from secondwind.core.review import ReviewSubject
from secondwind.core.text.formatting import listing, names_or_count
from secondwind.files import starter
from secondwind.files.records import Item, key_of


@action
def create_campaign(app: App, game: str, name: Name = "") -> None:
    id = app.new_id()
    rules = replace(starter.rules(game), campaign=id, name=name.strip() or "New campaign")
    campaign = Campaign(id=id, rules=rules, table=GmTable())
    save(app, Change(f"Made the campaign {campaign.title}", [campaign]))
    app.navigation.go(address_of(key_of(campaign), "table"))


@action
def run_campaign(app: App, key: str) -> None:
    """Turn a player's copy into a GM's."""
    campaign = app.campaign(key)
    if not campaign.table and campaign.id in app.library.shared and app.sync.is_shared(campaign.id):
        raise Refusal("This device has joined the GM's table as a player. Leave that first.")
    save(app, Change(f"You now run {campaign.title}", [replace(campaign, table=campaign.table or GmTable())]))
    app.navigation.go(address_of(key, "table"))


@action
def seat(app: App, key: str, character: str) -> None:
    if player := app.player_of(character):
        raise Refusal(f"That character is at the table of {player.campaign.title}. Leave that first.")
    newcomer, campaign = app.character(character), app.campaign(key)
    if not campaign.can_seat(newcomer):
        raise Refusal(of_another_game(campaign, newcomer) or f"{campaign.title} has no table on this device.")
    # Rules that differ only in name leave the GM nothing to weigh.
    if replace(newcomer.rules, name=campaign.rules.name, campaign=campaign.id) == campaign.rules:
        newcomer = newcomer.with_rules(campaign.rules)
    seated, new_name = arrive_with_free_names(app, [replace(newcomer, seat=Seat(campaign.id))])
    save(app, Change(f"Added {newcomer.title}{new_name}", seated))


@action
def unseat(app: App, character: str) -> None:
    leaving = app.character(character)
    save(app, Change(f"Removed {leaving.title} from the campaign", [replace(leaving, seat=Seat())]))


@action
def put_away(app: App, key: str, who: tuple[Id, ...] | None = None) -> None:
    table, _ = table_at(app, key, who)
    away = table.each(lambda each: replace(each, seat=replace(each.seat, away=True))).actors
    save(app, Change(f"Put away {listing(each.title for each in away)}", away))


@action
def bring_back(app: App, key: str, characters: tuple[str, ...]) -> None:
    seats = app.library.seats(app.campaign(key))
    away = [app.character(each) for each in characters if each in seats]
    if not away:
        raise Refusal("Nobody who was chosen for that is in this campaign.")
    back = arrive(app, (replace(each, seat=replace(each.seat, away=False)) for each in away))
    save(app, Change(f"Brought back {listing(each.title for each in back)}", back))


@action
def change_side(app: App, character: str, side: Literal["friend", "foe"]) -> None:
    moving = app.character(character)
    save(app, Change(f"{moving.title} is a {side}", [replace(moving, seat=replace(moving.seat, side=side))]))


@action
def select(app: App, key: str, ids: tuple[Id, ...]) -> None:
    id, selections = app.campaign(key).id, app.navigation.selections
    selections.pop(id, None)
    # The whole party is the default, which takes in whoever joins later.
    if set(ids) != table_at(app, key)[0].selected:
        selections[id] = list(ids)


@action
def toggle(app: App, key: str, ids: tuple[Id, ...]) -> None:
    """One character, or a band, which is ticked whole unless it is so already."""
    selected, these = table_at(app, key)[0].selected, set(ids)
    select(app, key, tuple(selected - these if these <= selected else selected | these))


@action
def save_group(app: App, key: str, name: Name = "") -> None:
    """A group of the same name is replaced."""
    table, campaign = table_at(app, key)
    if not (name.strip() and table.actors and campaign and campaign.table):
        raise Refusal("Tick the group's members, and give it a name.")
    group = SavedGroup(name.strip(), tuple(each.id for each in table.actors))
    groups = (*(each for each in campaign.table.groups if each.name != group.name), group)
    save_table(app, campaign, f"Saved the group {group.name}", groups=groups)


def save_table(app: App, campaign: Campaign, label: str, **changes: Any) -> None:
    save(app, Change(label, [replace(campaign, table=replace(gm_table(campaign), **changes))]))


@action
def submit(app: App, key: str, paper: ReviewSubject) -> None:
    character = app.character(key)
    review = character.review.with_verdict(paper, character.review.of(paper).submitted())
    next_step = "It goes to the GM's table" if app.player_of(key) else "Now send the GM the file"
    save(app, Change(f"The {paper} is marked as submitted. {next_step}", [replace(character, review=review)]))


@action
def give_verdict(
    app: App,
    character: str,
    papers: tuple[ReviewSubject, ...],
    status: Literal["approved", "changes-requested"],
    words: Text = "",
) -> None:
    judged = app.character(character)
    review = judged.review
    for paper in papers:
        verdict = review.of(paper).ruled(status, words.strip(), judged.facts_for_review(paper))
        review = review.with_verdict(paper, verdict)
    outcome = "Approved" if status == "approved" else "Asked for changes to"
    save(app, Change(f"{outcome} the {listing(papers)} of {judged.title}", [replace(judged, review=review)]))


@action
def open_example_campaign(app: App, game: Literal["deryni", "vers"] = "deryni") -> None:
    """The one that is here already, if any. A new one has ids of its own, like any other campaign."""
    campaign = next(
        (each for each in app.library.campaigns() if starter.is_example(each) and each.game == game), None
    )
    if campaign is None:
        from secondwind.app.example import deryni, vers

        stage = {"deryni": deryni, "vers": vers}[game].played(starter.EXAMPLE_ID + app.new_id())
        campaign = stage.campaign
        lines = chronicle_writing.adding(app, campaign, *stage.entries)
        items: list[Item] = [campaign, *stage.cast.values()]
        save(app, Change("Added the example campaign", items, chronicle_changes=lines))
    app.navigation.go(address_of(key_of(campaign), "table"))


@action
def remove_example_campaign(app: App, key: str) -> None:
    campaign, library = app.campaign(key), app.library
    if not starter.is_example(campaign):
        raise Refusal(f"{campaign.title} is not the example.")
    cast = (each for each in library.summaries() if campaign.id in each)
    concerned = library.characters(sorted({*cast, *library.seats(campaign)}))
    going = [key_of(each) for each in concerned if _goes_with(app, campaign, each)]
    guests = [each for each in library.seated(campaign) if key_of(each) not in going]
    label = "Removed the example" + f". Kept {names_or_count([each.title for each in guests])}" * bool(guests)
    save(app, Change(label, [replace(each, seat=Seat()) for each in guests], deleted_keys=[key, *going]))
    app.navigation.go(HOME)


def _goes_with(app: App, example: Campaign, character: Character) -> bool:
    """Its own cast, unless they have been taken into another campaign. Whoever the user made there stays."""
    at_home = app.library.campaign_of(character) == example and character.rules.campaign == example.id
    return at_home and character.id.startswith(example.id)
