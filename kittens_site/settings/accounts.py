"""Signing in, and OAuth."""

AUTH_USER_MODEL = "accounts.Player"
SIGN_IN_APPS: list[str] = []
SIGN_IN_MIDDLEWARE: list[str] = []
