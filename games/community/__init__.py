"""Chat, ratings and quick match."""
