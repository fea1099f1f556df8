from django.apps import AppConfig


class ExchangeConfig(AppConfig):
    name = "scorekeeper.exchange"

    def ready(self) -> None:
        from .importing import memory  # noqa: F401, PLC0415
