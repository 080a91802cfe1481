"""Where settings come from: the environment and the data folder."""

import os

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
