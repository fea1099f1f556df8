"""A night, through the API."""

from tests.support.entries import entry

PUB = [
    *("Alan", "Bev", "Cara", "Dev", "Edie", "Fay", "Gus", "Hal", "Ida"),
    *("Jim", "Kit", "Lou", "Max", "Nia", "Oli", "Pam", "Quin", "Ros"),
]


def crowd(players):
    return [f"Player {number}" for number in range(1, players + 1)]


class Night:
    def __init__(self, club, players=PUB, table_size=4, rounds=3, **more):
        self.api = club.api
        opening = {"players": players, "table_size": table_size, "rounds": rounds, **more}
        self.json = club.ok("post", "nights/", opening)
        self.id, self.url = self.json["id"], self.json["url"]
        self.path = f"nights/{self.id}/"

    def ok(self, method, path="", body=None):
        self.json = self.api.ok(method, self.path + path, body)
        return self.json

    def refusal(self, method, path="", body=None):
        reply = self.api.call(method, self.path + path, body)
        return reply.status_code, reply.json().get("detail")

    @property
    def tables(self):
        """Those of the latest round, when the night was last heard of."""
        return self.json["rounds"][-1]["tables"]

    @property
    def seated(self):
        return [table["players"] for table in self.tables]

    def seat(self, **wish):
        self.ok("post", "rounds/", {"number": len(self.json["rounds"]) + 1, **wish})
        return self.tables

    def enter(self, table, *entries):
        return self.api.ok("post", f"games/{table['game']}/entries/", list(entries))

    def hand_in(self, table, total=lambda name: -ord(name[0])):
        """By default the alphabet decides."""
        totals = [total(name) for name in table["players"]]
        self.enter(table, entry("result", totals=totals, correct=True))

    def play(self, **wish):
        for table in self.seat(**wish):
            self.hand_in(table)
        return self.ok("get")

    def column(self, key):
        return {row["name"]: row[key] for row in self.ok("get")["rows"]}
