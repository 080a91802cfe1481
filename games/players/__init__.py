"""What spans an account and its matches: merging a guest, export and deletion."""
