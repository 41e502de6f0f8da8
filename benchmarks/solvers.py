"""Measure the solvers, and print Markdown tables. Runs on Linux and macOS.

    python benchmarks/solvers.py              # CPU time, line length and memory against the aims
    python benchmarks/solvers.py winnability  # how many deals can be won, beside published figures
    python benchmarks/solvers.py memory       # peak memory of a range, and of ten times that range

`--data DIR` names a folder of GAME.jsonl records with outside answers: `expect` (a verdict),
`fewest` (proven) and `peer_moves` (another solver's line). Without it, deals are numbered from 1.
The exit status is 1 if an answer contradicts an outside one.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from resource import RUSAGE_SELF, getrusage, struct_rusage
from typing import Any, NamedTuple, TypeVar

from solver_cases import CASES, COMMANDS, FREECELL_LOST, WINNABILITY, Aim, Case

from upcard import GAMES, Solution, Verdict, find_game
from upcard.formats.records import parse_record
from upcard.solvers import Budget, prepare, search

Result = TypeVar("Result")
Fields = dict[str, Any]
Figures = dict[str, float]

FC_SOLVE = "freecell-solver-range-parallel-solve"
FC_SOLVE_DEALS = 32_000


class Run(NamedTuple):
    output: str
    seconds: float
    """CPU time, with that of its own children."""
    megabytes: float


def megabytes(usage: struct_rusage) -> float:
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def run(*command: object) -> Run:
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen([str(word) for word in command], stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"{command} ended with status {process.returncode}")
        # Only the end: a large parent would add to the peak memory of every later child.
        output.seek(max(0, output.seek(0, os.SEEK_END) - 4096))
        return Run(output.read(), usage.ru_utime + usage.ru_stime, megabytes(usage))


def solve_command(game: str, deals: int, *options: object) -> Run:
    return run(sys.executable, "-m", "upcard", "solve", game, f"1-{deals}", "--json", *options)


def in_new_process(function: Callable[..., Result], *arguments: object) -> Result:
    """So that the peak memory is this function's alone."""
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        return executor.submit(function, *arguments).result()


def scaled(deals: int, options: argparse.Namespace) -> int:
    return max(1, round(deals * options.scale))


def sample(case: Case, options: argparse.Namespace) -> tuple[str, list[Fields]]:
    """The case's deals: outside records where there are enough, or else numbered ones."""
    deals = scaled(case.deals, options)
    file = options.data and options.data / f"{case.game}.jsonl"
    if file and file.exists():
        lines = file.read_text(encoding="utf-8").splitlines()
        if len(lines) >= case.deals:
            records = [json.loads(line) for line in lines[:deals]]
            return f"{len(records):,} outside", records
    numbers = case.numbers or range(1, deals + 1)
    records = [{"number": number} for number in numbers]
    if case.game == "freecell":
        for record in records:
            record["expect"] = "unwinnable" if record["number"] in FREECELL_LOST else "winnable"
    return f"{len(numbers)} chosen" if case.numbers else f"1-{deals:,}", records


def contradicts(solution: Solution, outside: Fields) -> bool:
    if {solution.verdict, outside.get("expect")} == {Verdict.WINNABLE, Verdict.UNWINNABLE}:
        return True
    if solution.verdict is not Verdict.WINNABLE:
        return False
    moves, known = len(solution.line), outside.get("fewest") or outside.get("peer_moves")
    too_long = solution.shortest and known is not None and moves > known
    return too_long or moves < (outside.get("fewest") or 0)


def measure(case: Case, records: Sequence[Fields]) -> Figures:
    """Solve each record. The time includes the replay of the line."""
    game = GAMES[case.game]
    prepare(game)
    clock = time.process_time
    searches, lengths = [], []
    lost = contradicted = ours = peers = 0
    for record in records:
        position = parse_record(record, game).play()
        started = clock()
        deadline = None if case.seconds is None else started + case.seconds
        solution = search(position, Budget(0 if case.quick else 1, deadline, clock))
        searches.append(clock() - started)
        if solution.verdict is Verdict.WINNABLE:
            assert position.replay(solution.line).won, record
            lengths.append(len(solution.line))
            if record.get("peer_moves"):
                ours, peers = ours + len(solution.line), peers + record["peer_moves"]
        lost += solution.verdict is Verdict.UNWINNABLE
        contradicted += contradicts(solution, record)
    deals = len(records)
    figures = {
        "won": len(lengths),
        "lost": lost,
        "unknown": deals - len(lengths) - lost,
        "% won": 100 * len(lengths) / deals,
        "% decided": 100 * (len(lengths) + lost) / deals,
        "ms": 1000 * statistics.fmean(searches),
        "median ms": 1000 * statistics.median(searches),
        "worst ms": 1000 * max(searches),
        "MB": megabytes(getrusage(RUSAGE_SELF)),
    }
    if lengths:
        figures["median moves"] = statistics.median(lengths)
        figures["mean moves"] = statistics.fmean(lengths)
    if peers:
        figures["x peer's moves"] = ours / peers
    if any("expect" in record for record in records):
        figures["contradicted"] = contradicted
    return figures


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 1000 else f"{value:.4g}"


def cells(figures: Figures, *names: str) -> str:
    return " / ".join(number(figures[name]) if name in figures else "-" for name in names)


def judge(aims: Iterable[Aim], figures: Figures) -> str:
    def outcome(aim: Aim) -> str:
        if aim.figure not in figures:
            return "not measured"
        value = figures[aim.figure]
        met = value >= aim.limit if aim.at_least else value <= aim.limit
        return "met" if met else f"**missed** ({number(value)})"

    bounds = {True: "at least", False: "at most"}
    return "; ".join(f"{bounds[a.at_least]} {a.limit:g} {a.figure}: {outcome(a)}" for a in aims)


def print_table(headings: str, rows: Iterable[Sequence[object]]) -> None:
    print(f"| {headings} |\n" + "|---" * (headings.count("|") + 1) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()


def time_fc_solve(options: argparse.Namespace) -> float | None:
    """Its CPU milliseconds a deal. It deals and searches, but prints and replays no line."""
    if "freecell" not in options.games:
        return None
    if not shutil.which(FC_SOLVE):
        print("fc-solve was not run: install Debian's freecell-solver-bin.\n")
        return None
    deals = scaled(FC_SOLVE_DEALS, options)
    peer = run(FC_SOLVE, 1, deals, deals, "-l", "looking-glass")
    each = 1000 * peer.seconds / deals
    print(
        f"`fc-solve -l looking-glass`, run here on deals 1-{deals:,}: {number(each)} ms a deal.\n"
    )
    return each


def speed(options: argparse.Namespace) -> bool:
    for game in options.games:
        in_new_process(prepare, GAMES[game])  # Compiling takes more memory than any search.
    fc_solve = time_fc_solve(options)
    contradicted = 0.0

    def beside_fc_solve(game: str, figures: Figures) -> Figures:
        if game == "freecell" and fc_solve:
            figures["x fc-solve"] = figures["ms"] / fc_solve
        return figures

    def searches() -> Iterator[Sequence[object]]:
        nonlocal contradicted
        for case in (case for case in CASES if case.game in options.games):
            deals, records = sample(case, options)
            figures = beside_fc_solve(case.game, in_new_process(measure, case, records))
            contradicted += figures.get("contradicted", 0)
            yield (
                f"{case.game} `--quick`" if case.quick else case.game,
                deals,
                cells(figures, "won", "lost", "unknown"),
                cells(figures, "contradicted"),
                cells(figures, "ms", "median ms", "worst ms"),
                cells(figures, "median moves", "mean moves", "x peer's moves"),
                f"{figures['MB']:.0f}",
                judge(case.aims, figures),
                case.peer,
            )

    def commands() -> Iterator[Sequence[object]]:
        for case in (case for case in COMMANDS if case.game in options.games):
            deals, flags = scaled(case.deals, options), ["--quick"] * case.quick + ["--jobs", "1"]
            start_up, whole = (solve_command(case.game, n, *flags) for n in (1, deals))
            figures = beside_fc_solve(
                case.game, {"ms": 1000 * (whole.seconds - start_up.seconds) / deals}
            )
            yield (
                f"`upcard solve {case.game} 1-{deals} --json {' '.join(flags)}`",
                cells(figures, "ms"),
                f"{start_up.seconds:.2f}",
                f"{whole.megabytes:.0f}",
                judge(case.aims, figures),
            )

    print_table(
        "Game | Deals | Won / lost / unknown | Contradicted | CPU ms: mean / median / worst"
        " | Moves: median / mean / x peer's | Peak MB | Aims | Peer (recorded, not rerun)",
        searches(),
    )
    print_table("Command | CPU ms a deal, less start-up | Start-up, s | Peak MB | Aims", commands())
    return not contradicted


def where(options: argparse.Namespace) -> list[object]:
    jobs = ["--jobs", options.jobs] if options.jobs else []
    return ["--scheduler", options.scheduler] if options.scheduler else jobs


def winnability(options: argparse.Namespace) -> bool:
    def rows() -> Iterator[Sequence[object]]:
        for game in options.games:
            deals, published = scaled(WINNABILITY[game][0], options), WINNABILITY[game][1]
            summary = json.loads(solve_command(game, deals, "--summary", *where(options)).output)
            low, high = (100 * end for end in summary["interval"])
            outside, agrees = "", ""
            if published:
                outside = published.text
                agrees = "yes" if low <= published.high and published.low <= high else "**no**"
            counts = cells(summary, "won", "lost", "unknown")
            yield game, f"1-{deals:,}", counts, f"{low:.3f}% to {high:.3f}%", outside, agrees

    headings = "Game | Deals | Won / lost / unknown | Winnable, 95% interval | Published | Overlap"
    print_table(headings, rows())
    return True


def memory(options: argparse.Namespace) -> bool:
    in_new_process(prepare, GAMES["tripeaks"])
    deals = scaled(20_000, options)
    rows = (
        (f"1-{count:,}", f"{solve_command('tripeaks', count, *where(options)).megabytes:.0f}")
        for count in (deals, 10 * deals)
    )
    print_table("TriPeaks deals | Peak MB of the command or its largest local worker", rows)
    return True


def main() -> None:
    tables = {table.__name__: table for table in (speed, winnability, memory)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("table", nargs="?", choices=tables, default="speed")
    parser.add_argument(
        "--games", nargs="+", type=lambda n: find_game(n).name, default=list(WINNABILITY)
    )
    parser.add_argument("--scale", type=float, default=1, help="multiply every sample's size")
    parser.add_argument("--data", type=Path, metavar="DIR", help="records with outside answers")
    parser.add_argument("--jobs", type=int, help="cores, for winnability and memory")
    parser.add_argument("--scheduler", help="a Dask scheduler, for winnability and memory")
    options = parser.parse_args()
    if options.data and not options.data.is_dir():
        parser.error(f"{options.data} is not a folder")
    sys.exit(0 if tables[options.table](options) else 1)


if __name__ == "__main__":
    main()
