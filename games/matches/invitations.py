"""Inviting a player by name, and rematches."""

from dataclasses import replace
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from accounts import blocks, hints
from accounts.limits import HOUR, SharedLimit
from accounts.models import Player
from accounts.names import name_key
from accounts.refusals import NOT_FOUND, invalid
from games.matches import documents, lobby, store
from games.matches.draft import Draft, Kind
from games.matches.game import Game
from games.matches.store import changes_a_match
from games.models import Invitation, Match

# Each one may send a mail to someone who did not ask for it.
INVITATIONS = SharedLimit("invitations", 60, HOUR)


def invite(match_id: UUID, sender: UUID, name: str) -> Game:
    store.read(match_id, sender).seat_of(sender)
    INVITATIONS.spend(sender)
    player = Player.objects.filter(name_key=name_key(name), is_active=True).first()
    if player is None:
        raise invalid("name", "No account has this name. A guest needs the room's link.")
    return _invite(match_id, sender, [player.id])


@changes_a_match
def _invite(draft: Draft, sender: UUID, players: list[UUID]) -> None:
    game = draft.game
    seat = game.seat_of(sender)
    game.require("lobby")
    invited = Invitation.objects.filter(match=game.id).values_list("player", flat=True)
    for player in {*players} - {*game.players, *invited}:
        if seat == game.setup.host:
            draft.set_up(barred=(*(other for other in game.setup.barred if other != player),))
        # The sender is not told, or invitations would reveal who blocks whom.
        if player in game.setup.barred or blocks.between(player, game.players):
            continue
        draft.also.append(partial(_deliver, game.id, player, sender))
        draft.follow_ups.append((Kind.INVITED, player))


def _deliver(match_id: UUID, player: UUID, sender: UUID) -> None:
    Invitation.objects.create(match_id=match_id, player_id=player, sender_id=sender)
    hints.announce("seats", player)


def received(player: UUID) -> QuerySet[Invitation]:
    return Invitation.objects.filter(player=player).select_related("sender")


def describe(invitations: list[Invitation]) -> list[dict[str, Any]]:
    games = store.find_many(invitation.match_id for invitation in invitations)
    return [
        {
            "id": invitation.id,
            "match": game.id,
            "sender": invitation.sender.name,
            "players": game.names,
            "commitment": documents.public_part(game)["commitment"],
            "rematch": invitation.player_id in game.setup.held_for,
            **documents.terms(game.setup),
        }
        for invitation, game in zip(invitations, games, strict=True)
    ]


def _match_of(invitation_id: UUID, player: UUID) -> UUID:
    if invitation := Invitation.objects.filter(pk=invitation_id, player=player).first():
        return invitation.match_id
    raise NOT_FOUND("There is no such invitation. It was answered, or its lobby has closed.")


def accept(invitation_id: UUID, player: Player, salt: str = "") -> Game:
    return lobby.join(_match_of(invitation_id, player.id), player, salt)


def decline(invitation_id: UUID, player: UUID) -> None:
    _decline(_match_of(invitation_id, player), player)


@changes_a_match
def _decline(draft: Draft, player: UUID) -> None:
    game = draft.game
    invitation = Invitation.objects.filter(match=game.id, player=player)
    # A twin of this request, or the deal, may have got in first.
    if invitation.exists():
        draft.set_up(held_for=(*(other for other in game.setup.held_for if other != player),))
        draft.also.append(invitation.delete)
        draft.notice("invitation_declined")


def pass_held_seats(player: UUID, heir: UUID | None) -> None:
    """Hold for another, or for no one, the seats that rematches hold for a player who is going."""
    for match_id in received(player).order_by("match_id").values_list("match", flat=True):
        _pass_held_seat(match_id, player, heir)


@changes_a_match
def _pass_held_seat(draft: Draft, player: UUID, heir: UUID | None) -> None:
    game = draft.game
    if player in game.setup.held_for:
        held = [other for other in game.setup.held_for if other not in (player, heir)]
        draft.set_up(held_for=(*held, heir) if heir and heir not in game.players else (*held,))


@transaction.atomic
def rematch(match_id: UUID, player: Player) -> Game:
    """Open a lobby for the same table, or join the one that another of its players opened."""
    # Two who ask at once must meet in one lobby.
    Match.objects.select_for_update(no_key=True).filter(pk=match_id).exists()
    old = store.read(match_id, player.id)
    seat = old.seat_of(player.id)
    old.require("finished", "cancelled")
    offered = store.find(old.setup.rematch) if old.setup.rematch else None
    if offered and offered.status != "cancelled":
        return lobby.join(offered.id, player)
    others = [each for each in old.players if each != player.id]
    held = [each for each in others if not blocks.between(each, [player.id])]
    setup = replace(old.setup, host=0, first=None, held_for=(*held,), barred=(), rematch=None)
    new = lobby.open_lobby(player, setup, old.bots)
    _point_to(match_id, seat, new.id)
    return _invite(new.id, player.id, held) if new.status == "lobby" else new


@changes_a_match
def _point_to(draft: Draft, seat: int, lobby_id: UUID) -> None:
    draft.set_up(rematch=lobby_id)
    draft.notice("rematch_offered", seat=seat)
