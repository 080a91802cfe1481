"""Bots: functions from a seat's view to a move."""
