"""The macros and helpers that many screens use."""
