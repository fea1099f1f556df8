from allauth.mfa.adapter import DefaultMFAAdapter
from django.utils.translation import gettext, gettext_lazy

from .models import User


class PasskeyAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    """allauth speaks of two-factor log-in, which this site doesn't have."""

    error_messages = DefaultMFAAdapter.error_messages | {
        "add_email_blocked": gettext_lazy("Remove your passkeys before you change your address."),
        "incorrect_code": gettext_lazy("That passkey doesn't work here. Use your password."),
        "unverified_email": gettext_lazy("Verify your email address before you add a passkey."),
    }

    def generate_authenticator_name(self, user: User, type: str) -> str:  # noqa: A002
        return gettext("My phone")
