"""A suspended player's browser is shown why, wherever it goes. The API refuses by itself."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.models import Player

# For reading why, appealing, exporting, deleting and leaving. The APIs refuse in JSON.
_STILL_OPEN = (
    *("/sanctions", "/settings", "/export/", "/accounts/", "/conduct", "/privacy", "/contact"),
    *("/unsubscribe/", "/offline", "/api/", "/graphql", "/_allauth/"),
)
_CONSENT = ("/identity/o/authorize", "/identity/o/device")


class Lockout:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # Looking at the user of a script or a picture would cost it two statements and its caching.
        is_page = "text/html" in request.headers.get("Accept", "")
        guarded = request.path.startswith(_CONSENT) or (
            is_page and not request.path.startswith(_STILL_OPEN)
        )
        if guarded and isinstance(request.user, Player) and request.user.is_suspended:
            return redirect("sanctions")
        return self.get_response(request)
