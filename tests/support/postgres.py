"""A real PostgreSQL on a free port. As a script, it runs a command with DATABASE_URL set to one."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from uuid import uuid4

HOW_TO_FIX = "No PostgreSQL: install it (apt install postgresql), or put its initdb on PATH."


def program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return str(debian[-1]) if debian else shutil.which(name)


def new_database(url):
    """Make an empty database beside the one at `url`, and return its URL."""
    name = f"site_{uuid4().hex}"
    subprocess.run([program("psql"), "-q", url, "-c", f"CREATE DATABASE {name}"], check=True)
    return f"{url.rpartition('/')[0]}/{name}"


class Postgres:
    def __init__(self, parent=None):
        self.folder = Path(tempfile.mkdtemp(prefix="scorekeeper-postgres-", dir=parent))
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)

    def __enter__(self):
        self._run(
            "initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync"
        )
        self.control("start")
        return self

    def __exit__(self, *error):
        self._run("pg_ctl", "stop", "-m", "immediate", check=False)
        shutil.rmtree(self.folder)

    def control(self, action, check=True):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._run("pg_ctl", action, "-w", "-o", options, "-l", os.devnull, check=check)

    def _run(self, name, *arguments, check=True):
        command = [program(name), "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd="/", stdout=subprocess.DEVNULL, check=check)


if __name__ == "__main__":
    if not program("initdb"):
        sys.exit(HOW_TO_FIX)
    with Postgres() as postgres:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.url})
    sys.exit(status)
