"""The web app: the way in for browsers."""
