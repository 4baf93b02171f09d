"""The lists that Fudge games share."""
