"""What several test files need: the cases, the list of games, and the unpruned search."""

import csv
import dataclasses
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner

import patience_fast as pf
from patience_fast._cli import main
from patience_fast._games import BUILT_IN
from patience_fast._settings import checked_settings
from patience_fast._solve import play
from patience_fast.testing import _samples

HAND_TUNED = [kind.name for kind in BUILT_IN]
CASES = Path(__file__).parent / "cases"
# Dask's HTTP server cannot be turned off, so it too is kept to loopback and a free port.
LOOPBACK = {
    "host": "127.0.0.1",
    "dashboard_address": None,
    "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    "threads_per_worker": 1,
}


def cases(name):
    with (CASES / name).open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def link_to(target, link):
    with suppress(OSError):  # Windows wants a privilege for it, and Wine does nothing
        link.symlink_to(target)
    if not link.is_symlink():
        pytest.skip("this system makes no symbolic links")
    return link


def position_text(one_line):
    return one_line.replace(" | ", "\n")


def variants():
    """Every hand-tuned game as it comes, and with each option in turn at each end of its range."""
    return _samples.variants(HAND_TUNED)


def run_command(*words, stdin=None):
    return CliRunner().invoke(main, list(map(str, words)), input=stdin, catch_exceptions=False)


def search(position, *, pruning=None, own_search=True, rollouts=False, **limits):
    """`solve` with only the named pruning rules (None for all), and no lucky rollouts."""
    names = position.game._pruning_rules
    mask = sum(1 << names.index(name) for name in (names if pruning is None else pruning))
    settings = dataclasses.replace(
        checked_settings(**limits), pruning=mask, own_search=own_search, rollouts=rollouts
    )
    return play(position, settings)


def search_unpruned(position, **limits):
    """The shared search through every legal move, with no two positions merged."""
    return search(position, pruning=(), own_search=False, **limits)


def assert_replays(position, moves):
    assert pf.verify(position, moves).is_won


def assert_pruning_is_sound(positions, *, max_nodes=200_000):
    """No rule, each rule and all rules agree with the unpruned search. Gives (won, lost) counts."""
    decided = {pf.Verdict.WON: 0, pf.Verdict.LOST: 0}
    for position in positions:
        truth = search_unpruned(position, max_nodes=max_nodes).verdict
        if truth is pf.Verdict.UNKNOWN:
            continue
        decided[truth] += 1
        for pruning in ((), *((name,) for name in position.game._pruning_rules), None):
            result = search(position, pruning=pruning)
            assert result.verdict is truth, f"with {pruning}:\n{position}"
            if truth is pf.Verdict.WON:
                replay = position.copy()
                for move in result.moves:
                    replay.push(move)
                assert replay.is_won
        by_candidates = search(position, own_search=False)
        assert by_candidates.verdict is truth, f"by candidate moves:\n{position}"
    return decided[pf.Verdict.WON], decided[pf.Verdict.LOST]


def assert_never_lost_along(position, solution, *, every=1, max_nodes=300):
    """Each position of a winning line can be won, however large it is, so none may be `lost`."""
    assert_replays(position, solution)
    position = position.copy()
    for number, move in enumerate(solution):
        if number % every == 0:
            assert search(position, max_nodes=max_nodes).verdict is not pf.Verdict.LOST, position
        position.push(move)
