from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.core.validators import validate_email

from accounts.models import Token, User
from scorekeeper.common.limits import LimitError
from scorekeeper.hosting import database


class Command(BaseCommand):
    help = "Prints a new API token for an account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")
        parser.add_argument("--create", action="store_true", help="make the account if need be")

    def handle(self, *args: Any, email: str, create: bool, **options: Any) -> None:
        try:
            validate_email(email)
        except ValidationError:
            raise CommandError(f"{email!r} isn't an email address.") from None
        database.prepare()
        user = User.objects.filter(email=email.lower()).first()
        if user is None:
            if not create:
                raise CommandError(f"{email} has no account. Add --create to make one.")
            user = User.objects.create_user(email)
            self.stderr.write(
                f"Made the account. For a password, run: scorekeeper reset-link {email}"
            )
        try:
            self.stdout.write(Token.issue(user, "Command line"))
        except LimitError as error:
            raise CommandError(error.detail) from None
