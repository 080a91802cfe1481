"""Make an account, and print a one-time sign-in link and a personal token."""

from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import Group
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from accounts.links import LIFETIMES, make_link
from accounts.models import MODERATORS, Link
from accounts.refusals import Refusal
from accounts.signup import create_account
from accounts.tokens import issue_token


class Command(BaseCommand):
    help = __doc__
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--name", required=True, help="a name that no other account has")
        parser.add_argument("--email", required=True, metavar="ADDRESS", help="taken as verified")
        parser.add_argument("--moderator", action="store_true", help="may rule on reports")
        parser.add_argument("--admin", action="store_true", help="may do everything in /admin/")
        parser.add_argument("--bot", action="store_true", help="is marked as a bot at the table")

    def handle(self, name: str, email: str, moderator: bool, admin: bool, **options: Any) -> str:
        with transaction.atomic():
            try:
                player = create_account(
                    name,
                    email,
                    is_staff=moderator or admin,
                    is_superuser=admin,
                    is_bot=options["bot"],
                )
            except Refusal as refusal:
                raise CommandError(refusal.detail) from None
            if moderator:
                player.groups.add(Group.objects.get_or_create(name=MODERATORS)[0])
            link = make_link(player, Link.Purpose.SIGN_IN)
            token = issue_token(player, "kittens adduser")
        days = LIFETIMES[Link.Purpose.SIGN_IN].days
        return f"This link signs in once, within {days} days:\n{link}\nPersonal token:\n{token}"
