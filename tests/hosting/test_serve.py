import json
import re
import socket
import stat

import pytest
from django.core.management import call_command

from scorekeeper.hosting.network import lan_addresses
from tests.support.server import Server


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
    with Server(tmp_path, "--lan", "--workers", "2") as server:
        printed = server.log.read_text()
        for address in lan_addresses()[:1]:
            assert f"http://{address}:{server.port}/" in printed
            assert "█" in printed
            assert server.request("GET", "/", headers={"Host": address})[0] == 200
        assert lan_addresses() or "on no network" in printed


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)
