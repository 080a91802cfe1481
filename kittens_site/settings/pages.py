"""The web app."""

from django.utils.csp import CSP
from font_fredoka_one import font_directory  # type: ignore[import-untyped]

PAGE_APPS: list[str] = []
PAGE_MIDDLEWARE = ["games.web.refusals.RefusalPages"]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.csp",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

STATICFILES_DIRS = [("fonts", font_directory)]

SECURE_CSP = {
    "default-src": [CSP.SELF],
    # The nonce is sent only with a page that uses it.
    "script-src": [CSP.SELF, CSP.NONCE],
    "style-src": [CSP.SELF, CSP.NONCE],
    # allauth's second-factor QR code and Swagger UI's icons are data: addresses.
    "img-src": [CSP.SELF, "data:"],
    "object-src": [CSP.NONE],
    "base-uri": [CSP.NONE],
    "frame-ancestors": [CSP.NONE],
    # No form-action: browsers apply it to the redirect that returns OAuth consent to an app.
}
