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


class NotYoursError(NotFoundError):
    """The same for a group, a contest or a game that does not exist, and for another's."""

    def __init__(self) -> None:
        super().__init__("there is no such group, contest or game for you", "not_yours")


class ForbiddenError(CodedError, UpcardError):
    """The asker may see this, but not do that to it."""

    status = 403


class ConflictError(CodedError, UpcardError):
    """The request does not fit the state that things are in."""

    status = 409


class NotDealtError(CodedError):
    """A job has yet to find the deal. Asking again soon may succeed."""

    status = 503

    def __init__(self, deal: int) -> None:
        super().__init__("the solver is still looking for this deal: ask again", "dealing")
        self.deal = deal


class RefusedError(CodedError, UpcardError):
    """A name, a result, a move or a database address that cannot be accepted."""

    status = 422
