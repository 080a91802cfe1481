"""The REST way in: one DRF view for each path of the operations table."""
