"""Paths on a site that may lie under a sub-path, such as /cards."""

from starlette.types import Scope


def root_of(scope: Scope) -> str:
    """The sub-path, or an empty string."""
    return str(scope.get("root_path", ""))


def site_path(scope: Scope) -> str:
    """The request's path from the site's own root."""
    return str(scope["path"]).removeprefix(root_of(scope))


def is_api(scope: Scope) -> bool:
    return site_path(scope).startswith("/api/")
