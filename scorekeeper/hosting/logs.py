import logging
import re
from asyncio import CancelledError

# An address such as /watch/SECRET/ is a key, and an error's message names the address.
_SECRETS = re.compile(
    r"(/(?:watch|score|links|join|standings|shared-rules|table|room|result|key|confirm-email)/"
    r"|\bsk_)[\w:%-]{8,}"
)


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if record.name == "django.security.DisallowedHost":
            # Django's advice names a setting that an operator can't reach.
            record.msg = record.getMessage().replace("ALLOWED_HOSTS", "SCOREKEEPER_HOSTS")
            record.args = record.exc_info = None
        if record.exc_info and record.exc_info[0] is CancelledError:
            # No fault of ours, and nothing that a host should be alarmed by.
            record.msg, record.args = "A request was cut off, as the site is stopping.", None
            record.exc_info = None
        return _SECRETS.sub(r"\1…", super().format(record))
