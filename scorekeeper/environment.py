"""Reads settings from the environment. A bad value stops the start and names the fix."""

import os
import re
import secrets
from importlib.util import find_spec
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

_ESCAPES = "In a password, write / as %2F, # as %23, ? as %3F and @ as %40."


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
    """Two processes may start together: the first wins, and neither sees half a file."""
    with FileLock(file.with_suffix(".lock")):
        if not file.exists():
            draft = file.with_suffix(".part")
            draft.touch(mode=0o600)
            draft.write_text(text)
            draft.replace(file)


def number(name: str, default: int) -> int:
    value = os.environ.get(name, "").strip() or str(default)
    if not value.isdecimal() or int(value) < 1:
        raise ImproperlyConfigured(f"{name} is {value!r}. Set it to a whole number above 0.")
    return int(value)


def choice(name: str, *choices: str) -> str:
    """Return one of the choices; the first is the default."""
    value = os.environ.get(name, "").strip().lower() or choices[0]
    if value not in choices:
        raise ImproperlyConfigured(f"{name} is {value!r}. Set it to one of: {', '.join(choices)}.")
    return value


def public_url() -> str:
    url = os.environ.get("SCOREKEEPER_PUBLIC_URL", "").strip().rstrip("/")
    if url and not re.fullmatch(r"https://[\w.-]+(:\d+)?", url):
        raise ImproperlyConfigured(
            f"SCOREKEEPER_PUBLIC_URL is {url!r}. Set it to an address with https and no path, "
            "such as https://scores.example.org."
        )
    return url


def debug() -> bool:
    wanted = switch("SCOREKEEPER_DEBUG")
    if wanted and public_url():
        raise ImproperlyConfigured(
            "SCOREKEEPER_DEBUG would show your settings to every visitor. "
            "Unset it, or unset SCOREKEEPER_PUBLIC_URL."
        )
    return wanted


def hosts() -> list[str]:
    names = words("SCOREKEEPER_HOSTS")
    for name in names:
        if "/" in name or re.search(r":\d+$", name):
            raise ImproperlyConfigured(
                f"SCOREKEEPER_HOSTS holds {name!r}. List bare names, such as scores.example.org."
            )
    return names


def given_secret_key() -> str:
    secret = os.environ.get("SCOREKEEPER_SECRET_KEY", "")
    if secret and len(secret) < 50:
        raise ImproperlyConfigured(
            "SCOREKEEPER_SECRET_KEY is too short. Use 50 random characters or more, or unset it."
        )
    return secret


def postgres() -> dict[str, Any] | None:
    url = os.environ.get("DATABASE_URL", "").strip()
    if not url:
        return None
    example = "Set it like postgres://user:password@host:5432/name, or unset it to use SQLite."
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(f"DATABASE_URL doesn't name PostgreSQL. {example}")
    if find_spec("psycopg") is None:
        raise ImproperlyConfigured("DATABASE_URL needs a driver: pip install 'psycopg[binary]'.")
    try:
        # Each of the server's few threads keeps a connection, and replaces it if it has died.
        return dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        raise ImproperlyConfigured(f"DATABASE_URL can't be read. {example} {_ESCAPES}") from None


def mail() -> dict[str, Any]:
    """Return Django's mail settings, or none if the site is to send no mail."""
    given = os.environ.get("SCOREKEEPER_MAIL_URL", "").strip()
    if not given:
        return {}
    ports = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
    try:
        url = urlsplit(given)
        host, port = url.hostname, url.port or ports[url.scheme]
    except (KeyError, ValueError):
        host, port = None, 0
    if not host or url.scheme not in ports:
        raise ImproperlyConfigured(
            "SCOREKEEPER_MAIL_URL can't be read. Set it like smtp+tls://user:password@host:587. "
            + _ESCAPES
        )
    if "@" not in (sender := os.environ.get("SCOREKEEPER_MAIL_FROM", "")):
        raise ImproperlyConfigured("Set SCOREKEEPER_MAIL_FROM to the address that mail comes from.")
    return {
        "EMAIL_BACKEND": "django.core.mail.backends.smtp.EmailBackend",
        "EMAIL_HOST": host,
        "EMAIL_PORT": port,
        "EMAIL_HOST_USER": unquote(url.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_TLS": url.scheme == "smtp+tls",
        "EMAIL_USE_SSL": url.scheme == "smtps",
        "EMAIL_TIMEOUT": 10,
        "DEFAULT_FROM_EMAIL": sender,
    }


def proxies() -> list[str]:
    given = words("SCOREKEEPER_PROXIES")
    try:
        return [one if one == "*" else str(ip_network(one)) for one in given] or ["127.0.0.1"]
    except ValueError:
        raise ImproperlyConfigured(
            "SCOREKEEPER_PROXIES can't be read. List addresses or networks, such as 10.0.0.0/8."
        ) from None
