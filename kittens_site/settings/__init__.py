"""Settings, one module a topic."""

# ruff: noqa: F403
from kittens_site.settings.accounts import *
from kittens_site.settings.api import *
from kittens_site.settings.apps import *
from kittens_site.settings.dashboard import *
from kittens_site.settings.pages import *
from kittens_site.settings.reminders import *
from kittens_site.settings.service import *
from kittens_site.settings.tasks import *
