"""A phone that taps through the pad's route, with a login and a connection that is kept alive."""

import http.client
import json
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from tests.support.server import Server

EMAIL = "bench@example.com"
_CSRF = "c" * 32


def log_in(server: Server) -> dict[str, str]:
    """Sign up, and return the headers of that login."""
    headers = {"Cookie": f"csrftoken={_CSRF}", "X-CSRFToken": _CSRF}
    form = urlencode({"email": EMAIL, "password1": "a long password"})
    kind = {"Content-Type": "application/x-www-form-urlencoded"}
    reply = server.request("POST", "/accounts/signup/", form, headers | kind)[2]
    cookies = SimpleCookie(
        "; ".join(cookie.split(";")[0] for cookie in reply.get_all("Set-Cookie"))
    )
    return {
        "Cookie": f"csrftoken={_CSRF}; sessionid={cookies['sessionid'].value}",
        "X-CSRFToken": _CSRF,
        "Content-Type": "application/json",
    }


class Scorer:
    def __init__(self, server: Server, login: dict[str, str], game_url: str) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
        self.login, self.url, self.plan = login, f"{game_url}pad/", None

    def send(self, *entries: dict[str, object]) -> bool:
        """Send one gesture, and say whether the server acknowledged it."""
        body = json.dumps({"gestures": [entries] if entries else [], "plan": self.plan})
        try:
            self.connection.request("POST", self.url, body, self.login)
            response = self.connection.getresponse()
            reply = json.loads(response.read()) if response.status == 200 else None
        except (OSError, http.client.HTTPException):
            reply = None
        if reply is None:
            self.connection.close()
            return False
        self.plan = reply["state"]["planKey"]
        return reply["refusal"] is None
