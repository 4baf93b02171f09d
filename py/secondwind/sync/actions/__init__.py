"""What a user can do at a shared table. Importing this registers it."""

from secondwind.sync.actions import carrying, hosting, joining

__all__ = ["carrying", "hosting", "joining"]
