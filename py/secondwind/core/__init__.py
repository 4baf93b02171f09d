"""The games' rules: frozen values and pure functions. Dice and clocks are passed in."""
