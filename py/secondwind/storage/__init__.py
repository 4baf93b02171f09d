"""Keeping the user's work: records, the journal, undo and Recently deleted."""
