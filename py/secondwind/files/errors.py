"""Why a document cannot be opened."""

from secondwind.rules.refusal import Refusal


class Unreadable(Refusal):
    """The message names the cause and, where there is one, the field."""
