"""State, actions, undo and saving. It knows nothing of HTML or of the browser."""
