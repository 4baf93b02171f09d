"""The one error family that a user is meant to read."""


class Refusal(Exception):
    """Something that cannot be done. It changed nothing, and its message says why.

    A subclass marks a reason that a view can answer, for example with a Push.
    """
