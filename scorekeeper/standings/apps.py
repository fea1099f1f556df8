from django.apps import AppConfig


class StandingsConfig(AppConfig):
    name = "scorekeeper.standings"

    def ready(self) -> None:
        from scorekeeper.leagues import bookkeeping  # noqa: PLC0415

        from . import ledger  # noqa: PLC0415

        bookkeeping.install(ledger)
