"""The example campaign. It is played afresh each time, so it always agrees with the rules."""
