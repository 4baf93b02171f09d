"""Second Wind: a character builder and fatigue tracker for FUDGE Deryni and VERS.

Every module is private. docs/file-format.md lists the public surface.
"""

__version__ = "3.0.0"
