"""The pages where a player lets an app in, and signs out of it."""

import re
from typing import Any
from urllib.parse import urlsplit

from allauth.core.internal.httpkit import add_query_params
from allauth.idp.oidc import views
from allauth.idp.oidc.adapter import get_adapter
from allauth.idp.oidc.internal.oauthlib import device_codes
from allauth.idp.oidc.internal.oauthlib.server import get_server
from allauth.idp.oidc.internal.oauthlib.utils import extract_params, respond_html_error
from allauth.idp.oidc.models import Client
from django.core.cache import cache
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_protect
from oauthlib.oauth2.rfc6749 import errors
from oauthlib.openid.connect.core.exceptions import ConsentRequired, LoginRequired


class Consent(views.AuthorizationView):  # type: ignore[misc]
    def get(self, request: HttpRequest) -> HttpResponse:
        try:
            self._check(request)
        except errors.FatalClientError as error:
            response: HttpResponse = respond_html_error(request, error=error)
        except errors.OAuth2Error as error:
            response = _back_to_app(error.in_uri(error.redirect_uri))
        else:
            response = super().get(request)
        return response

    def _check(self, request: HttpRequest) -> None:
        if not all(str(value).isprintable() for value in request.GET.values()):
            raise errors.InvalidRequestFatalError("A parameter holds a control character.")
        try:
            _, found = get_server().validate_authorization_request(*extract_params(request))
        except ValueError:
            raise errors.InvalidRedirectURIError() from None
        # allauth would skip the question for any app, once some other app had these scopes.
        if "none" in request.GET.get("prompt", "").split():
            missing = ConsentRequired if request.user.is_authenticated else LoginRequired
            raise missing(request=found["request"])
        if found.get("code_challenge") and found.get("code_challenge_method") != "S256":
            raise errors.UnsupportedCodeChallengeMethodError(request=found["request"])

    def post(self, request: HttpRequest) -> HttpResponse:
        # With `prompt=none` allauth lets a stranger as far as the form.
        request.GET = request.GET.copy()  # type: ignore[assignment]
        request.GET.pop("prompt", None)  # type: ignore[misc]
        response: HttpResponse = super().post(request)
        return response

    def get_context_data(self, **given: Any) -> dict[str, Any]:
        target = urlsplit(self._request_info["redirect_uri"])
        returns_to = target.hostname if target.scheme in ("http", "https") else target.scheme
        return {**super().get_context_data(**given), "returns_to": returns_to}

    def _respond_with_access_denied(self) -> HttpResponse:
        state = self._request_info.get("state")
        answer = {"error": "access_denied", **({"state": state} if state else {})}
        return _back_to_app(add_query_params(self._request_info["redirect_uri"], answer))


def _back_to_app(uri: str) -> HttpResponse:
    # Django's own redirect refuses a native app's scheme.
    return HttpResponse(status=302, headers={"Location": uri})


class DeviceConsent(views.DeviceAuthorizationView):  # type: ignore[misc]
    def _dispatch_authorization(
        self, request: HttpRequest, user_code: str, device_code: str, client: Client
    ) -> HttpResponse:
        if request.method == "POST":
            done: HttpResponse = super()._dispatch_authorization(
                request, user_code, device_code, client
            )
            return done
        asked = cache.get(device_codes.cache_device_code_key(device_code), {}).get("scope", [])
        scopes = [get_adapter().scope_display[scope] for scope in asked]
        context = {"user_code": user_code, "client": client, "scopes": scopes}
        return render(request, "idp/oidc/device_authorization_confirm_form.html", context)


class SignOut(views.LogoutView):  # type: ignore[misc]
    def _handle(self, form: Form, op_logout: bool) -> HttpResponse:
        asked = form.cleaned_data
        # allauth would send the browser on to any site that the link names.
        registered = asked["client"].get_redirect_uris() if asked["client"] else []
        if asked["post_logout_redirect_uri"] not in registered:
            asked["post_logout_redirect_uri"] = None
        response: HttpResponse = super()._handle(form, op_logout)
        return response


authorize = Consent.as_view()
sign_out = SignOut.as_view()
_device = DeviceConsent.as_view()


# allauth exempts this view, so that any site could approve its own device for a player.
@csrf_protect
def device(request: HttpRequest) -> HttpResponse:
    if "code" in request.GET:
        letters = re.sub("[^A-Z]", "", request.GET["code"].upper())[:16]
        request.GET = request.GET.copy()  # type: ignore[assignment]
        request.GET["code"] = f"{letters[:4]}-{letters[4:]}"  # type: ignore[misc]
    response: HttpResponse = _device(request)
    return response
