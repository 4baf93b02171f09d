"""What a character's sheet says, on whichever screen it lies."""

from typing import Generic

from secondwind.core.table import C


class Paper(Generic[C]):
    """Each game has its own in its paper.py, beside the paper.html that prints it."""

    # A line of the rules for the foot of the page, and the coat in words if the game has heralds.
    reminder = blazon = ""

    def __init__(self, character: C) -> None:
        self.story = [fact for fact in character.background_facts() if fact.section == "story"]
