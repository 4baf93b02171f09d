"""Deryni's wounds: taking them, the two tests, treatment and mending."""
