"""Birthdays, and the levels that age takes."""
