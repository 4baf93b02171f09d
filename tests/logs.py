"""What a log holds, as events and not as sentences."""

from dataclasses import replace


def events(character, kind):
    """Those of exactly that kind, oldest first, and without their times."""
    return [replace(each, at=None) for each in character.play.log if type(each) is kind]
