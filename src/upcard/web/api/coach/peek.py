"""The routes that see every card: a verdict with a winning line, and the solver's review."""

from typing import Any, NamedTuple

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from upcard.coach import peek
from upcard.coach.history import History
from upcard.pools import PoolDeal, load_pool
from upcard.solvers import Solution, Verdict
from upcard.web.api.coach import models
from upcard.web.api.coach.admission import AdmissionDep, Admitted, hints, reviews
from upcard.web.api.coach.streaming import DOCUMENTED, Event, Report, stream_review

router = APIRouter(prefix="/coach")


@router.post("", response_model_exclude_none=True, dependencies=[hints])
async def advise(question: models.Question, admission: AdmissionDep) -> models.Answer:
    """Whether a position can be won, with a hint or else the last winnable move."""
    admitted, cache = await admission.admit(question, "peek", peeks=True), admission.workers.cache
    return await admission.answer("peek", admitted.game, lambda: _advise(admitted, cache))


@router.post(
    "/review", response_class=StreamingResponse, responses=DOCUMENTED, dependencies=[reviews]
)
async def review(question: models.Question, admission: AdmissionDep) -> StreamingResponse:
    """The solver's review as JSON Lines: any number with `progress`, then one with `review`."""
    admitted, workers = await admission.admit(question, "review", peeks=True), admission.workers
    return stream_review(
        workers, admitted.game, lambda report: _review(admitted, workers.cache, report)
    )


def _advise(admitted: Admitted, cache: peek.SearchCache) -> models.Answer:
    history = History(admitted.record.start, admitted.record.moves)
    searcher = peek.Searcher(history.start, cache, peek.ADVICE_SECONDS)
    advice = peek.advise(history, searcher, _stored_line(admitted))
    answer = models.Answer(verdict=advice.verdict, **_facts(admitted))
    if advice.verdict is Verdict.WINNABLE:
        reasons = peek.reasons(history.end, advice.line, 1 if admitted.dailies else None)
        answer.moves_to_win, answer.shortest = len(advice.line), advice.shortest
        if advice.line:
            answer.hint, answer.reason = advice.line[0], reasons[0]
        if not admitted.dailies:
            answer.line, answer.reasons = " ".join(advice.line), reasons
    elif advice.last_winnable is not None:
        answer.last_winnable, answer.proven_loss = advice.last_winnable, advice.proven_loss
    return answer


def _review(admitted: Admitted, cache: peek.SearchCache, report: Report) -> Event:
    history = History(admitted.record.start, admitted.record.moves)
    searcher = peek.Searcher(history.start, cache, peek.REVIEW_SECONDS)
    found = peek.review(history, searcher, _stored_line(admitted), lambda share: report(share, {}))
    fields = _facts(admitted) | {
        "positions": [_present(standing) for standing in found.positions],
        "losing": found.losing and _present(found.losing),
        "wasteful": [_present(mistake) for mistake in found.wasteful],
        "line": None if admitted.dailies or found.line is None else " ".join(found.line),
        "shortest": found.positions[0].shortest,
    }
    return {key: value for key, value in fields.items() if value is not None}


def _present(fields: NamedTuple) -> dict[str, Any]:
    return {key: value for key, value in fields._asdict().items() if value is not None}


def _pool_deal(admitted: Admitted) -> PoolDeal | None:
    number = admitted.record.number
    return None if number is None else load_pool(admitted.game).find(number)


def _stored_line(admitted: Admitted) -> Solution | None:
    deal = None if admitted.dailies else _pool_deal(admitted)
    return deal and Solution(Verdict.WINNABLE, deal.line, deal.shortest)


def _facts(admitted: Admitted) -> dict[str, Any]:
    if (deal := _pool_deal(admitted)) is None:
        return admitted.names()
    pooled = {"par": deal.par, "par_shortest": deal.shortest, "difficulty": deal.grade}
    return admitted.names() | pooled
