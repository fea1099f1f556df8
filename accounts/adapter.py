import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        """Keep "signed in as…" off the pad, where it would cost a row of the table."""
        if message_template != "account/messages/logged_in.txt":
            super().add_message(request, level, message_template, *args, **kwargs)

    def get_login_stages(self) -> list[str]:
        """A passkey is one more way in, not a second factor: a lost phone locks nobody out."""
        stages = super().get_login_stages()
        return [stage for stage in stages if stage != "allauth.mfa.stages.AuthenticateStage"]

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """A mail server that is down mustn't keep anyone from signing up and playing."""
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Mail can't be sent (%s). Check SCOREKEEPER_MAIL_URL.", error)
