"""What the server refuses."""

import json
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest

from tests.samples import EASY

TABLE = {"kind": "sudoku", "puzzle": EASY, "moves": "", "marks": []}


@pytest.fixture
def send(address):
    def send(path, body=None, **headers):
        connection = HTTPConnection(urlsplit(address).netloc, timeout=120)
        data = json.dumps(body) if isinstance(body, dict | list) else body
        connection.request("GET" if body is None else "POST", path, data, headers)
        response = connection.getresponse()
        text = response.read().decode()
        connection.close()
        return response.status, text

    return send


def test_only_its_own_page_may_ask(send, address):
    assert urlsplit(address).hostname == "127.0.0.1"
    assert send("/api/view", TABLE, Origin=address.rstrip("/"))[0] == 200
    assert send("/", Host=f"localhost:{urlsplit(address).port}")[0] == 200
    for origin in ("http://example.test", "null", "http://127.0.0.1:1"):
        assert send("/api/view", TABLE, Origin=origin)[0] == 403
    for host in ("example.test", f"example.test:{urlsplit(address).port}", "127.0.0.1:1"):
        assert send("/", Host=host)[0] == 403


def test_a_large_request_is_refused_unread(send):
    assert send("/api/view", b"", **{"Content-Length": str(1 << 21)})[0] == 413
    assert send("/api/open_file", b"", **{"Content-Length": str(1 << 26)})[0] == 413


@pytest.mark.parametrize("body", [b"{", [], {}, TABLE | {"moves": 5}, b"[" * 100_000])
def test_a_malformed_request_is_refused(send, body):
    assert send("/api/view", body)[0] == 400


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        ("view", TABLE | {"kind": "chess"}, "no kind"),
        ("view", TABLE | {"moves": "r1c3=77"}, "cannot be 77"),
        ("view", TABLE | {"kind": "hashi", "puzzle": "200x200m2:1a1"}, ""),
        ("view", TABLE | {"puzzle": "." * 50_000}, "up to 10,000 cells"),
        (
            "new",
            {"kind": "minesweeper", "difficulty": "easy", "size": "999", "seed": "", "options": {}},
            "up to 10,000 cells",
        ),
    ],
)
def test_bad_or_heavy_work_gets_a_message(send, name, body, words):
    assert words in json.loads(send(f"/api/{name}", body)[1])["error"]


def test_no_file_is_opened_by_name(send, tmp_path):
    (secret := tmp_path / "secret.txt").write_text(EASY)
    for name, body in [(str(secret), b""), ("", str(secret).encode())]:
        fields = {"kind": "sudoku", "name": name, "options": {}, "corrections": ""}
        _, text = send(f"/api/open_file?{urlencode({'with': json.dumps(fields)})}", body)
        assert "error" in json.loads(text) and EASY not in text
    assert send("/../server.py")[0] == send("/%2e%2e/server.py")[0] == 404


def test_a_port_in_use_is_named(cli, address):
    run = cli("play", "--no-browser", "--port", urlsplit(address).port)
    assert run.code == 3 and "in use" in run.err


def test_only_the_icon_is_cached(address):
    for path, keeping in [("/icon.svg", "max-age"), ("/app.js", "no-cache")]:
        connection = HTTPConnection(urlsplit(address).netloc, timeout=120)
        connection.request("HEAD", path)
        assert keeping in connection.getresponse().getheader("cache-control")
        connection.close()
