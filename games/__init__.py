"""The game, and everything that is served around it."""
