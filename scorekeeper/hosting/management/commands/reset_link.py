from argparse import ArgumentParser
from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse

from accounts.models import User
from scorekeeper.hosting import database


class Command(BaseCommand):
    help = "Prints a link with which someone sets a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")
        parser.add_argument(
            "--site",
            default=settings.PUBLIC_URL or "http://127.0.0.1:8000",
            help="the site's address",
        )

    def handle(self, *args: Any, email: str, site: str, **options: Any) -> None:
        database.prepare()
        user = User.objects.filter(email=email.lower()).first()
        if user is None:
            raise CommandError(f"{email} has no account. Check the spelling.")
        key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
        self.stdout.write(site.rstrip("/") + reverse("account_reset_password_from_key", kwargs=key))
