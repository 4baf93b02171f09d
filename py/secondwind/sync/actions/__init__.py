"""What a user can do at a shared table. Importing this registers it."""

from secondwind.sync.actions import hosting, joining, offline_exchange

__all__ = ["hosting", "joining", "offline_exchange"]
