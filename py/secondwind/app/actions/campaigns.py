"""Campaigns, the seats at their tables, and the GM's approval."""

from dataclasses import replace
from typing import Literal

from secondwind.app.actions import action
from secondwind.app.changes import Change, save
from secondwind.app.navigation import address_of
from secondwind.app.seating import arrive, arrive_with_free_names, table_at
from secondwind.app.state import App
from secondwind.core.campaign import Campaign, GmTable, SavedGroup
from secondwind.core.character import Seat
from secondwind.core.record import Id, Name, Text
from secondwind.core.refusal import Refusal
from secondwind.core.review import ReviewSubject
from secondwind.core.text.formatting import listing
from secondwind.files import starter
from secondwind.files.records import key_of


@action
def create_campaign(app: App, game: str, name: Name = "") -> None:
    id = app.new_id()
    rules = replace(starter.rules(game), campaign=id, name=name.strip() or "New campaign")
    campaign = Campaign(id=id, rules=rules, table=GmTable())
    save(app, Change(f"Made the campaign {campaign.title}", [campaign]))
    app.navigation.go(address_of(key_of(campaign), "rules"))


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
        raise Refusal(f"{campaign.title} has no table here for {newcomer.title}'s game.")
    seated, new_name = arrive_with_free_names(app, [replace(newcomer, seat=Seat(campaign.id))])
    save(app, Change(f"{newcomer.title} joins the table{new_name}", seated))


@action
def unseat(app: App, character: str) -> None:
    leaving = app.character(character)
    save(app, Change(f"{leaving.title} leaves the table", [replace(leaving, seat=Seat())]))


@action
def put_away(app: App, key: str, who: tuple[Id, ...] | None = None) -> None:
    table, _ = table_at(app, key, who)
    away = table.each(lambda each: replace(each, seat=replace(each.seat, away=True))).actors
    save(app, Change(f"Sent {listing(each.title for each in away)} off the table", away))


@action
def bring_back(app: App, key: str, characters: tuple[str, ...]) -> None:
    seats = app.library.seats(app.campaign(key))
    away = [app.character(each) for each in characters if each in seats]
    if not away:
        raise Refusal("Nobody who was chosen for that has a seat at this table.")
    back = arrive(app, (replace(each, seat=replace(each.seat, away=False)) for each in away))
    save(app, Change(f"Brought back {listing(each.title for each in back)}", back))


@action
def select(app: App, key: str, ids: tuple[Id, ...]) -> None:
    app.navigation.selections[app.campaign(key).id] = list(ids)


@action
def toggle(app: App, key: str, id: Id) -> None:
    select(app, key, tuple(table_at(app, key)[0].selected ^ {id}))


@action
def save_group(app: App, key: str, name: Name = "") -> None:
    """A group of the same name is replaced."""
    table, campaign = table_at(app, key)
    if not (name.strip() and table.actors and campaign and campaign.table):
        raise Refusal("Tick the group's members, and give it a name.")
    group = SavedGroup(name.strip(), tuple(each.id for each in table.actors))
    groups = (*(each for each in campaign.table.groups if each.name != group.name), group)
    save(
        app,
        Change(
            f"Saved the group {group.name}", [replace(campaign, table=replace(campaign.table, groups=groups))]
        ),
    )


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
        review = review.with_verdict(
            paper, review.of(paper).ruled(status, words.strip(), judged.facts_for_review(paper))
        )
    outcome = "Approved" if status == "approved" else "Asked for changes to"
    save(app, Change(f"{outcome} the {listing(papers)} of {judged.title}", [replace(judged, review=review)]))
