"""Teaching `hard` by self-play. Serving imports none of this."""
