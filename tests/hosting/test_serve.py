import json
import os
import pty
import re
import socket
import stat
import subprocess
import sys
import tomllib
from itertools import takewhile

import pytest
from django.core.management import call_command, get_commands

from scorekeeper.cli import COMMANDS
from scorekeeper.hosting.network import lan_addresses
from tests.support.server import MANAGE, Server, free_port


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("serve"), afresh=True) as running:
        yield running


def test_a_first_start_makes_a_private_secret_and_a_strict_site(server):
    assert stat.S_IMODE((server.folder / "data" / "secret-key").stat().st_mode) == 0o600
    status, body, headers = server.request("GET", "/nowhere/")
    assert (status, b"DEBUG" in body) == (404, False)
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert server.request("GET", "/", headers={"Host": "elsewhere.example"})[0] == 400


def test_static_files_are_hashed_compressed_and_cached_for_good(server):
    path = re.search(r"/static/css/site\.\w{12}\.css", server.request("GET", "/")[1].decode())[0]
    headers = server.request("GET", path, headers={"Accept-Encoding": "gzip"})[2]
    assert headers["Content-Encoding"] == "gzip"
    assert "immutable" in headers["Cache-Control"]


def test_a_body_over_the_limit_is_refused(server):
    status, body, _ = server.request("POST", "/api/v1/games/", b" " * (1024 * 1024 + 1))
    assert (status, json.loads(body)["code"]) == (413, "too-large")


def test_stalled_requests_hold_no_thread(server):
    stalled = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(20)]
    for connection in stalled:
        connection.sendall(
            b"POST /games/new/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\na"
        )
    assert server.request("GET", "/healthz")[0] == 200
    for connection in stalled:
        connection.close()


def test_a_port_in_use_names_the_fix(server):
    assert "Choose another with --port" in server.run("serve", "--port", str(server.port)).stderr


def test_a_bad_setting_names_the_fix(tmp_path):
    assert "Set it to 1 or 0" in Server(tmp_path, SCOREKEEPER_DEBUG="maybe").run("check").stderr


def test_lan_prints_an_address_that_the_site_answers_to(tmp_path):
    # Windows gives a file or a pipe this encoding.
    with Server(tmp_path, "--lan", "--workers", "2", PYTHONIOENCODING="cp1252") as server:
        printed = server.log.read_text()
        for address in lan_addresses()[:1]:
            assert f"http://{address}:{server.port}/" in printed
            assert "█" in printed
            assert server.request("GET", "/", headers={"Host": address})[0] == 200
        assert lan_addresses() or "on no network" in printed


def test_a_log_never_holds_the_hosts_link(server):
    assert "/host/" not in server.log.read_text()


@pytest.mark.parametrize(("public_url", "links"), [("", 1), ("https://scores.example.org", 0)])
def test_a_terminal_gets_the_hosts_link_unless_the_site_is_public(server, public_url, links):
    screen, terminal = pty.openpty()
    command = [sys.executable, MANAGE, "serve", "--port", str(free_port())]
    environment = server.environment | {"SCOREKEEPER_PUBLIC_URL": public_url}
    with subprocess.Popen(command, env=environment, stdout=terminal) as second:
        os.close(terminal)
        with os.fdopen(screen) as lines:
            shown = "".join(takewhile(lambda line: "Ctrl-C" not in line, lines))
            second.kill()
    found = re.findall(r"/host/\S+", shown)
    assert len(found) == links
    for path in found:
        cookie = server.request("GET", path)[2]["Set-Cookie"].partition(";")[0]
        assert server.request("GET", "/host/", headers={"Cookie": cookie})[0] == 200
        assert "Set-Cookie" not in server.request("GET", path)[2]


def test_help_lists_every_command_of_ours_first(server):
    ours = {name for name, app in get_commands().items() if app.startswith("scorekeeper")}
    assert {name.replace("-", "_") for name in COMMANDS} == ours - {"messages"}
    shown = server.run("--help").stdout
    assert re.findall(r"^  (\S+) +\w", shown, re.MULTILINE) == list(COMMANDS)
    assert shown.index(COMMANDS[-1]) < shown.index("migrate")
    assert "--site" in server.run("help", "reset-link").stdout


@pytest.mark.parametrize("asked", ["--version", "version", "serve --version"])
def test_the_version_is_ours(server, asked):
    project = tomllib.loads(server.manage.with_name("pyproject.toml").read_text())["project"]
    assert server.run(*asked.split()).stdout == f"{project['version']}\n"


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)
