"""The Content tab, where a GM edits and pastes the campaign's lists."""

from secondwind.ui.mechanics.catalogue import content as content
