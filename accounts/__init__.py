"""Who plays: accounts, guests, credentials and preferences."""
