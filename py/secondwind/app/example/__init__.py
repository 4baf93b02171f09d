"""An example campaign for each game. It is played afresh each time, so it always agrees with the rules."""
