from django.apps import AppConfig


class StandingsConfig(AppConfig):
    name = "scorekeeper.standings"

    def ready(self) -> None:
        from . import receivers  # noqa: F401, PLC0415
