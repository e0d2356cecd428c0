"""`verify_lost` as its users see it."""

import _thread
import json
import pickle
import threading
from dataclasses import dataclass

import pytest

import patience_fast as pf
from patience_fast import _verify_lost
from patience_fast._checker.check import Relaxation, SolidRow
from patience_fast._described.playing import PlayedFromDescription
from patience_fast._described.solver import search as solver
from patience_fast._described.solver.methods import conditions_of
from support import cases, position_text, run_command

HARD = 8739825  # a lost deal of Double-Dot whose closed set has many millions of positions


@pytest.mark.parametrize(
    ("game", "number", "lemmas", "reason"),
    [
        ("black-hole", 2, "top-rank", "No line of play wins."),
        ("golf", 2, "top-rank fewest-deals", "No line of play wins."),
        ("freecell:cells=0", 1, "pile-order safe-cards", "There is no legal move."),
        ("patch", 20096, "stuck-cards", "stuck for good."),
        ("double-dot", 7550557, "stuck-cards", "stuck for good."),
        ("double-dot", 17043898, "solid-row idle-suits stuck-cards", "is 6C 9S TD 2D 6S TH 9H 2H."),
        (
            "klondike",
            20060,
            "twins deadlock free-cards open-talon",
            "7D and 7H can never move: 2D, 5H, 8C and 8S, which they need, lie under them. That is "
            "so even if every card but the red sevens could be set aside once uncovered, and the "
            "stock could be played in any order.",
        ),
        ("fortress", 1, "pile-order", "No line of play wins."),
    ],
)
def test_a_loss_is_confirmed_in_words(game, number, lemmas, reason):
    position = pf.game(game).deal(number)
    check = pf.verify_lost(position)
    assert (check.status, check.moves, check.stopped_by) == ("confirmed", (), None)
    assert check.lemmas == tuple(lemmas.split())
    assert reason in check.reason
    assert str(check) == f"confirmed: {check.reason}"
    assert position == pf.game(game).deal(number)
    assert pickle.loads(pickle.dumps(check)) == check


def test_cards_that_are_stuck_already_are_named_with_what_they_cover():
    piles = ["9C 7C 8C", "9D", "9H", "9S", "TC", "TD", "TH", "TS", "JC", "JD", "JH", "JS"]
    text = "Foundations: C-6 D-8 H-8 S-8\nPatch: QC QD QH QS\nStock: KC KD KH KS\n"
    position = pf.Patch().parse(text + "".join(f": {pile}\n" for pile in piles))
    reason = "8C can never move: 7C and 9C, which it needs, lie under it."
    assert pf.verify_lost(position).reason == reason


def test_it_agrees_with_other_programs():
    confirmed = 0
    for case in cases("verdicts-positions.tsv")[::11]:
        position = pf.parse(position_text(case["position"]))
        status = pf.verify_lost(position, max_nodes=10_000).status
        assert status in ("too large", {"lost": "confirmed", "won": "refuted"}[case["verdict"]])
        confirmed += status == "confirmed"
    assert confirmed >= 5


def test_a_won_position_is_refuted():
    position = pf.Patch().deal(1)
    check = pf.verify_lost(position)
    assert (check.status, check.lemmas) == ("refuted", ())
    end = pf.verify(position, check.moves)
    assert end.is_won
    assert str(pf.verify_lost(end)) == "refuted: It is won already."
    with pytest.raises(TypeError, match="three answers"):
        bool(check)


def canfield_that_always_plays_out():
    """The game has an engine of its own, so the fault stays there."""
    members = {"name": "planted", "_description": pf.game("canfield")._description}
    game = dataclass(frozen=True)(type("Game", (PlayedFromDescription,), members))()
    # Every card is safe if no other needs to go out with it.
    solver.register(game._engine, conditions_of(game._description) | {"needs": [[0] * 64] * 14})
    return game


def test_an_unsound_rule_in_a_solver_is_refuted():
    position = canfield_that_always_plays_out().deal(28)
    assert pf.solve(position).verdict is pf.Verdict.LOST
    check = pf.verify_lost(position)
    assert check.status == "refuted"
    honest = pf.game("canfield").deal(28)
    for move in check.moves:
        honest.push(move)
    assert honest.is_won


@pytest.fixture
def solver_says_lost(monkeypatch):
    monkeypatch.setattr(_verify_lost, "play", lambda *_: pf.Result(pf.Verdict.LOST, (), 1, 0, None))


@pytest.mark.usefixtures("solver_says_lost")
@pytest.mark.parametrize(
    ("game", "number"), [("patch", 53), ("black-hole", 1), ("klondike", 2), ("double-dot", 1)]
)
def test_the_checker_finds_a_win_by_itself(game, number):
    position = pf.game(game).deal(number)
    assert pf.verify(position, pf.verify_lost(position).moves).is_won


@pytest.mark.usefixtures("solver_says_lost")
@pytest.mark.parametrize(
    ("game", "witness"), [("double-dot", SolidRow(0)), ("klondike", Relaxation(frozenset(), 0))]
)
def test_a_wrong_solver_and_a_wrong_witness_confirm_nothing(game, witness, monkeypatch):
    position = pf.game(game).deal(2)
    assert pf.solve(position).verdict is pf.Verdict.WON
    monkeypatch.setattr(_verify_lost, "settle", lambda _, trials: trials.run(witness))
    assert pf.verify_lost(position).status == "too large"


def test_a_subclass_inherits_no_lemma():
    @dataclass(frozen=True, kw_only=True)
    class Variant(pf.BlackHole):
        pass

    check = pf.verify_lost(Variant().deal(2))
    assert (check.status, check.lemmas) == ("confirmed", ())


@pytest.mark.parametrize(
    ("game", "number"),
    [("double-dot", HARD), ("klondike", 20293), ("golf", 2), ("freecell", 11982)],
)
@pytest.mark.parametrize(
    ("limit", "amount"), [("nodes", 3000), ("memory", 1), ("memory", 60_000), ("seconds", 1e-9)]
)
def test_each_limit_gives_too_large(game, number, limit, amount):
    limits = {"max_nodes": 200_000, f"max_{limit}": amount}
    check = pf.verify_lost(pf.game(game).deal(number), **limits)
    assert (check.status, check.stopped_by, check.lemmas) == ("too large", limit, ())
    assert limit != "nodes" or amount < check.nodes < amount + 100


def test_another_thread_can_run_and_interrupt_it(interruptible):
    position = pf.DoubleDot().deal(HARD)
    timer = threading.Timer(0.2, _thread.interrupt_main)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            pf.verify_lost(position)
    finally:
        timer.cancel()


def test_bad_input():
    with pytest.raises(pf.UnseenCardsError):
        pf.verify_lost(pf.Klondike().deal(1).view())
    with pytest.raises(TypeError, match="expected a Position"):
        pf.verify_lost("patch 1")
    with pytest.raises(pf.OutOfRangeError, match="max_nodes"):
        pf.verify_lost(pf.Patch().deal(1), max_nodes=0)


def test_the_command_confirms():
    result = run_command("verify", "golf", 2, "--lost")
    assert result.exit_code == 0
    assert result.stdout.startswith("confirmed: No line of play wins.\nlemmas: top-rank, fewest-d")


def test_the_command_refutes_with_moves_that_it_can_replay():
    result = run_command("verify", "patch", 53, "--lost")
    assert (result.exit_code, result.stdout[:8]) == (1, "refuted:")
    assert run_command("verify", "patch", 53, "--moves", "-", stdin=result.stdout).exit_code == 0


@pytest.mark.parametrize(
    ("words", "exit_code", "status"),
    [([2], 0, "confirmed"), ([1], 1, "refuted"), ([2, "--max-nodes", "1K"], 3, "too large")],
)
def test_the_commands_json(words, exit_code, status):
    result = run_command("verify", "golf", *words, "--lost", "--json")
    fields = json.loads(result.stdout)
    assert (result.exit_code, fields["status"], fields["ok"]) == (exit_code, status, not exit_code)
    assert " ".join(fields) == "game ok status reason lemmas moves nodes seconds stopped_by"
    assert pf.verify(pf.Golf().deal(words[0]), fields["moves"]).is_won == (status == "refuted")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "give --moves FILE to check a win, or --lost"),
        (["--lost", "--moves", "-"], "--lost takes no moves"),
        (["--lost", "--partial"], "--lost takes no moves"),
        (["--moves", "-", "--max-memory", "1G"], "--max-memory goes with --lost"),
    ],
)
def test_the_command_refuses_mixed_options(words, message):
    result = run_command("verify", "golf", 1, *words)
    assert result.exit_code == 2
    assert message in result.stderr
