"""Where settings come from: the environment and the data folder."""

import os
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from kittens_site.running.folder import data_folder

env = environ.Env()
# Compose passes a setting that was left out as an empty one.
env.ENVIRON = {name: value.strip() for name, value in os.environ.items() if value.strip()}

DATA_DIR = data_folder()


def number[N: (int, float)](name: str, default: N, *, least: float = 0) -> N:
    """Read a number of the default's type, or stop with a message that names the setting."""
    text = env.str(name, str(default))
    try:
        value = type(default)(text)
    except ValueError:
        pass
    else:
        if least <= value < float("inf"):
            return value
    kind = "whole number" if isinstance(default, int) else "number"
    raise ImproperlyConfigured(f"{name} must be a {kind} of at least {least:g}, not {text!r}.")


def one_of(name: str, *words: str) -> str:
    """Read one of these words, in any case. The first is the default."""
    text: str = env.str(name, words[0])
    if text.lower() not in words:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(words)}, not {text!r}.")
    return text.lower()


def server_url(name: str, *schemes: str) -> SplitResult | None:
    """Read a server's URL, or stop with a message that does not repeat its password."""
    if name not in env:
        return None
    try:
        url: SplitResult = urlsplit(env.str(name))
        # An unescaped / ? or # in a password leaves its start in the port's place.
        if url.scheme in schemes and url.port != 0 and "@" not in url.path + url.fragment:
            return url
    except ValueError:
        pass
    raise ImproperlyConfigured(
        f"{name} must look like SCHEME://user:password@host:port, where SCHEME is "
        f"{' or '.join(schemes)}. Percent-encode any / ? # or % in the password."
    )
