"""Uvicorn's HTTP/1.1, with limits on a request's head that its parser lacks, and no upgrades."""

import asyncio
import json
from http import HTTPStatus

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD_BYTES = 2**16
HEAD_SECONDS = 20


class BoundedProtocol(HttpToolsProtocol):
    _held = 0
    """Bytes that the parser has taken without handing anything on: headers, or trailers."""
    _refused = False
    _head_again = b""
    """A head that offers an upgrade, without the offer. The parser would skip its body."""
    _head_timer: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # A socket that listens on :: names an IPv4 peer in IPv6's terms.
        if self.client and "." in self.client[0]:
            self.client = (self.client[0].removeprefix("::ffff:"), self.client[1])
        self._await_head()

    def connection_lost(self, exc: Exception | None) -> None:
        self._head_timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        while data and not self._refused and not self.transport.is_closing():
            room = MAX_HEAD_BYTES - self._held
            if not room:
                return self._too_large()
            piece, data = data[:room], data[room:]
            self._held += len(piece)
            self._unset_keepalive_if_required()
            try:
                self.parser.feed_data(piece)
            except httptools.HttpParserError:
                self.send_400_response("Invalid HTTP request received.")
            except httptools.HttpParserUpgrade as upgrade:
                data = self._head_again + piece[upgrade.args[0] :] + data
                self._head_again, self.parser = b"", httptools.HttpRequestParser(self)
        return None

    def on_headers_complete(self) -> None:
        self._held = 0
        if self.parser.should_upgrade() and b"upgrade" in dict(self.headers):
            kept = (b"%s: %s\r\n" % header for header in self.headers if header[0] != b"upgrade")
            line = (self.parser.get_method(), self.url, self.parser.get_http_version().encode())
            self._head_again = b"%s %s HTTP/%s\r\n" % line + b"".join(kept) + b"\r\n"
            return
        self._head_timer.cancel()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self._head_again:
            super().on_message_complete()

    def on_body(self, body: bytes) -> None:
        self._held = 0
        super().on_body(body)

    def on_response_complete(self) -> None:
        super().on_response_complete()
        if self.cycle.response_complete and not self.transport.is_closing():
            self._await_head()

    def _await_head(self) -> None:
        self._head_timer = self.loop.call_later(HEAD_SECONDS, self._too_slow)

    def _too_slow(self) -> None:
        if self._held and not self._refused:
            self._refuse(408, f"the request's headers did not arrive within {HEAD_SECONDS} s")
        self.transport.close()

    def _too_large(self) -> None:
        if self.cycle and not self.cycle.response_complete:
            return self.transport.close()
        self._refuse(431, f"the request's headers are over the limit of {MAX_HEAD_BYTES} bytes")
        # Closing on unread data would reset the connection and lose the answer. The timer closes.
        return self.transport.write_eof()

    def _refuse(self, status: int, detail: str) -> None:
        self._refused = True
        body = json.dumps({"detail": detail})
        self.transport.write(
            f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\ncontent-type: application/json\r\n"
            f"content-length: {len(body)}\r\nconnection: close\r\n\r\n{body}".encode()
        )
