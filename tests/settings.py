"""The real settings, on a throwaway data folder and with none of the developer's own."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith(("KITTENS_", "EMAIL_")) or name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[name]
# With this set, every command that a test starts would compile the libraries afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["KITTENS_DATA"] = tempfile.mkdtemp(prefix="kittens-tests-")
atexit.register(shutil.rmtree, os.environ["KITTENS_DATA"], ignore_errors=True)
# A provider's pages are installed at start-up. Its test then names a site to sign in with.
os.environ["KITTENS_SOCIAL_PROVIDERS"] = '{"openid_connect": {}}'

from kittens_site.settings import *  # noqa: E402, F403

del os.environ["KITTENS_SOCIAL_PROVIDERS"]

PASSWORD_HASHERS.insert(0, "django.contrib.auth.hashers.MD5PasswordHasher")  # noqa: F405
# Tests of the real cache run against the `server` fixture.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
# Finds each static file when it is asked for, instead of listing them all for every test client.
WHITENOISE_AUTOREFRESH = True
