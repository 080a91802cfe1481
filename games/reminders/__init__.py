"""Reminders by mail, push and webhook."""
