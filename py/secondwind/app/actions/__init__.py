"""Everything that a user can do, by name.

An action takes the app and then plain arguments, which are read by their annotations. It saves at most
once, as its last act that can fail, so a refusal or an error changes nothing. It may return the ids of any
characters who were refused while others were not.
"""

from secondwind.core.registry import Registry

action = Registry[list[str] | None]()
