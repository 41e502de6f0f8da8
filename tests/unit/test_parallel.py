import itertools
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from upcard.parallel import BATCHES_AHEAD, MAX_BATCH, in_order
from upcard.parallel.executors import WorkerPool


@pytest.fixture
def pool():
    with ThreadPoolExecutor(2) as executor:
        yield WorkerPool(executor, 2)


def test_answers_keep_the_order_of_their_items(pool):
    chunks = [range(5000), [], [5000], range(5001, 9000)]
    assert list(in_order(pool, str, chunks)) == list(map(str, range(9000)))


def test_work_runs_only_a_window_ahead_of_its_answers(pool):
    started = []
    with closing(in_order(pool, started.append, [range(10**15)])) as answers:
        for taken, _ in enumerate(itertools.islice(answers, 200_000)):
            assert len(started) - taken <= (2 * BATCHES_AHEAD + 1) * MAX_BATCH


def test_a_failing_source_is_raised_after_the_answers_before_it(pool):
    def chunks():
        yield [1, 2]
        raise OSError("the disk is gone")

    answers = in_order(pool, str, chunks())
    assert (next(answers), next(answers)) == ("1", "2")
    with pytest.raises(OSError, match="the disk is gone"):
        next(answers)
