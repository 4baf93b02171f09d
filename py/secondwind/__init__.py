"""Second Wind: a character builder and fatigue tracker for FUDGE Deryni, VERS and plain Fudge.

Every module is private. docs/file-format.md lists the public surface.
"""

__version__ = "3.0.0"
