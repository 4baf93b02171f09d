"""Mechanics that any game can list, whatever dice it uses."""
