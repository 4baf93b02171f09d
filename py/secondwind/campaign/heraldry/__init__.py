"""Coats of arms: their parts, their blazons (descriptions in words), and a default for each id."""
