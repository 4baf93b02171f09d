"""Experience Points, and what they buy."""

from secondwind.ui.fudge.growth import views

__all__ = ["views"]
