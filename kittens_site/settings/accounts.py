"""Signing in, and OAuth."""

import json
from importlib.util import find_spec
from typing import Any

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from django.core.exceptions import ImproperlyConfigured

from kittens_site.settings.environment import env
from kittens_site.settings.keys import key
from kittens_site.settings.service import KITTENS_RATE_SCALE


def _social_providers() -> dict[str, Any]:
    try:
        providers = json.loads(env.str("KITTENS_SOCIAL_PROVIDERS", "{}"))
    except ValueError as error:
        raise ImproperlyConfigured(f"KITTENS_SOCIAL_PROVIDERS is not JSON: {error}.") from None
    if not isinstance(providers, dict):
        raise ImproperlyConfigured("KITTENS_SOCIAL_PROVIDERS must be an object, by provider.")
    for name in providers:
        if not (name.isidentifier() and find_spec(f"allauth.socialaccount.providers.{name}")):
            raise ImproperlyConfigured(f"KITTENS_SOCIAL_PROVIDERS: allauth has no {name!r}.")
    return providers


def _scaled(limits: dict[str, str]) -> dict[str, str]:
    def scale(rate: str) -> str:
        count, rest = rate.split("/", 1)
        return f"{max(1, int(int(count) * KITTENS_RATE_SCALE))}/{rest}"

    return {action: ",".join(map(scale, rates.split(","))) for action, rates in limits.items()}


def _new_signing_key() -> str:
    pem = rsa.generate_private_key(65537, 2048).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return pem.decode()


SOCIALACCOUNT_PROVIDERS = _social_providers()

SIGN_IN_APPS = [
    "allauth",
    "allauth.account",
    "allauth.headless",
    "allauth.idp.oidc",
    "allauth.mfa",
    "allauth.socialaccount",
    *(f"allauth.socialaccount.providers.{name}" for name in SOCIALACCOUNT_PROVIDERS),
]
SIGN_IN_MIDDLEWARE = [
    "allauth.account.middleware.AccountMiddleware",
    "accounts.browsers.Sessions",
    "accounts.native.ObjectsOnly",
]

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
    "accounts.oauth.clients.SecretHasher",
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
# A guest's cookie is all that holds their seats. Each day's first visit renews it.
SESSION_COOKIE_AGE = 365 * 86400

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_SIGNUP_FORM_CLASS = "accounts.signup.SignupForm"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Kittens: "
# Codes keep a player in the browser that holds their guest and the page they were going to.
ACCOUNT_EMAIL_VERIFICATION = "mandatory"
ACCOUNT_EMAIL_VERIFICATION_BY_CODE_ENABLED = True
ACCOUNT_EMAIL_VERIFICATION_SUPPORTS_RESEND = True
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_SUPPORTS_RESEND = True
ACCOUNT_PASSWORD_RESET_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = ACCOUNT_PASSWORD_RESET_BY_CODE_TIMEOUT = 15 * 60
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# Mail goes only to someone who asked for it at an address of ours, or is proving one.
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_RATE_LIMITS = _scaled(
    {
        "change_password": "5/m/user",
        "confirm_email": "1/10s/key",
        "login": "30/m/ip",
        "login_failed": "10/m/ip,5/5m/key",
        "manage_email": "10/m/user",
        "reauthenticate": "10/m/user",
        "request_login_code": "20/m/ip,3/m/key",
        "reset_password": "20/m/ip,5/m/key",
        "reset_password_from_key": "20/m/ip",
        "signup": "20/m/ip",
    }
)

MFA_TOTP_ISSUER = "Kittens"
# A phone's clock may be a little off.
MFA_TOTP_TOLERANCE = 1

# A newcomer from another site still chooses a name.
SOCIALACCOUNT_AUTO_SIGNUP = False

HEADLESS_TOKEN_STRATEGY = "accounts.native.NativeAppTokens"

IDP_OIDC_ADAPTER = "accounts.oauth.adapter.OidcAdapter"
IDP_OIDC_PRIVATE_KEY = key("oidc_key", _new_signing_key)
try:
    serialization.load_pem_private_key(
        IDP_OIDC_PRIVATE_KEY.encode(), None, unsafe_skip_rsa_key_validation=True
    )
except TypeError, ValueError:
    raise ImproperlyConfigured(
        "KITTENS_OIDC_KEY (or keys/oidc_key) must be a private key in PEM, with no password."
    ) from None
IDP_OIDC_DEVICE_CODE_EXPIRES_IN = 15 * 60
IDP_OIDC_DEVICE_CODE_INTERVAL = 2
IDP_OIDC_RATE_LIMITS = _scaled({"device_user_code": "10/m/ip"})
