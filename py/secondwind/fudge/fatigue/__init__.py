"""Fatigue: a track of Stamina boxes and perhaps a Power pool, spent by effort and restored by rest."""
