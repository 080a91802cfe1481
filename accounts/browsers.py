"""Players who are known by a session cookie."""

from collections.abc import Callable

from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts import hints
from accounts.access import address_of
from accounts.guests import create_guest
from accounts.limits import MINUTE
from accounts.models import Player

# Where allauth is mounted.
_SIGN_IN_PATHS = ("/accounts/", "/identity/", "/_allauth/browser/")
_RENEWED = "renewed_on"


def sign_in_as_new_guest(request: HttpRequest, name: str) -> Player:
    """Make a guest, and sign this browser in as them. A bad name raises a `Refusal`."""
    guest = create_guest(name, address_of(request.META))
    auth.login(request, guest)
    return guest


def guest_of(request: HttpRequest) -> Player | None:
    """The guest who is using a sign-in page, where `request.user` is anonymous."""
    return getattr(request, "guest", None)


class Sessions:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        signing_in = request.path.startswith(_SIGN_IN_PATHS)
        # allauth would turn a guest away as already signed in, let them set a password, and sign
        # them out of their seats when they cancel a sign-up.
        if signing_in and isinstance(request.user, Player) and request.user.is_guest:
            request.guest, request.user = request.user, AnonymousUser()  # type: ignore[attr-defined]
        response = self.get_response(request)
        if response.status_code == 429:
            # allauth does not say how long to wait.
            response.setdefault("Retry-After", str(MINUTE))
        session = request.session
        if session.accessed and auth.SESSION_KEY in session and session.get(_RENEWED) != _today():
            note_sign_in(request)
        return response


def note_sign_in(request: HttpRequest, **signal: object) -> None:
    """Start the session's year afresh."""
    request.session[_RENEWED] = _today()
    Player.objects.filter(pk=request.session[auth.SESSION_KEY]).update(last_seen=timezone.now())


def end_streams(user: Player | None, **signal: object) -> None:
    if user is not None:
        hints.announce("access", user.pk)


def _today() -> str:
    return timezone.now().date().isoformat()
