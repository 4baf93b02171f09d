"""NPCs from a typed line, in what the games share. Whatever reads a line is imported when needed."""
