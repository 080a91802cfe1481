"""The trained bot: events make a memory, then features, then scores for its actions."""
