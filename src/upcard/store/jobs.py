"""The table of jobs: work that waits for any worker of any server, and survives a restart.

To claim a job is to put off the moment when it is due. That is its lease: if the holder dies, the
job falls due again by itself.
"""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, select

from upcard.store.database import Database
from upcard.store.tables import jobs


class JobKind(StrEnum):
    """The values are stored."""

    WINNABLE_DEAL = "winnable-deal"
    COACH_GAME = "coach-game"
    RECOUNT = "recount"
    REPEAT = "repeat"
    PROGRESS = "progress"


class Job(NamedTuple):
    id: int
    subject: str
    """The id of what it is about, such as a contest."""
    step: int
    """Its part of the subject, such as a deal. Every subject's early steps go first."""
    tries: int
    """With this one. It tells this claim from any later one."""


_NEXT = (
    select(*(jobs.c[field] for field in Job._fields))
    .where(jobs.c.kind == bindparam("kind"), jobs.c.due_at <= bindparam("now"))
    .order_by(jobs.c.step, jobs.c.id)
    .limit(1)
)
_TAKE_NEXT = _NEXT.with_for_update(skip_locked=True)


class Jobs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def claim(self, kind: JobKind, now: float, until: float) -> Job | None:
        """The next job that is due, which nobody else gets until the lease ends."""
        wanted = {"kind": kind.value, "now": now}
        # An idle site looks often, and must not take the writers' turn for that.
        with self._database.querying() as connection:
            if connection.execute(_NEXT, wanted).first() is None:
                return None
        with self._database.writing() as connection:
            if (row := connection.execute(_TAKE_NEXT, wanted).first()) is None:
                return None
            job = Job(*row)._replace(tries=row.tries + 1)
            connection.execute(
                jobs.update().filter_by(id=job.id).values(tries=job.tries, due_at=until)
            )
        return job

    def put_off(self, job: Job, until: float) -> bool:
        """Renew a lease, or set the next try. False if the job is no longer this claim's."""
        with self._database.writing() as connection:
            renewal = jobs.update().where(_held(job)).values(due_at=until)
            return connection.execute(renewal).rowcount == 1

    def hand_back(self, job: Job, until: float) -> None:
        """End a try that was stopped through no fault of the job's, so that it does not count."""
        with self._database.writing() as connection:
            connection.execute(
                jobs.update().where(_held(job)).values(due_at=until, tries=job.tries - 1)
            )

    def remove(self, job: Job) -> None:
        with self._database.writing() as connection:
            connection.execute(jobs.delete().filter_by(id=job.id))


def add(
    connection: Connection, kind: JobKind, subject: str, step: int = 0, *, due_at: float = 0
) -> None:
    """In the transaction that makes the work needed, so that neither exists without the other."""
    row = {"kind": kind.value, "subject": subject, "step": step, "tries": 0, "due_at": due_at}
    connection.execute(jobs.insert(), row)


def hasten(connection: Connection, kind: JobKind, subject: str) -> None:
    """Make a job due now, unless it has been claimed."""
    waiting = jobs.update().filter_by(kind=kind.value, subject=subject, tries=0)
    connection.execute(waiting.values(due_at=0))


def waits(connection: Connection, kind: JobKind, subject: str, step: int) -> bool:
    this = select(jobs.c.id).filter_by(kind=kind.value, subject=subject, step=step)
    return connection.scalar(this) is not None


def cancel(connection: Connection, subjects: Collection[str]) -> None:
    connection.execute(jobs.delete().where(jobs.c.subject.in_(subjects)))


def _held(job: Job) -> ColumnElement[bool]:
    return (jobs.c.id == job.id) & (jobs.c.tries == job.tries)
