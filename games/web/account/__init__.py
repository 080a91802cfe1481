"""The settings pages. They show what operations answer, and change things through the API."""
