"""The provider's endpoints that apps call.

allauth expects an operator to register every app. Here anyone can, so its views get some guards.
"""

from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from allauth.idp.oidc import views
from allauth.idp.oidc.models import Client, Token
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt

from accounts import hints
from accounts.access import address_of
from accounts.connections import run
from accounts.limits import MINUTE, SharedLimit
from accounts.oauth.clients import DEFAULT_SCOPES
from accounts.refusals import Refusal
from accounts.tokens import digest

type View = Callable[[HttpRequest], HttpResponse]

# With the parameter that each one spends.
GRANTS = {
    Client.GrantType.AUTHORIZATION_CODE: "code",
    Client.GrantType.REFRESH_TOKEN: "refresh_token",
    Client.GrantType.DEVICE_CODE: "device_code",
}
OAUTH_CALLS = SharedLimit("OAuth requests", 240, MINUTE)

# None of these endpoints reads a cookie, so a page on any site may call them.
_CORS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "authorization, content-type",
    "Access-Control-Expose-Headers": "retry-after",
}


def endpoint(view: View) -> View:
    @csrf_exempt
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        # Addresses in answers start with the public one, whichever name the app called us by.
        request._current_scheme_host = settings.KITTENS_URL  # type: ignore[attr-defined]
        _name_the_client(request)
        if request.method == "OPTIONS":
            response = HttpResponse(status=204)
        else:
            response = _refusal(request) or view(request)
        for name, value in _CORS.items():
            response[name] = value
        return response

    return guarded


def _name_the_client(request: HttpRequest) -> None:
    """oauthlib gives no ID token to an app that is named only by HTTP Basic."""
    scheme, _, credentials = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            _set(request, "client_id", b64decode(credentials).decode().partition(":")[0])


def _refusal(request: HttpRequest) -> HttpResponse | None:
    if request.method != "POST":
        return None
    try:
        OAUTH_CALLS.spend(address_of(request.META))
    except Refusal as refusal:
        response = _error("slow_down", refusal.detail, 429)
        response["Retry-After"] = refusal.extra["retry_after"]
        return response
    if not all(str(value).isprintable() for value in request.POST.values()):
        return _error("invalid_request", "A parameter holds a control character.")
    return None


def _error(code: str, description: str, status: int = 400) -> HttpResponse:
    return JsonResponse({"error": code, "error_description": description}, status=status)


def _set(request: HttpRequest, name: str, *values: str) -> None:
    fields = request.POST.copy()
    fields.pop(name, None)
    fields.update([(name, value) for value in values])
    request.POST = fields  # type: ignore[assignment]


@endpoint
def device_code(request: HttpRequest) -> HttpResponse:
    # Settled now, so that the player is shown exactly what the token will hold.
    _set(request, "scope", request.POST.get("scope", "").strip() or " ".join(DEFAULT_SCOPES))
    response: HttpResponse = views.device_code(request)
    return response


@endpoint
@transaction.atomic
def token(request: HttpRequest) -> HttpResponse:
    if (grant := request.POST.get("grant_type")) not in GRANTS:
        return _error("unsupported_grant_type", f"Post a form with one of: {', '.join(GRANTS)}.")
    # allauth looks a code up and spends it later, so requests that came together would all succeed.
    spent = digest(request.POST.get(GRANTS[grant], ""))
    run("SELECT pg_advisory_xact_lock(hashtext(%s))", [spent])
    if grant == Client.GrantType.DEVICE_CODE:
        # oauthlib would give the scope that is named here, instead of the one that was approved.
        _set(request, "scope")
    response: HttpResponse = views.token(request)
    return response


@endpoint
def revoke(request: HttpRequest) -> HttpResponse:
    found = Token.objects.by_value(request.POST.get("token", ""))
    revoked = found.filter(type__in=[Token.Type.ACCESS_TOKEN, Token.Type.REFRESH_TOKEN]).first()
    response: HttpResponse = views.revoke(request)
    if revoked and request.method == "POST" and response.status_code == 200:
        # RFC 7009: a wrong hint saves no token, and access tokens end with their refresh token.
        Token.objects.filter(pk=revoked.pk).delete()
        if revoked.type == Token.Type.REFRESH_TOKEN:
            same_grant = Token.objects.filter(user=revoked.user_id, client=revoked.client_id)
            same_grant.filter(type=Token.Type.ACCESS_TOKEN).delete()
        hints.announce("access", revoked.user_id)
    return response


configuration = endpoint(views.configuration)
userinfo = endpoint(views.user_info)
