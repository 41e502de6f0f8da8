"""What the coach's routes take and answer. A key that does not apply is left out."""

from typing import Any

from pydantic import BaseModel, Field, SkipValidation

from upcard.pools import Grade
from upcard.solvers import Verdict

MAX_MOVES = 2000

_Words = SkipValidation[str | list[str] | None]


class Question(BaseModel):
    """A record: a game, its start by `number`, `cards` or `piles`, and the moves played so far."""

    game: str = Field(examples=["tripeaks"])
    # `parse_record` judges these, as it does for the commands.
    number: SkipValidation[int | str | None] = Field(None, examples=[1])
    cards: _Words = Field(None, description="The whole pack, in dealing order.")
    options: SkipValidation[dict[str, Any] | None] = None
    piles: SkipValidation[dict[str, str] | None] = Field(None, description="Any position.")
    redeals_used: SkipValidation[int | None] = None
    base: SkipValidation[str | None] = None
    moves: _Words = Field(None, description=f"At most {MAX_MOVES:,}.")
    keep_ranked: bool = Field(False, description="Refuse with 409 rather than unrank a daily.")


class AdviceQuestion(Question):
    choices: bool = Field(True, description="False weighs no other move, and answers sooner.")


class ReviewQuestion(Question):
    over: SkipValidation[bool] = Field(False, description="The player stopped here for good.")
    automatic: bool = Field(False, description="Nobody waits for it, so it gives way to others.")


class TrialQuestion(Question):
    move: str = Field(description="The move to try after `moves`.", min_length=1, max_length=20)


class AnalysisQuestion(Question):
    move: str | None = Field(
        None, description="A move to set beside the best.", min_length=1, max_length=20
    )


class Named(BaseModel):
    game: str
    options: dict[str, Any] | None = None
    unranked: list[str] | None = Field(None, description="The dailies that no longer rank.")


class Choice(BaseModel):
    move: str
    chance: float


class Idea(BaseModel):
    moves: int = Field(description="How many moves of the line it takes.")
    reason: str
    code: str
    steps: list[str] = Field(description="A sentence for each of its moves; the first is `reason`.")


class Chances(Named):
    fitted: bool = Field(description="If false, the chances only rank the moves: do not show them.")


class AdviceAnswer(Chances):
    number: int | None = None
    chance: float = Field(description="How often this player wins from here.")
    move: str | None = Field(None, description="Absent when the player has won or gives up.")
    reason: str | None = Field(None, description="A sentence, in the request's language.")
    code: str | None = Field(None, description="Names the reason in any language.")
    line: str = Field(description="The plan, up to the next new card or the win.")
    ideas: list[Idea] = Field(description="The whole line, stretch by stretch.")
    choices: list[Choice] = Field(description="The moves weighed, best first.")


class PlanChoice(Choice):
    error: float = Field(description="One standard error of `chance`; 0 if that is proven.")
    line: str = Field(description="The plan, up to the next new card or the win.")
    steps: list[str] = Field(description="A sentence for each move of the line.")


class AnalysisAnswer(Chances):
    choices: list[PlanChoice] = Field(description="Best first, the plan of `move` among them.")
    comparison: str | None = Field(None, description="What `move` gives up, if it is not the best.")
    code: str | None = Field(None, description="Names the principle in any language.")
    rule: str | None = Field(None, description="The principle: the end of `comparison`.")


class Blunder(BaseModel):
    move: str
    cost: float = Field(description="The chance that the move gives away.")
    warning: str = Field(description="What to ask before it is played.")
    code: str = Field(description="Names the principle in any language.")


class Blunders(Named):
    blunders: list[Blunder]


class Trial(Named):
    cost: float = Field(description="The chance that the move gives away.")
    good: bool = Field(description="Whether it is nearly as good as the best.")


class DealFacts(Named):
    par: int | None = Field(None, description="For a pool deal given by number.")
    par_shortest: bool | None = None
    difficulty: Grade | None = None


class Answer(DealFacts):
    verdict: Verdict
    hint: str | None = None
    reason: str | None = Field(None, description="A sentence, in the request's language.")
    moves_to_win: int | None = None
    shortest: bool | None = Field(None, description="True only with proof.")
    line: str | None = Field(None, description="The whole win; never given for today's daily.")
    reasons: list[str] | None = Field(None, description="One for each move of the line.")
    last_winnable: int | None = Field(None, description="How many of the moves to keep.")
    proven_loss: bool | None = Field(None, description="Whether the move after those must lose.")


class Refusal(BaseModel):
    detail: str
    code: str | None = Field(None, description="bad_move, would_unrank, warming_up or busy.")
    games: list[str] | None = Field(None, description="With would_unrank: the dailies at stake.")
    at: int | None = Field(None, description="With an illegal move: its place, from 1.")
