"""What stands between the network and every route. Plain ASGI, as it is on every request's path."""

from upcard.web.middleware.headers import Headers
from upcard.web.middleware.heads import Heads
from upcard.web.middleware.subpath import SubPath
from upcard.web.middleware.writes import Writes

__all__ = ["Headers", "Heads", "SubPath", "Writes"]
