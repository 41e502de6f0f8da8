"""The table of jobs, and the runners that share it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select
from support.server import PATIENCE

from upcard.jobs import Handler, JobRunner, runner
from upcard.store import jobs, tables

KIND = jobs.JobKind.COACH_GAME


def add(store, subject, *steps):
    with store.database.writing() as connection:
        for step in steps:
            jobs.add(connection, KIND, subject, step)


def tries_left_in_table(store):
    with store.database.reading() as connection:
        return connection.scalars(select(tables.jobs.c.tries)).all()


def run(store, handler, *, until, runners=1):
    async def main():
        tasks = [
            asyncio.create_task(JobRunner(store.jobs, {KIND: handler}).run())
            for _ in range(runners)
        ]
        async with asyncio.timeout(PATIENCE):
            while not until():
                await asyncio.sleep(0.01)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    asyncio.run(main())


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    monkeypatch.setattr(runner, "IDLE_SECONDS", 0.02)
    monkeypatch.setattr(runner, "RETRY_SECONDS", 0)


def test_each_job_is_claimed_once_however_many_ask(store):
    add(store, "a", *range(30))
    with ThreadPoolExecutor(6) as threads:
        shares = threads.map(
            lambda _: [*iter(lambda: store.jobs.claim(KIND, 0, 1), None)], range(6)
        )
    assert sorted(job.step for share in shares for job in share) == list(range(30))


def test_a_new_subjects_first_step_goes_before_an_old_ones_second(store):
    add(store, "old", 1, 2)
    add(store, "new", 1)
    claims = iter(lambda: store.jobs.claim(KIND, 0, 1), None)
    assert [(job.subject, job.step) for job in claims] == [("old", 1), ("new", 1), ("old", 2)]


def test_a_lease_that_is_not_renewed_passes_to_another_worker(store):
    add(store, "a", 1)
    first = store.jobs.claim(KIND, 0, 10)
    assert store.jobs.put_off(first, 20)
    assert store.jobs.claim(KIND, 19, 30) is None
    assert store.jobs.claim(KIND, 20, 30).tries == 2
    assert not store.jobs.put_off(first, 40)


def test_a_runner_renews_its_lease_and_stops_work_that_is_no_longer_wanted(store, monkeypatch):
    monkeypatch.setattr(runner, "LEASE_SECONDS", 0.04)
    add(store, "a", 1)
    stopped = []

    def due_at():
        with store.database.reading() as connection:
            return connection.scalar(select(tables.jobs.c.due_at))

    async def work(job):
        claimed = due_at()
        while due_at() == claimed:
            await asyncio.sleep(0.01)
        with store.database.writing() as connection:
            jobs.cancel(connection, ["a"])
        try:
            await asyncio.Future()
        finally:
            stopped.append(job)

    run(store, Handler(work, 10 * PATIENCE, 1), until=lambda: stopped)


def test_a_job_that_fails_or_overruns_is_given_up_after_its_tries(store, caplog):
    add(store, "a", 1, 2, 3)
    tried = []

    async def work(job):
        tried.append(job.step)
        if job.step == 1:
            raise ValueError
        if job.step == 2:
            await asyncio.Future()

    run(store, Handler(work, 0.2, 2), until=lambda: not tries_left_in_table(store), runners=2)
    assert sorted(tried) == [1, 1, 2, 2, 3]
    assert caplog.text.count("Gave up") == 2


def test_a_job_under_way_at_a_shutdown_is_free_at_once_and_has_lost_no_try(store):
    add(store, "a", 1)
    begun = []

    async def work(job):
        begun.append(job)
        await asyncio.Future()

    run(store, Handler(work, PATIENCE, 1), until=lambda: begun)
    assert store.jobs.claim(KIND, 0, 1) == begun[0]
