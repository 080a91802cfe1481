"""Fill a local server with invented players, matches and reports, to see the dashboard at work."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction
from django.db.models import Q

from accounts.links import make_link
from accounts.models import Link, Player
from games.moderation import activity
from games.moderation.demo import month, stories
from games.reminders.models import Reminder

MOST_MATCHES = 500


class Command(BaseCommand):
    help = __doc__
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--matches", type=int, default=120, metavar="N", help="default: %(default)s"
        )

    def handle(self, matches: int, **options: Any) -> str:
        if not 0 <= matches <= MOST_MATCHES:
            raise CommandError(f"--matches must be from 0 to {MOST_MATCHES}.")
        if settings.KITTENS_IS_PUBLIC:
            raise CommandError(f"The demo is for a local server, not for {settings.KITTENS_URL}.")
        # Staff whom the operator has only just added are not players yet.
        if Player.objects.filter(Q(is_staff=False) | Q(seats__number__isnull=False)).exists():
            raise CommandError(
                "This database already has players. Use an empty folder: --data DIR."
            )
        with transaction.atomic():
            players = month.invent_players()
            month.play_matches(players, matches)
            administrator = stories.tell(players)
            month.settle()
            activity.count(afresh=True)
            # No one is at these addresses.
            Reminder.objects.all().delete()
            link = make_link(administrator, Link.Purpose.SIGN_IN)
        return (
            f"Invented {len(players)} players, {matches} matches and some reports.\n"
            f"With `kittens up` running, this link signs in once as {administrator.name}, "
            f"who can open {settings.KITTENS_URL}/admin/\n{link}"
        )
