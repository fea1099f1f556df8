from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "scorekeeper.nights"

    def ready(self) -> None:
        from scorekeeper.leagues import bookkeeping  # noqa: PLC0415

        from . import bookkeeper  # noqa: PLC0415

        bookkeeping.nights = bookkeeper
