"""The rules of the game, with no database, no clock and no Django."""
