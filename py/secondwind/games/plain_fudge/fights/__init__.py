"""Exchanges, attacks in turn, and shots."""
