"""The moderation dashboard."""

DASHBOARD_APPS: list[str] = []
DASHBOARD_MIDDLEWARE: list[str] = []
