"""The site behind a real Caddy, which runs the repository's Caddyfile on a loopback port."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from support.server import PATIENCE, serve, wait_until

CADDYFILE = Path(__file__).parents[2] / "Caddyfile"
_ONLY_HERE = "{\nadmin off\nauto_https off\ndefault_bind 127.0.0.1\n}\n"
_SELF_SIGNED = (
    "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem "
    "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
)


@contextmanager
def behind_caddy(folder, subpath, scheme="http"):
    """Yields the site, with Caddy's origin as its `url`."""
    if not shutil.which("caddy"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Caddy is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    origin, config = f"{scheme}://127.0.0.1:{address[1]}", CADDYFILE.read_text()
    if scheme == "https":
        subprocess.run(_SELF_SIGNED.split(), cwd=folder, check=True, capture_output=True)
        config = config.replace("{$DOMAIN} {", "{$DOMAIN} {\ntls cert.pem key.pem")
    (folder / "Caddyfile").write_text(_ONLY_HERE + config)

    def listens():
        assert caddy.poll() is None, "Caddy did not start"
        with socket.socket() as probe:
            return probe.connect_ex(address) == 0

    with serve(folder, public_url=origin + subpath, trusted_proxies="127.0.0.1") as site:
        variables = {"DOMAIN": origin, "SUBPATH": subpath, "UPSTREAM": site.url.split("//")[1]}
        variables |= {"PATH": os.environ["PATH"], "HOME": str(folder)}
        with subprocess.Popen(["caddy", "run"], cwd=folder, env=variables) as caddy:
            try:
                wait_until(listens, "Caddy")
                site.url = origin
                yield site
            finally:
                caddy.kill()
                caddy.wait(PATIENCE)
