from typing import Any

from django.core.cache.backends.db import DatabaseCache

from .locking import writing


class Cache(DatabaseCache):
    """Takes its turn to write. Django's cache gives up on a busy database without a word, and
    django-allauth takes that for too many log-ins.
    """

    def add(self, key: Any, value: Any, *args: Any, **kwargs: Any) -> bool:
        # Log-ins poll for a lock with this, and mustn't crowd out the one that holds it.
        if self.has_key(key, kwargs.get("version")):
            return False
        with writing():
            return super().add(key, value, *args, **kwargs)

    def set(self, *args: Any, **kwargs: Any) -> None:
        with writing():
            super().set(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> bool:
        with writing():
            return super().delete(*args, **kwargs)
