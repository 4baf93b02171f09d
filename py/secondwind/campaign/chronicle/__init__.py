"""A campaign's record of play: entries are saved, then grouped, filtered for the players, and worded."""
