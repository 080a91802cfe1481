"""Who is visiting, as the operations know them."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from accounts import access
from accounts.browsers import sign_in_as_new_guest
from accounts.refusals import Refusal, invalid
from games.operations.registry import Call
from games.rest.wire import problem, read_body


def page[View: Callable[..., HttpResponse]](view: View) -> View:
    """For a view that only reads, and whose answer is one visitor's and soon stale."""
    return gzip_page(never_cache(require_safe(view)))


def call_of(request: HttpRequest) -> Call:
    """A page is held to the checks of the API that it reads."""
    call = Call(access.from_request(request), request.META)
    call.admit("read", strangers=True)
    return call


@require_POST
def become_guest(request: HttpRequest) -> HttpResponse:
    """`POST /guests` for a browser: it sets a cookie, so that no script ever holds a token."""
    # Another tab may have signed in meanwhile, and a new guest would lose that one's seats.
    if not request.user.is_authenticated:
        try:
            match read_body(request):
                case {"name": str(name)}:
                    sign_in_as_new_guest(request, name)
                case _:
                    raise invalid("name", "Give a name.")
        except Refusal as refusal:
            return problem(refusal)
    return HttpResponse(status=204)
