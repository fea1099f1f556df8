import hashlib
import secrets
from datetime import timedelta
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext_lazy as _

from scorekeeper.common import limits
from scorekeeper.common.locking import unless_busy, writing
from scorekeeper.common.once import once


class UserManager(BaseUserManager["User"]):
    def create_user(self, email: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(email=email.lower(), **fields)
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_superuser(self, email: str, password: str | None = None, **fields: Any) -> "User":
        return self.create_user(email, password, is_staff=True, is_superuser=True, **fields)


class User(AbstractBaseUser, PermissionsMixin):
    email = models.EmailField(_("email"), unique=True)
    name = models.CharField(_("your name"), max_length=40, blank=True)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    date_joined = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"

    @property
    def display_name(self) -> str:
        """What other people see, which is never the email address."""
        return self.name or self.email.partition("@")[0]

    def lock(self) -> None:
        """Until this transaction ends, so that two requests can't both take the last of a limit."""
        list(User.objects.select_for_update(no_key=True).filter(pk=self.pk).values_list("pk"))


class Token(models.Model):
    """A key to the API. Only its hash is stored, so only the form that made it shows it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(_("what it is for"), max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, user: User, name: str) -> str:
        secret = f"sk_{secrets.token_urlsafe(32)}"
        cls._add(user, name, _digest(secret))
        return secret

    @classmethod
    def _add(cls, user: User, name: str, digest: str) -> "Token":
        with writing():
            user.lock()
            limits.TOKENS.check(user.tokens.count())
            return cls.objects.create(user=user, name=name, digest=digest)

    @classmethod
    def issue_once(cls, user: User, name: str, key: str) -> str:
        """Issue a token for a form. Its `key` gives the same secret again, which no row could."""

        def secret_of(token: Token) -> str:
            # With the row's number in it, a form sent again can't revive a revoked secret.
            mac = salted_hmac("accounts.Token", f"{key} {token.pk}", algorithm="sha256")
            return f"sk_{urlsafe_base64_encode(mac.digest())}"

        def make() -> Token:
            token = cls._add(user, name, secrets.token_hex(32))
            token.digest = _digest(secret_of(token))
            token.save()
            return token

        return secret_of(once(key, user.tokens.all(), make))

    @classmethod
    def find(cls, secret: str) -> "Token | None":
        usable = cls.objects.select_related("user").filter(user__is_active=True)
        return usable.filter(digest=_digest(secret)).first()

    def note_use(self) -> None:
        """At most once a minute, so that reading doesn't turn into writing."""
        now = timezone.now()
        if self.last_used_at is None or now - self.last_used_at > timedelta(minutes=1):
            with unless_busy():
                Token.objects.filter(pk=self.pk).update(last_used_at=now)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
