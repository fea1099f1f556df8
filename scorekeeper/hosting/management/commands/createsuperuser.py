from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from scorekeeper.hosting import database


class Command(createsuperuser.Command):
    """Django's own, made to work before the site has ever served."""

    help = "Makes an account that can open the host's page."
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        database.prepare()
        super().handle(*args, **options)
