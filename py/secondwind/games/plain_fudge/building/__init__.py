"""Building a plain Fudge character, by any of the three methods."""
