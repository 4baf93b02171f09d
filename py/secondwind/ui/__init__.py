"""State to HTML. A view words and arranges what the rules give it, and decides nothing."""
