"""A Fudge NPC on one line: `Sword Fair, leather`. A game loads `FudgeNotation`, or a subclass."""
