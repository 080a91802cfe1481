"""Removing credentials that have run out."""

from datetime import timedelta

from allauth.idp.oidc.models import Token
from celery import shared_task
from django.utils import timezone

from accounts.limits import HOUR
from accounts.models import Link
from accounts.signup import abandoned

PERIODIC = {"accounts.clean_up": HOUR}

# Each use replaces a refresh token, so its age is the time since the app was last used.
IDLE_APP_KEEPS_ACCESS = timedelta(days=365)


@shared_task(name="accounts.clean_up")
def clean_up() -> None:
    now = timezone.now()
    Token.objects.filter(expires_at__lt=now).delete()
    Token.objects.filter(expires_at=None, created_at__lt=now - IDLE_APP_KEEPS_ACCESS).delete()
    Link.objects.filter(expires_at__lt=now).delete()
    abandoned().delete()
