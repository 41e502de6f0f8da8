"""Rate limits by address, wide enough for a school class behind one router."""

import logging
import math
import time
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

from fastapi import Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from limits import RateLimitItem, parse
from limits.errors import ConfigurationError, StorageError
from limits.storage import MemoryStorage, Storage, storage_from_string
from limits.strategies import FixedWindowRateLimiter

from upcard.web.settings import SettingsError

_STORAGE_SECONDS = 1

log = logging.getLogger("upcard.web")


class Limiter:
    def __init__(self, address: str) -> None:
        try:
            storage = storage_from_string(
                address,
                wrap_exceptions=True,
                socket_timeout=_STORAGE_SECONDS,
                socket_connect_timeout=_STORAGE_SECONDS,
            )
        except (ConfigurationError, ValueError):
            storage = None
        if not isinstance(storage, Storage):
            raise SettingsError(
                "UPCARD_RATE_LIMIT_STORAGE: write memory://, or redis://HOST with upcard[redis]"
            )
        self._local = isinstance(storage, MemoryStorage)
        self._windows = FixedWindowRateLimiter(storage)
        self._failing = False

    async def seconds_to_wait(self, rate: RateLimitItem, *key: str, cost: int = 1) -> int:
        """Count a request. The answer is 0 if it is within the limit."""
        if self._local:
            return self._count(rate, cost, *key)
        return await run_in_threadpool(self._count, rate, cost, *key)

    def _count(self, rate: RateLimitItem, cost: int, *key: str) -> int:
        try:
            if self._windows.hit(rate, *key, cost=cost):
                self._failing = False
                return 0
            reset = self._windows.get_window_stats(rate, *key).reset_time
        except StorageError:
            if not self._failing:
                log.warning("The rate limits are lifted while their storage does not answer.")
            self._failing = True
            return 0
        return max(1, math.ceil(reset - time.time()))


def rate_limit(name: str, rate: str, *, of_bytes: bool = False) -> Any:
    """A dependency that allows each address a rate like `600/minute`, shared by name."""
    item = parse(rate)

    async def check(request: Request) -> None:
        limiter: Limiter | None = request.app.state.limiter
        if limiter is None:
            return
        cost, what = (len(await request.body()), "bytes") if of_bytes else (1, "requests")
        if wait := await limiter.seconds_to_wait(item, name, subscriber_of(request), cost=cost):
            detail = f"too many {what} from your address (over {rate}): try again in {wait} s"
            raise HTTPException(429, detail, {"Retry-After": str(wait)})

    return Depends(check)


def subscriber_of(request: Request) -> str:
    """One IPv6 subscriber has a whole /64 to send from."""
    host = request.client.host if request.client else ""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return host


reads = rate_limit("read", "6000/minute")
writes = rate_limit("write", "1500/minute")
recoveries = rate_limit("recover", "300/hour")
makes = rate_limit("make", "3000/hour")
polls = rate_limit("poll", "12000/minute")
syncs = rate_limit("sync", "12000/minute")
synced_bytes = rate_limit("synced", "1000000000/hour", of_bytes=True)
moves = rate_limit("move", "30000/minute")
