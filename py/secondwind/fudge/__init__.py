"""Fudge's ladder and dice."""
