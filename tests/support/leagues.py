"""A league, through the API."""

from tests.support.entries import entry


class Club:
    def __init__(self, api, **settings):
        self.api = api
        created = api.ok("post", "leagues/", {"name": "Thursday Club", **settings})
        self.id, self.url = created["id"], created["url"]
        self.path = f"leagues/{self.id}/"

    def ok(self, method, path="", body=None):
        return self.api.ok(method, self.path + path, body)

    def start(self, players, **more):
        return self.api.start(players, league=self.id, **more)

    def result(self, day=None, /, **totals):
        game = self.start(list(totals), played_on=day)
        game.enter(entry("result", totals=list(totals.values())))
        return game

    def rows(self, season=""):
        return self.ok("get", f"standings/?season={season}")["rows"]

    def column(self, *keys, season=""):
        """Return {name: value}, or {name: (values)} for several keys."""
        picked = {row["name"]: tuple(row[key] for key in keys) for row in self.rows(season)}
        return picked if len(keys) > 1 else {name: value for name, (value,) in picked.items()}

    def player(self, name):
        return next(p["id"] for p in self.ok("get", "players/")["results"] if p["name"] == name)

    def season(self, name, starts, ends):
        return self.ok("post", "seasons/", {"name": name, "starts": starts, "ends": ends})["id"]
