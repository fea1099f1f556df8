"""Starting and playing games through the API, in the test client or on a real server."""

from tests.support.entries import FOUR


class GameStarter:
    def start(self, players=FOUR, first_dealer=None, league=None, played_on=None, **rules):
        """Start a game. By default the last seat deals, so that bidding begins at seat 0."""
        dealer = len(players) - 1 if first_dealer is None else first_dealer
        body = {"players": players, "first_dealer": dealer, "rules": rules}
        body |= {k: str(v) for k, v in {"league": league, "played_on": played_on}.items() if v}
        return ApiGame(self, self.ok("post", "games/", body))


class ApiGame:
    def __init__(self, api, created):
        self.api, self.id, self.url = api, created["id"], created["url"]
        self.path = f"games/{self.id}/"

    def get(self):
        return self.api.ok("get", self.path)

    def enter(self, *entries):
        return self.api.ok("post", f"{self.path}entries/", list(entries))

    def refusal(self, *entries):
        """Return the error that these entries get, having checked that they changed nothing."""
        before = self.get()
        reply = self.api.call("post", f"{self.path}entries/", list(entries))
        assert 400 <= reply.status_code < 500, reply.content
        assert self.get() == before
        return {"status": reply.status_code, **reply.json()}

    @property
    def totals(self):
        return [player["total"] for player in self.get()["players"]]

    def hand(self, number):
        return self.get()["hands"][number - 1]

    def column(self, key):
        return [hand[key] for hand in self.get()["hands"]]

    def link(self, role):
        return self.api.ok("post", f"{self.path}links/", {"role": role})

    def revoke(self, link):
        self.api.ok("delete", f"{self.path}links/{link['id']}/")
