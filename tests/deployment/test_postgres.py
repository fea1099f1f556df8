import subprocess

from tests.support.entries import bid, sweep, undo
from tests.support.leagues import Club
from tests.support.postgres import new_database, program
from tests.support.server import LiveApi, Server


def everything(api, club, game):
    parts = (game.path, f"{game.path}entries/", f"{game.path}links/", f"{club.path}standings/")
    found = [api.ok("get", part) for part in parts]
    found[2] = [link["url"] for link in found[2]["results"]]
    return found


def test_a_site_moves_to_postgres_and_through_pg_dump_with_everything_kept(postgres, tmp_path):
    with Server(tmp_path, DATABASE_URL="") as old:
        api = old.api("scorer@example.com")
        club = Club(api)
        club.result(Alice=2, Zoë=1)
        game = club.start(["Alice", "Zoë"])
        game.enter(sweep(1, 10, 2), bid(2, 1, 3), undo())
        game.link("watch")
        before = everything(api, club, game)
        old.run("backup", tmp_path / "copy.db")

    moved, restored = new_database(postgres.url), new_database(postgres.url)
    mover = Server(tmp_path, DATABASE_URL=moved)
    damaged = (tmp_path / "copy.db").read_bytes().replace(b'"value": 3', b'"value": 2')
    (tmp_path / "damaged.db").write_bytes(damaged)
    assert "damaged, or" in mover.run("move-from", tmp_path / "damaged.db").stderr
    assert "Moved" in (done := mover.run("move-from", tmp_path / "copy.db")).stdout, done.stderr
    assert "in use" in mover.run("move-from", tmp_path / "copy.db").stderr
    assert "pg_dump" in mover.run("backup", tmp_path / "other.db").stderr
    dump = tmp_path / "scorekeeper.dump"
    subprocess.run([program("pg_dump"), "--format=custom", f"--file={dump}", moved], check=True)
    subprocess.run([program("pg_restore"), "--no-owner", f"--dbname={restored}", dump], check=True)

    with Server(tmp_path, DATABASE_URL=restored) as new:
        same_token = LiveApi(new, api.headers["Authorization"].split()[1])
        assert everything(same_token, club, game) == before
        postgres.control("restart")
        assert same_token.ok("post", f"{game.path}entries/", bid(2, 1, 1))["version"] == 4


def test_a_user_who_cannot_make_tables_is_told_the_fix(postgres, tmp_path):
    url = new_database(postgres.url)
    psql = [program("psql"), "-q", url, "-c"]
    subprocess.run(
        [*psql, "CREATE USER club; REVOKE CREATE ON SCHEMA public FROM PUBLIC"], check=True
    )
    site = Server(tmp_path, DATABASE_URL=url.replace("postgres@", "club@"))
    fix = site.run("serve").stderr.partition("run: ")[2]
    assert fix.startswith("ALTER DATABASE")
    subprocess.run([*psql, fix], check=True)
    assert site.run("token", "scorer@example.com", "--create").returncode == 0
