"""Attacks: an opposed roll, whose margin, weapon and armour give damage. Wounds are each game's own."""
