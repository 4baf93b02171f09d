"""Opening and removing the example campaign."""

from dataclasses import replace

from secondwind.app import chronicle_writing
from secondwind.app.actions import action
from secondwind.app.changes import Change, save
from secondwind.app.navigation import HOME, address_of
from secondwind.app.state import App
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character, Seat
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import names_or_count
from secondwind.files import starter
from secondwind.files.records import key_of


@action
def open_example_campaign(app: App) -> None:
    """The one that is here already, if any. A new one has ids of its own, like any other campaign."""
    campaign = next(filter(starter.is_example, app.library.campaigns()), None)
    if campaign is None:
        from secondwind.app.example.story import played

        stage = played(starter.EXAMPLE_ID + app.new_id())
        campaign = stage.campaign
        lines = chronicle_writing.adding(app, campaign, *stage.entries)
        save(
            app,
            Change("Added the example campaign", [campaign, *stage.cast.values()], chronicle_changes=lines),
        )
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
