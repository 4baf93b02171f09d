"""Why a document cannot be opened."""

from secondwind.core.refusal import Refusal


class Unreadable(Refusal):
    """The message names the cause and, where there is one, the field."""


class BadField(Unreadable):
    """`path` leads to the field, as in "gifts[9].levels". `cause` is a sentence, or what follows a name."""

    def __init__(self, message: str, path: str, cause: str) -> None:
        super().__init__(message)
        self.path, self.cause = path, cause
