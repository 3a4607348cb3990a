"""Adds a campaign in each system, with accounts to play them."""

import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from campaigns.accounts.models import User
from campaigns.samples import add_samples
from campaigns.site.upgrade import prepare_site

NAMES = ("gm", "player1", "player2", "player3", "player4", "outsider")


class Command(BaseCommand):
    help = "Add a campaign in each system, run by gm and played by player1 to player4."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--password", help="for every demo account; random if not given")

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_site()
        password = options["password"] or secrets.token_urlsafe(9)
        with transaction.atomic():
            if taken := [name for name in NAMES if User.objects.named(name).exists()]:
                raise CommandError(
                    f"These names are taken, so nothing was added: {', '.join(taken)}."
                )
            gm, *players, _ = (User.objects.create_user(name, password=password) for name in NAMES)
            made = add_samples(gm, players)
        for campaign in made:
            self.stdout.write(f"Added {campaign.name} ({campaign.rulebook.name}).")
        self.stdout.write(f"Sign in as {', '.join(NAMES[:-1])} or {NAMES[-1]}.")
        if not options["password"]:
            self.stdout.write(f"Password: {password}")
