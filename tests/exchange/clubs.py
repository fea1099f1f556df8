"""A league as a program sees it, with files going in and out."""

import random
from datetime import date, timedelta

from scorekeeper.games.models import Game
from tests.support.api import check_against_schema

NAMES = ["Alice", "Ben", "Cara", "Dev", "Eve", "Finn"]


def send(api, path, content):
    path = f"/api/v1/{path}"
    data = content.encode() if isinstance(content, str) else content
    reply = api.client.generic("POST", path, data, "application/octet-stream")
    check_against_schema("post", path, None, reply)
    return reply


class Club:
    def __init__(self, api, league_id=None, **settings):
        self.api = api
        self.id = league_id or api.ok("post", "leagues/", {"name": "Club", **settings})["id"]
        self.path = f"leagues/{self.id}/"

    def upload(self, content, **corrections):
        reply = send(self.api, f"{self.path}imports/", content)
        assert reply.status_code == 201, reply.content
        if corrections:
            return self.api.ok("put", f"{self.path_of(reply.json())}corrections/", corrections)
        return reply.json()

    def path_of(self, batch):
        return f"{self.path}imports/{batch['id']}/"

    def store(self, batch):
        return self.api.call("post", f"{self.path_of(batch)}store/")

    def bring_in(self, content, **corrections):
        batch = self.store(self.upload(content, **corrections)).json()
        assert batch.get("status") == "done", batch
        return batch

    def download(self, path):
        reply = self.api.call("get", self.path + path)
        assert reply.status_code == 200, reply.content
        return reply.content

    @property
    def games(self):
        return list(Game.objects.filter(league=self.id).order_by("played_on", "created_at", "pk"))

    @property
    def players(self):
        return [player["name"] for player in self.api.ok("get", f"{self.path}players/")["results"]]

    def standings(self, query=""):
        rows = self.api.ok("get", f"{self.path}standings/{query}")["rows"]
        return [{key: value for key, value in row.items() if key != "player"} for row in rows]


def years_of_scores(games, sizes=(7, 6, 5, 4, 3, 2, 1, 2, 3, 4, 5, 6, 7)):
    """Return a CSV file of four-player games, one a day."""
    dice, lines = random.Random(1), ["Date,Player,Hand,Cards,Bid,Tricks,Points"]
    for game in range(games):
        day, table = date(2015, 1, 1) + timedelta(days=game), dice.sample(NAMES, 4)
        for hand, cards in enumerate(sizes, 1):
            winners = dice.choices(table, k=cards)
            for name in table:
                took = winners.count(name)
                bid = took if dice.random() < 0.5 else dice.randint(0, cards)
                lines.append(
                    f"{day},{name},{hand},{cards},{bid},{took},{(10 + took) * (bid == took)}"
                )
    return "\n".join(lines).encode()
