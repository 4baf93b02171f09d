"""Fights: rounds, blows, wounds and their mending."""
