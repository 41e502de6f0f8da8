"""Programs and pools of release 1.0 (b5b7066). The files in `1.0` are what that release wrote."""

import json
import shutil
from pathlib import Path

import pytest
from support.command import call, run

import upcard
from upcard.pools.pool import read_pool

FILES = Path(__file__).with_name("1.0")
NAMES = """GAMES Card DealError Game IllegalMoveError MalformedMoveError MoveError Pile Position
    Solution Status UnknownGameError UpcardError Verdict deal find_game replay solve"""


def rows(name):
    return [json.loads(line) for line in (FILES / name).read_text().splitlines()]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copy(FILES / "tripeaks.pool", tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_every_public_name_remains():
    assert set(NAMES.split()) <= set(upcard.__all__)
    assert issubclass(upcard.UpcardError, ValueError)
    with pytest.raises(upcard.MoveError) as refusal:
        upcard.replay("freecell", 1, ["6-a", "6-a"])
    error = refusal.value
    assert (error.move, error.reason, error.at) == ("6-a", "a cell holds one card", 2)


@pytest.mark.parametrize("row", rows("positions.jsonl"), ids=lambda row: row["game"])
def test_the_library_answers_as_it_did(row):
    game = upcard.find_game(row["game"])
    position = upcard.replay(game=game.name, deal=row["number"], line=row["line"])
    assert position == game.deal(deal=game.cards(number=row["number"])).replay(line=row["line"])
    assert (game.title, game.family, len(game.pack)) == (row["title"], row["family"], row["pack"])
    assert (position.count, position.status) == (row["count"], row["status"])
    assert position.figures().items() >= row["figures"].items()
    assert sorted(position.legal_moves()) == row["legal"].split()
    piles = {name: [" ".join(cards), down] for name, (cards, down) in position.piles().items()}
    assert piles == row["piles"]


@pytest.mark.parametrize("row", rows("commands.jsonl"), ids=lambda row: row["arguments"])
def test_a_command_answers_with_all_that_it_did(row, folder):
    arguments = row["arguments"].split()
    outcome = run(*arguments, stdin=row["input"]) if row["input"] else call(*arguments)
    assert outcome.status == row["status"]
    for answer, released in zip(outcome.answers, row["answers"], strict=True):
        assert answer.items() >= released.items()


def test_a_released_pool_grows_and_keeps_its_deals(folder):
    assert call("pool", "build", "tripeaks", "--deals", 14, "--dir", ".", "--jobs", 1).status == 0
    game = upcard.GAMES["tripeaks"]
    before, after = (read_pool(game, each / "tripeaks.pool").deals for each in (FILES, folder))
    assert (after[:12], len(after)) == (before, 14)
    rows = [row.split("\t") for row in (FILES / "tripeaks.pool").read_text().splitlines()[4:]]
    assert [(str(each.number), each.text) for each in before] == [(r[0], r[4]) for r in rows]
