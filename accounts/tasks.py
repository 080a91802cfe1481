"""Removing credentials and rate counts that have run out."""

from datetime import timedelta

from allauth.idp.oidc.models import Token as OAuthToken
from celery import shared_task
from django.utils import timezone

from accounts import native
from accounts.limits import HOUR
from accounts.models import Link, RateCount, Token
from accounts.signup import abandoned

PERIODIC = {"accounts.clean_up": HOUR}

IDLE_APP_KEEPS_ACCESS = timedelta(days=365)


@shared_task(name="accounts.clean_up")
def clean_up() -> None:
    now = timezone.now()
    long_ago = now - IDLE_APP_KEEPS_ACCESS
    OAuthToken.objects.filter(expires_at__lt=now).delete()
    # Each use replaces a refresh token, so its age is the time since the app was last used.
    OAuthToken.objects.filter(expires_at=None, created_at__lt=long_ago).delete()
    Token.objects.filter(label=native.LABEL, last_used__lt=long_ago).delete()
    Link.objects.filter(expires_at__lt=now).delete()
    RateCount.objects.filter(ends__lt=now.timestamp()).delete()
    abandoned().delete()
