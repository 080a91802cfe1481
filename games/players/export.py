"""All that is stored about a player, as a zip of JSON files. It holds no credential."""

from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import batched
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import orjson
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount

from accounts.limits import HOUR, SharedLimit
from accounts.models import Player
from accounts.oauth import clients, grants
from games.community import belongings as community
from games.matches import log, store
from games.matches.documents import for_seat
from games.reminders import belongings as reminders

EXPORTS = SharedLimit("exports", 5, HOUR)

_PROFILE = (
    *("id", "name", "email", "guest_email", "is_guest", "is_bot", "date_joined", "last_seen"),
    *("suspended_until", "muted_until", "time_zone", "sleep_from", "sleep_until", "default_orders"),
)


def _rows(model: Any, player: Player, *fields: str) -> list[dict[str, Any]]:
    return [*model.objects.filter(user=player).values(*fields)]


def _account(player: Player) -> dict[str, Any]:
    return {
        **{name: getattr(player, name) for name in _PROFILE},
        "addresses": _rows(EmailAddress, player, "email", "verified"),
        "second_factors": _rows(Authenticator, player, "type", "created_at"),
        "other_sites": _rows(SocialAccount, player, "provider", "uid", "extra_data"),
        "tokens": [*player.tokens.values("label", "scopes", "created_at", "last_used")],
        "apps": [*clients.apps_of(player).values("id", "name", "redirect_uris", "created_at")],
        "apps_let_in": [
            {"name": app.name, "scopes": grants.scopes_of(app)}
            for app in grants.apps_let_in(player.id)
        ],
        "blocks": [*player.blocks.values("blocked", "blocked__name", "created_at")],
        "vacations": [*player.vacations.values("begins", "ends", "stand_in")],
        "invitations": [*player.invitations.values("match", "sender__name")],
    }


# A file for each. The layers above this one add theirs.
SECTIONS: dict[str, Callable[[Player], Any]] = {
    "account": _account,
    "reminders": reminders.export,
    "community": community.export,
}


def export(player: Player) -> bytes:
    EXPORTS.spend(player.id)
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in _files(player):
            archive.writestr(
                f"{name}.json", orjson.dumps(content, option=orjson.OPT_INDENT_2 | orjson.OPT_UTC_Z)
            )
    return packed.getvalue()


def _files(player: Player) -> Iterator[tuple[str, Any]]:
    for name, section in SECTIONS.items():
        yield name, section(player)
    for some in batched(player.seats.values_list("match_id", flat=True), 100, strict=False):
        for game in store.find_many(some):
            seat = game.find_seat(player.id)
            seen = {
                "match": for_seat(game, seat),
                "events": log.events(game, log.entries(game), seat),
            }
            yield f"matches/{game.id}", seen
            if game.status == "finished":
                yield f"records/{game.id}", log.record_of(game)
