"""Readers for the pasted lists that the general reader cannot follow alone."""
