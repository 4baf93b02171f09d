"""Makes NPCs from typed lines, for any game. It is imported only when needed, to keep starts quick."""
