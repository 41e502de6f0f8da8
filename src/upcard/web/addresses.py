"""Where other people's devices find a site that listens on all of its machine's addresses."""

import socket
from ipaddress import IPv4Address, IPv4Network, ip_address

import psutil
from starlette.requests import HTTPConnection

from upcard.web.settings import Settings

# Routers at home give out the first of these, and containers take the second.
_LIKELY, _UNLIKELY = IPv4Network("192.168.0.0/16"), IPv4Network("172.16.0.0/12")
_LONGEST_HOST = 260


def network_origin(settings: Settings, port: int) -> str | None:
    """Such as http://192.168.1.20:8000, unless the site is for this machine or behind a proxy."""
    if settings.host not in ("0.0.0.0", "::") or settings.public_url:
        return None
    up = {name for name, facts in psutil.net_if_stats().items() if facts.isup}
    own = (
        IPv4Address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    )
    reachable = (each for each in own if not (each.is_loopback or each.is_link_local))
    best = min(reachable, key=lambda each: (each not in _LIKELY, each in _UNLIKELY), default=None)
    return f"http://{best}:{port}" if best else None


def origin_to_share(request: HTTPConnection, settings: Settings) -> str:
    """For the links on a page. It is empty where the page's own origin will do."""
    host = request.headers.get("host", "").rpartition(":")[0].strip("[]")
    if not (request.client and _is_here(request.client.host) and _is_here(host)):
        return ""
    return settings.public_origin or network_origin(settings, request.scope["server"][1]) or ""


def origin_for_code(request: HTTPConnection, settings: Settings) -> str:
    """For a QR code, which must hold a whole address."""
    own = f"{request.scope['scheme']}://{request.headers.get('host', '')[:_LONGEST_HOST]}"
    return origin_to_share(request, settings) or settings.public_origin or own


def _is_here(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
