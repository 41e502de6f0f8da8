"""Refusals. The text is English; `code` and `arguments` say the same for a program or a page."""

from upcard.rules import UpcardError


class CodedError(Exception):
    status: int
    """As HTTP has it."""

    def __init__(self, detail: str, code: str, **arguments: object) -> None:
        super().__init__(detail)
        self.code = code
        self.arguments = arguments


class NotFoundError(CodedError, LookupError):
    """There is no such thing, or none that the asker may know of."""

    status = 404


class ForbiddenError(CodedError, UpcardError):
    """The asker may see this, but not do that to it."""

    status = 403


class ConflictError(CodedError, UpcardError):
    """The request does not fit the state that things are in."""

    status = 409


class RefusedError(CodedError, UpcardError):
    """A name, a result, a move or a database address that cannot be accepted."""

    status = 422
