"""Making accounts, which unlike guests have a name of their own and a verified address."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from allauth.account.models import EmailAddress
from allauth.core import context
from django import forms
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.addresses import clean_address, verified_address
from accounts.browsers import guest_of
from accounts.models import Player
from accounts.names import MAX_NAME, clean_name, name_key
from accounts.refusals import Code, Refusal, invalid

NAME_TAKEN = Code("name_taken", 409, "Another account has that name.")

# Longer than the code that would finish it lasts.
_SIGN_UP_HOLDS_A_NAME = timedelta(hours=1)


def unfinished() -> QuerySet[Player]:
    """Sign-ups whose address was never verified, so that no one has ever signed in to them."""
    never_in = Player.objects.filter(is_guest=False, last_login=None, emailaddress__verified=False)
    return never_in.exclude(emailaddress__verified=True).filter(tokens=None)


def abandoned() -> QuerySet[Player]:
    return unfinished().filter(date_joined__lt=timezone.now() - _SIGN_UP_HOLDS_A_NAME)


def free_name(typed: str, player: Player | None = None) -> str:
    """The name tidied, if no account but this player's has it."""
    name = clean_name(typed)
    abandoned().filter(name_key=name_key(name)).delete()
    holder = Player.objects.filter(name_key=name_key(name)).first()
    if holder not in (None, player):
        raise NAME_TAKEN()
    return name


@contextmanager
def claiming_a_name() -> Iterator[None]:
    """A transaction that is refused if another took the name since `free_name` looked."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError as error:
        if "name_key" not in str(error):
            raise
        raise NAME_TAKEN() from None


def create_account(name: str, email: str, **fields: Any) -> Player:
    """An account with no password, at an address that the operator vouches for."""
    email = clean_address(email)
    with claiming_a_name():
        unfinished().filter(emailaddress__email=email).delete()
        if EmailAddress.objects.filter(email=email, verified=True).exists():
            raise invalid("email", "Another account has that address.")
        name = free_name(name)
        player = Player(name=name, name_key=name_key(name), email=email, **fields)
        player.set_unusable_password()
        player.save()
        EmailAddress.objects.create(user=player, email=email, verified=True, primary=True)
    return player


def drop_unproven_password(user: Player | None, method: str, **signal: object) -> None:
    """Anyone may have begun this sign-up, so the address's owner does not inherit its password."""
    if method == "code" and user and not verified_address(user):
        user.set_unusable_password()
        user.save(update_fields=["password"])


def as_form_error(refusal: Refusal) -> forms.ValidationError:
    problem = refusal.extra["errors"][0] if "errors" in refusal.extra else {}
    return forms.ValidationError(problem.get("detail", refusal.detail), refusal.code.name)


class SignupForm(forms.Form):
    """What allauth's forms for signing up, headless and social too, ask besides an address."""

    name = forms.CharField(
        label=_("Name"),
        help_text=_("Other players see it, and invite you by it."),
        widget=forms.TextInput({"autocomplete": "nickname", "maxlength": MAX_NAME}),
    )
    field_order = ["name", "email", "password1"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if guest := guest_of(context.request):
            self.fields["name"].initial = guest.name

    def full_clean(self) -> None:
        # Someone whose code never came starts over, instead of being told that they exist.
        email = str(self.data.get("email", "")).strip().lower()
        if email.isprintable() and "@" in email:
            unfinished().filter(emailaddress__email=email).delete()
        super().full_clean()

    def clean_name(self) -> str:
        try:
            return free_name(self.cleaned_data["name"])
        except Refusal as refusal:
            raise as_form_error(refusal) from None

    def signup(self, request: HttpRequest, user: Player) -> None:
        """allauth requires this, but the adapter has saved the name with the account."""
