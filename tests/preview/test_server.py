"""The command, and what the server refuses."""

import json
import signal
import socket
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from geometry import InputError
from olsgeo.preview.app import LARGEST_UPLOAD
from olsgeo.preview.programme import Source, of_scenes
from olsgeo.preview.server import serve
from tests.preview.driving import PATIENCE, preview


def request(server, method, path, body=None, **headers):
    with closing(HTTPConnection(urlsplit(server.address).netloc, timeout=PATIENCE)) as connection:
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def frames(server, host=None, **options):
    address = urlsplit(server.address)
    line = socket.create_connection((address.hostname, address.port))
    uri = f"ws://{host or address.netloc}/frames"
    return connect(uri, sock=line, max_size=None, open_timeout=PATIENCE, **options)


def test_a_busy_port_is_passed_over_and_ctrl_c_stops_cleanly():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with preview("--port", port) as server, frames(server) as page:
            assert "offer" in json.loads(page.recv(PATIENCE))
            server.send_signal(signal.SIGINT)
            _, said = server.communicate(timeout=PATIENCE)

    assert urlsplit(server.address).hostname == "127.0.0.1"
    assert urlsplit(server.address).port != port
    assert server.returncode == 0
    assert said.splitlines() == [
        f"Port {port} is not free, so another is used.",
        "Press Ctrl-C to stop the preview.",
    ]


@pytest.mark.parametrize(
    ("scene", "source", "message"),
    [("projektion", Source(), "Did you mean"), ("projection", Source("no.csv"), "no file")],
)
def test_bad_input_is_refused_before_anything_listens(scene, source, message):
    with pytest.raises(InputError, match=message):
        serve(of_scenes(scene, source), 0, open_browser=False)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.test"},
        {"Host": "localhost.test"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(server, headers):
    assert request(server, "GET", "/")[0] == 200
    assert request(server, "GET", "/", **headers)[0] == 403
    assert request(server, "POST", "/tables", b"x,y", **headers)[0] == 403
    with (
        pytest.raises(InvalidStatus, match="403"),
        frames(server, headers.get("Host"), origin=headers.get("Origin")),
    ):
        pass


def test_no_wish_names_a_file_or_code_and_the_server_lives_on(server, tmp_path):
    (table := tmp_path / "t.csv").write_text("x,y\n1,2\n2,3\n4,4\n")
    (theme := tmp_path / "t.toml").write_text('base = "dark"')
    (code := tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    refused = [
        {"entry": f"{code}:Mine"},
        {"table": str(table)},
        {"theme": str(theme)},
        {"formula": f"y ~ open({str(tmp_path / 'ran')!r}, 'w')"},
        {"at": 7},
        {"drag": {"grip": "point", "panel": "scatter", "index": 99}},
    ]
    with frames(server) as page:
        page.recv(PATIENCE)
        for wish in [*refused, {}]:
            page.send(json.dumps({"entry": "projection"} | wish))
            assert ("error" if wish else "shapes") in json.loads(page.recv(PATIENCE))
    assert not (tmp_path / "ran").exists()
    assert request(server, "GET", "/../app.py")[0] == 404


def test_an_upload_has_a_size_limit(server):
    status, said = request(server, "POST", "/tables?name=big.csv", b"1" * (LARGEST_UPLOAD + 1))

    assert status == 400
    assert "20 MB" in said
