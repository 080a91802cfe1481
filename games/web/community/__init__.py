"""The pages for quick match, profiles and leaderboards."""
