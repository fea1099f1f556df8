from django.conf import settings
from django.http import HttpRequest

from accounts.adapter import AccountAdapter

from .models import Invite

# Where the session keeps the last invite that this browser opened.
INVITED = "invited"


def may_sign_up(request: HttpRequest) -> bool:
    if settings.SIGN_UP == "invite":
        return Invite.objects.filter(token=request.session.get(INVITED, "")).exists()
    return settings.SIGN_UP == "open"


class Adapter(AccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)
