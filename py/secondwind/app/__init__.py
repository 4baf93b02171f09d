"""State, actions, undo and saving. It knows nothing of HTML, the browser or the network."""
