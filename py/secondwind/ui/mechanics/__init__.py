"""The views of the mechanics that any game can use."""
