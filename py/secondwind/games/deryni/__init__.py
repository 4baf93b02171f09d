"""FUDGE Deryni: building a character, and its fatigue."""
