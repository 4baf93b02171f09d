"""VERS: Fatigue and Energy."""
