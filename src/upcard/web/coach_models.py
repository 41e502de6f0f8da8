"""What the coach's routes take and answer. A key that does not apply is left out."""

from pydantic import BaseModel, Field, SkipValidation

from upcard.pools import Grade
from upcard.solvers import Verdict

MAX_MOVES = 2000

_Words = SkipValidation[str | list[str] | None]


class Question(BaseModel):
    """A record: a game, its deal by `number` or `cards`, and the moves played so far."""

    game: str = Field(examples=["tripeaks"])
    # `parse_record` judges these, as it does for the commands.
    number: SkipValidation[int | str | None] = Field(None, examples=[1])
    cards: _Words = Field(None, description="The whole pack, in dealing order.")
    moves: _Words = Field(None, description=f"At most {MAX_MOVES:,}.")
    keep_ranked: bool = Field(False, description="Refuse with 409 rather than unrank a daily.")


class DealFacts(BaseModel):
    game: str
    par: int | None = Field(None, description="For a pool deal given by number.")
    par_shortest: bool | None = None
    difficulty: Grade | None = None
    unranked: list[str] | None = Field(None, description="The dailies that no longer rank.")


class Answer(DealFacts):
    verdict: Verdict
    hint: str | None = None
    reason: str | None = Field(None, description="Completes the words: This move ...")
    moves_to_win: int | None = None
    shortest: bool | None = Field(None, description="True only with proof.")
    line: str | None = Field(None, description="The whole win; never given for today's daily.")
    reasons: list[str] | None = Field(None, description="One for each move of the line.")
    last_winnable: int | None = Field(None, description="How many of the moves to keep.")
    proven_loss: bool | None = Field(None, description="Whether the move after those must lose.")


class Standing(BaseModel):
    verdict: Verdict
    moves_to_win: int | None
    shortest: bool | None


class Mistake(BaseModel):
    at: int
    move: str
    better: str
    reason: str
    proven: bool
    cost: int | None


class Review(DealFacts):
    positions: list[Standing]
    losing: Mistake | None
    wasteful: list[Mistake]
    line: str | None
    shortest: bool | None


class ReviewEvent(BaseModel):
    """One line of the review's stream, with one of these keys."""

    progress: float | None = None
    review: Review | None = None
    detail: str | None = None


class Refusal(BaseModel):
    detail: str
    code: str | None = Field(None, description="bad_move, would_unrank, warming_up or busy.")
    games: list[str] | None = Field(None, description="With would_unrank: the dailies at stake.")
    at: int | None = Field(None, description="With an illegal move: its place, from 1.")
