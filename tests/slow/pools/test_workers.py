import itertools
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from upcard.pools.executors import Crew
from upcard.pools.workers import BATCHES_AHEAD, MAX_BATCH, in_order


@pytest.fixture
def crew():
    with ThreadPoolExecutor(2) as executor:
        yield Crew(executor, 2)


def test_answers_keep_the_order_of_their_items(crew):
    chunks = [range(5000), [], [5000], range(5001, 9000)]
    assert list(in_order(crew, str, chunks)) == list(map(str, range(9000)))


def test_work_runs_only_a_window_ahead_of_its_answers(crew):
    started = []
    with closing(in_order(crew, started.append, [range(10**15)])) as answers:
        for taken, _ in enumerate(itertools.islice(answers, 200_000)):
            assert len(started) - taken <= (2 * BATCHES_AHEAD + 1) * MAX_BATCH


def test_a_failing_source_is_raised_after_the_answers_before_it(crew):
    def chunks():
        yield [1, 2]
        raise OSError("the disk is gone")

    answers = in_order(crew, str, chunks())
    assert (next(answers), next(answers)) == ("1", "2")
    with pytest.raises(OSError, match="the disk is gone"):
        next(answers)
