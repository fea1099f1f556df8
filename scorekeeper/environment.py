"""Reads settings from the environment. A bad value stops the start and names the fix."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def switch(name: str) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value not in {"", "0", "false", "no", "1", "true", "yes"}:
        raise ImproperlyConfigured(f"{name} is {value!r}. Set it to 1 or 0.")
    return value in {"1", "true", "yes"}


def words(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def data_dir() -> Path:
    given = os.environ.get("SCOREKEEPER_DATA_DIR")
    return Path(given).expanduser().resolve() if given else user_data_path("scorekeeper")


def secret_key(folder: Path) -> str:
    """Return this site's secret, making the data folder and the secret on first use."""
    file = folder / "secret-key"
    try:
        if not file.exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            _write_once(file, secrets.token_urlsafe(50))
        return file.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Can't use {folder} for data ({error.strerror}). "
            "Set SCOREKEEPER_DATA_DIR to a folder that you can write to."
        ) from None


def _write_once(file: Path, text: str) -> None:
    """Two processes may start together: the first to link wins, and neither sees half a file."""
    with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft:
        draft.write(text)
        draft.flush()
        with suppress(FileExistsError):
            file.hardlink_to(draft.name)
