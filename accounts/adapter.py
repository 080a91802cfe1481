"""How allauth is fitted to our players."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.internal.flows.login import AUTHENTICATION_METHODS_SESSION_KEY
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme

from accounts import guests, hints, native
from accounts.access import address_of
from accounts.addresses import clean_address
from accounts.browsers import guest_of
from accounts.mail import send_now
from accounts.models import Player, SitePolicy
from accounts.names import name_key
from accounts.refusals import Refusal
from accounts.signup import as_form_error, claiming_a_name


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return SitePolicy.current().signups_open

    def get_client_ip(self, request: HttpRequest) -> str:
        return address_of(request.META)

    def is_safe_url(self, url: str) -> bool:
        # allauth's own check raises on a malformed address, and trusts every port of our host.
        ours = {self.request.get_host(), urlsplit(settings.KITTENS_URL).netloc}
        return url_has_allowed_host_and_scheme(url, ours)

    def validate_unique_email(self, email: str) -> str:
        # Unlike `clean_email` this is not asked at a reset, which a banned player needs to appeal.
        try:
            return clean_address(email)
        except Refusal as refusal:
            raise as_form_error(refusal) from None

    def save_user(
        self, request: HttpRequest, user: Player, form: Form, commit: bool = True
    ) -> Player:
        user.name = form.cleaned_data["name"]
        user.name_key = name_key(user.name)
        try:
            with claiming_a_name():
                super().save_user(request, user, form, commit)
        except Refusal:
            # Sent again, the form is refused in its own words.
            again = HttpResponseRedirect(request.get_full_path(), preserve_request=True)
            raise ImmediateHttpResponse(again) from None
        return user

    def login(self, request: HttpRequest, user: Player) -> None:
        # Django empties a guest's session, and with it allauth's note of what was just proved.
        proofs = request.session.get(AUTHENTICATION_METHODS_SESSION_KEY, [])
        # A session's row outlives a deleted account, so it must not hold the address.
        for proof in proofs:
            proof.pop("email", None)
        if guest := guest_of(request):
            guests.signed_in.send(Player, guest=guest, account=user)
        super().login(request, user)
        request.session[AUTHENTICATION_METHODS_SESSION_KEY] = proofs

    def set_password(self, user: Player, password: str) -> None:
        user.set_password(password)
        user.save(update_fields=["password"])
        native.revoke_others(self.request, user)
        hints.announce("access", user.pk)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        site = {"name": "Kittens", "domain": settings.KITTENS_URL}
        context = {"email": email, "current_site": site, **context}
        try:
            send_now(self.render_mail(template_prefix, email, context))
        except Refusal as refusal:
            self.add_message(self.request, messages.ERROR, message=refusal.detail)
