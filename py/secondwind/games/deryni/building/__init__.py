"""Building a character: the choices, their budgets, and the rules that they bend."""
