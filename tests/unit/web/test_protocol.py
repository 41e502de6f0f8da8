"""Requests that are too large, too slow or oddly framed, byte for byte."""

import asyncio
import socket
import time
from contextlib import suppress
from http.client import HTTPResponse
from unittest.mock import Mock

import pytest
import uvicorn
from support.server import PATIENCE
from uvicorn.server import ServerState

from upcard.web import protocol
from upcard.web.protocol import MAX_HEAD_BYTES

GET = b"GET /robots.txt HTTP/1.1\r\nHost: here\r\n"
PUT = b"PUT /api/me HTTP/1.1\r\nHost: here\r\n"


@pytest.fixture
def line(server):
    def connect():
        return socket.create_connection(("127.0.0.1", int(server.url.split(":")[2])), PATIENCE)

    return connect


def status(connection):
    return int(connection.recv(4096).split()[1])


@pytest.mark.parametrize(
    ("size", "answer"), [(MAX_HEAD_BYTES, 200), (MAX_HEAD_BYTES + 1, 431), (30_000_000, 431)]
)
def test_a_head_is_held_to_its_limit(line, size, answer):
    with line() as connection:
        connection.sendall((GET + b"X: ").ljust(size - 4, b"x") + b"\r\n\r\n")
        assert status(connection) == answer


@pytest.mark.parametrize("head", [GET + b"X: x\r\n" * 20_000, b"GET /" + b"x" * 100_000], ids=len)
def test_many_headers_or_a_long_address_count_as_well(line, head):
    with line() as connection:
        connection.sendall(head)
        assert status(connection) == 431


@pytest.mark.parametrize("apart", [False, True])
def test_an_offer_of_http_2_is_passed_over_and_the_body_read(line, apart):
    offer = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
    head, body = PUT + offer + b"Content-Length: 15\r\n\r\n", b'{"name": "Ada"}'
    with line() as connection:
        for _ in range(2):
            for piece in (head, body) if apart else (head + body,):
                connection.sendall(piece)
                time.sleep(0.05)
            answer = HTTPResponse(connection)
            answer.begin()
            assert (answer.status, answer.read()) == (200, b'{"name":"Ada"}')


def test_a_proxy_is_trusted_when_a_socket_for_ipv6_names_it():
    async def client_of(peer):
        config = uvicorn.Config(lambda: None, log_config=None, ws="none", interface="asgi3")
        connection = protocol.BoundedProtocol(config, ServerState(), {})
        connection.connection_made(Mock(get_extra_info={"peername": (peer, 1)}.get))
        return connection.client[0]

    peers = ["::ffff:127.0.0.1", "::ffff:1", "10.0.0.1"]
    assert [asyncio.run(client_of(peer)) for peer in peers] == ["127.0.0.1", *peers[1:]]


def test_a_query_has_a_limit_on_its_fields(server):
    fields = [f"{number}=" for number in range(101)]
    answers = [server.client().get(f"/daily?{'&'.join(fields[at:])}") for at in (1, 0)]
    assert [answer.status_code for answer in answers] == [200, 414]


def test_headers_have_a_limit_on_their_number(line):
    with line() as connection:
        connection.sendall(GET + b"X: x\r\n" * 200 + b"\r\n")
        assert status(connection) == 431


def test_no_escape_in_a_cookie_reaches_pythons_slow_unquoting(server, monkeypatch):
    unquoted = []
    monkeypatch.setattr("http.cookies._unquote", unquoted.append)
    assert server.client().get("/api/me", headers={"cookie": r'other="a\\\\b"'}).is_success
    assert unquoted == ['"ab"']


def test_endless_trailers_end_the_connection(line):
    with line() as connection, suppress(ConnectionError):
        connection.sendall(PUT + b"Transfer-Encoding: chunked\r\n\r\n0\r\nX: " + b"x" * 300_000)
        assert connection.recv(4096) == b""


@pytest.mark.parametrize("earlier", [b"", GET + b"\r\n"], ids=["first", "second"])
@pytest.mark.parametrize(("sent", "answer"), [(GET + b"X: ", b"408"), (b"", b"")])
def test_a_head_that_never_ends_is_given_up(line, monkeypatch, earlier, sent, answer):
    monkeypatch.setattr(protocol, "HEAD_SECONDS", 0.5)
    with line() as connection, connection.makefile("rb") as answers:
        connection.sendall(earlier)
        while earlier and not answers.readline().startswith(b"Disallow"):
            pass
        connection.sendall(sent)
        assert answers.read()[9:12] == answer


def test_a_slow_body_is_not_taken_for_a_slow_head(line, monkeypatch):
    monkeypatch.setattr(protocol, "HEAD_SECONDS", 0.5)
    with line() as connection:
        connection.sendall(PUT + b"Content-Length: 15\r\n\r\n")
        time.sleep(0.7)
        connection.sendall(b'{"name": "Ada"}')
        assert status(connection) == 200


@pytest.mark.parametrize("length", [b"0" * 5000 + b"2", b"9" * 5000, b"-2", b"2, 2", b""], ids=len)
def test_an_odd_content_length_is_a_bad_request(line, length):
    with line() as connection:
        connection.sendall(PUT + b"Content-Length: " + length + b"\r\n\r\n{}")
        assert status(connection) == 400
