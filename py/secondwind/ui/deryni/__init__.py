"""The views of the catalogue."""

from secondwind.ui.deryni import content as content
