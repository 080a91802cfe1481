"""What the project is made of."""

from kittens_site.settings.accounts import SIGN_IN_APPS, SIGN_IN_MIDDLEWARE
from kittens_site.settings.dashboard import DASHBOARD_APPS, DASHBOARD_MIDDLEWARE
from kittens_site.settings.pages import PAGE_APPS, PAGE_MIDDLEWARE

# Ours come first, so that their templates replace the libraries'.
INSTALLED_APPS = [
    "games.web",
    "games.graphql",
    "games.moderation",
    "games.players",
    "games.reminders",
    "games.community",
    "games.coach",
    "games",
    "accounts",
    "kittens_site",
    *PAGE_APPS,
    *DASHBOARD_APPS,
    *SIGN_IN_APPS,
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    # Only for its static files: GraphiQL 2.4.7 and React, as npm publishes them.
    "graphene_django_graphiql_static",
]

# API calls with a token skip all of this: see kittens_site/asgi.py.
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "kittens_site.static.StaticFiles",
    "kittens_site.outage.Unavailable",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    *SIGN_IN_MIDDLEWARE,
    *PAGE_MIDDLEWARE,
    *DASHBOARD_MIDDLEWARE,
]

ROOT_URLCONF = "kittens_site.urls"
LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"
