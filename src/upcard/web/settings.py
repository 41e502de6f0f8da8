"""Everything an operator can set. Each field is also an `UPCARD_*` environment variable."""

import re
from ipaddress import ip_network
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from upcard.rules import UpcardError

PREFIX = "UPCARD_"
_PUBLIC_URL = re.compile(r"((?i:https?)://[^/?#\s]+)((?:/[\w~-][\w.~-]*)*)/*", re.ASCII)


class SettingsError(UpcardError):
    """A setting has a value that cannot be used."""


def _default_database() -> str:
    return f"sqlite:///{user_data_path('upcard', appauthor=False) / 'upcard.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    host: str = Field("127.0.0.1", description="The address to listen on.")
    port: int = Field(8000, ge=0, le=65535, description="The port; 0 takes any free one.")
    database: str = Field(
        default_factory=_default_database,
        repr=False,
        description="sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME.",
    )
    workers: int = Field(1, ge=1, le=256, description="How many processes serve.")
    open_browser: bool = Field(True, description="Open the site when started from a terminal.")
    access_log: bool = Field(False, description="Log a line for every request.")
    trusted_proxies: str = Field(
        "", description="Addresses or networks, with commas between, whose X-Forwarded-* count."
    )
    public_url: str = Field("", description="The site's address behind a proxy, with any sub-path.")
    rate_limit: bool = Field(True, description="Whether the rate limits apply.")
    rate_limit_storage: str = Field(
        "memory://", repr=False, description="Where requests are counted; redis://HOST is shared."
    )
    max_streams: int = Field(4000, ge=0, description="Streams of events that one worker holds.")
    replay_days: int = Field(
        0, ge=0, le=36500, description="How long replays are kept; 0 for ever."
    )
    contest_coach: bool = Field(True, description="Have the coach play each contest's deals.")
    auto_review: bool = Field(True, description="Review finished games without being asked.")
    coach_warm_up: bool = Field(True, description="Compile the coach as soon as the site starts.")
    coach_threads: int = Field(
        1, ge=1, description="Searches at once in each of the coach's queues."
    )
    coach_queue: int = Field(200, ge=0, description="Requests that may wait in each such queue.")

    @property
    def proxies(self) -> list[str]:
        return self.trusted_proxies.replace(",", " ").split()

    @property
    def root(self) -> str:
        """The sub-path under which the site is served, such as /cards, or an empty string."""
        return urlsplit(self.public_url).path

    @property
    def public_origin(self) -> str:
        return self.public_url.removesuffix(self.root)

    @field_validator("trusted_proxies")
    @classmethod
    def _check_networks(cls, text: str) -> str:
        for network in text.replace(",", " ").split():
            ip_network(network)
        return text

    @field_validator("public_url")
    @classmethod
    def _check_url(cls, text: str) -> str:
        if not text:
            return text
        url = _PUBLIC_URL.fullmatch(text)
        if url is None:
            raise ValueError("write it as https://cards.example.org or https://example.org/cards")
        return url[1].lower() + url[2]


def load_settings(**options: object) -> Settings:
    """The settings of the environment, overridden by those options that are not None."""
    given = {name: value for name, value in options.items() if value is not None}
    try:
        return Settings(**given)  # type: ignore[arg-type]
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        source = f"--{name.replace('_', '-')}" if name in given else PREFIX + name.upper()
        raise SettingsError(f"{source}: {problem['msg'].removeprefix('Value error, ')}") from None
