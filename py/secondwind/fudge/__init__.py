"""Plain Fudge: the ladder, dice, traits, building, rolls, attacks, growth and fatigue."""
