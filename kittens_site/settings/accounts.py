"""Signing in, and OAuth."""

AUTH_USER_MODEL = "accounts.Player"
SIGN_IN_APPS = ["allauth", "allauth.account"]
SIGN_IN_MIDDLEWARE = ["allauth.account.middleware.AccountMiddleware"]

ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1"]
ACCOUNT_EMAIL_VERIFICATION = "mandatory"
ACCOUNT_EMAIL_VERIFICATION_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
