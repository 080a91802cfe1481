"""The streaming way in: live changes to matches, on the event loop."""
