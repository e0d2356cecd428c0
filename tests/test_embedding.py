"""The C and Cython API, through an extension that is built outside the package."""

import os
import shlex
import subprocess
import sys
import sysconfig
import threading
from pathlib import Path

import pytest

import patience_fast as pf
from embedding.twins import twin_of
from outside import run_python
from patience_fast.testing import GameContract
from patience_fast.testing._samples import random_position, seeds
from support import HAND_TUNED

FIXTURES = Path(__file__).parent / "embedding"
ADDED, PRESENT, FULL = 1, 0, -1
every_game = pytest.mark.parametrize("game", list(map(pf.game, HAND_TUNED)), ids=str)
pytestmark = pytest.mark.xdist_group("embedding")


@pytest.mark.skipif(sys.maxsize < 2**32, reason="the offsets are those of 64-bit machines")
@pytest.mark.parametrize(("language", "standard"), [("c", "c99"), ("c++", "c++11")])
def test_the_header_is_strict_c_and_cpp_and_nothing_in_it_moves(language, standard):
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "gcc")
    empty_file = [*compiler, "-x", language, "-fsyntax-only", os.devnull]
    if language == "c++" and subprocess.run(empty_file, capture_output=True).returncode:
        pytest.skip("there is no C++ compiler")
    flags = f"-x {language} -std={standard} -pedantic -Wall -Wextra -Werror -fsyntax-only".split()
    includes = ["-I", pf.get_include(), "-isystem", sysconfig.get_path("include")]
    subprocess.run([*compiler, *flags, *includes, FIXTURES / "abi_version_1.c"], check=True)


@every_game
def test_states_behave_as_positions(probe, game):
    for seed in seeds(3):
        position, state = game.deal(seed, "native"), probe.State(game)
        assert state.head() == (1, True, 1)
        assert state.deal(seed, 0) == 0
        for move in random_position(game, seed).history:
            assert not state.try_move("AC-AC")
            assert state.try_move(move)
            position.push(move)
            seen = state.look()
            assert (seen["moves"], seen["is_won"]) == (position.legal_moves(), position.is_won)
            assert seen["key"] == seen["layout_key"] == position.key != seen["check_key"]
            assert seen["pile_sizes"] == list(map(len, position.piles))
            assert seen["pile_cards"] == [card for pile in position.piles for card in pile]
        assert state.position() == position
        assert probe.State(str(game)).load(position).look() == state.look()


@every_game
def test_deal_numbers(probe, game):
    state = probe.State(game)
    for code, numbering in ((None, None), (0, "native"), (1, "ms"), (2, "pysol")):
        assert state.deal(100_000, code) == 0
        assert state.position() == game.deal(100_000, numbering)
    for number, code in ((0, 1), (2**33, 1), (0, 2), (5, 3), (5, -1)):
        assert state.deal(number, code) == -1
    assert state.position() == game.deal(100_000, "pysol")


@every_game
def test_samples_are_those_of_python(probe, game):
    position = random_position(game, 7)
    sample = probe.State(game).load(position).sample(11)
    assert sample.position() == position.view().sample(11)
    assert sample.hide().position() == probe.State(game).load(position).hide().position()


def test_unseen_cards(probe):
    position = pf.Patch().deal(1)
    hidden = {*position.stock, *position.patch}
    assert probe.State("patch").load(position).look()["unseen"] == sum(1 << card for card in hidden)


@every_game
def test_the_solver_is_that_of_python(probe, game):
    limits = {"max_nodes": 20_000, "shorten": True}
    solver = probe.Solver(game, limits)
    for position in map(game.deal, range(1, 5)):
        state, result = probe.State(game).load(position), pf.solve(position, **limits)
        assert solver.solve(state) == (result.verdict, result.moves, result.nodes)
        assert solver.verdict(state) == result.verdict
        assert solver.candidates(state) == position.candidate_moves()
        assert state.position() == position


def test_limits_may_be_left_out(probe):
    state = probe.State("patch").load(pf.Patch().deal(1))
    assert probe.Solver("patch").verdict(state) == probe.Solver("patch", None).verdict(state) == 1


def test_a_cancelled_solver_says_unknown(probe):
    solver, state = probe.Solver("patch"), probe.State("patch").load(pf.Patch().deal(1))
    canceller = threading.Thread(target=solver.cancel)
    canceller.start()
    canceller.join()
    assert solver.solve(state) == (pf.Verdict.UNKNOWN, (), 0)


def test_cancelling_ends_a_search_that_is_under_way(probe):
    solver = probe.Solver(twin_of("freecell"), {"max_nodes": None, "max_memory": 2 << 30})
    state = probe.State(twin_of("freecell"))
    state.deal(11982, 1)  # lost, and far too large for a search that prunes nothing
    threading.Timer(0.02, solver.cancel).start()
    verdict, _, nodes = solver.solve(state)
    assert verdict == pf.Verdict.UNKNOWN
    assert nodes < 5_000_000


@pytest.mark.parametrize("name", ["klondike:redeals=2", "klondike", "golf", "patch", "freecell"])
def test_a_plugin_can_have_all_that_a_built_in_game_has(name):
    original = pf.game(name)
    game = twin_of(name)
    for seed in seeds(5):
        position = random_position(game, seed)
        lines = str(position).partition("\n")[2]
        assert lines == str(random_position(original, seed)).partition("\n")[2]
        assert game.parse(lines) == position
        assert str(game.parse(str(position.view()))) == str(position.view())
    GameContract().test_a_batch_follows_its_positions(game)
    GameContract().test_unseen_cards_do_not_show(game)
    GameContract().test_players_make_legal_moves(game, "random")


def test_the_table_forgets_nothing_and_keeps_to_its_memory(probe):
    table = probe.Table(1 << 16)
    for _ in range(2):
        answers = [table.add(key, 0) for key in range(5000)]
        held = answers.index(FULL)
        assert 1000 < held < (1 << 16) // 16
        assert answers == [ADDED] * held + [FULL] * (5000 - held)
        assert [table.has(key, 0) for key in range(5000)] == [key < held for key in range(5000)]
        assert table.add(0, 0) == PRESENT
        table.clear()
    assert [table.add(5, check) for check in (0, 2, 2**63, 2)] == [ADDED, ADDED, ADDED, PRESENT]
    with pytest.raises(MemoryError):
        probe.Table(100)


def test_moves_convert_both_ways(probe):
    codes = {"4H-F": 0x340E, "JH-KH": 0x322A, "QS-3": 0x422F, "7H-C": 0x351A, "deal": 0x3600}
    for text, code in codes.items():
        assert probe.move_code(text) == probe.move_code(pf.Move(text)) == code
        assert probe.move_of_code(code) is pf.Move(text)
    for code in (0xFFFF, 0x3434, 0x3601, 0x3700, 0x6000):
        with pytest.raises(pf.OutOfRangeError, match="not the code of a move"):
            probe.move_of_code(code)


def test_python_objects_are_checked(probe):
    with pytest.raises(pf.UnknownNameError, match="'pach'"):
        probe.State("pach")
    with pytest.raises(TypeError, match="expected a Position"):
        probe.State("patch").load("patch")
    with pytest.raises(pf.PatienceError, match="not those of 'patch:runs=false'"):
        probe.State("patch").load(pf.Patch(runs=False).deal(1))
    with pytest.raises(pf.ParseError):
        probe.move_code("4H")
    with pytest.raises(pf.UnknownNameError, match="max_nodes"):
        probe.Solver("patch", {"max_node": 5})
    with pytest.raises(pf.OutOfRangeError, match="max_nodes"):
        probe.Solver("patch", {"max_nodes": 0})
    with pytest.raises(TypeError, match="dict"):
        probe.Solver("patch", 5)


OTHER_RELEASE = """
import ctypes, sys
from patience_fast import _c_api

head = (ctypes.c_uint32 * 2)({version}, {size})
name = b"patience_fast._c_api.capsule"
new_capsule = ctypes.pythonapi.PyCapsule_New
new_capsule.restype = ctypes.py_object
_c_api.capsule = new_capsule(head, name, None) if head[0] else None
try:
    import probe
    print("imported")
except ImportError as error:
    print(error)
"""


@pytest.mark.parametrize(
    ("version", "size", "outcome"),
    [
        (2, 4096, "built for version 1 of patience_fast's C API, but version 2 is installed"),
        (1, 16, "upgrade patience_fast"),
        (0, 0, "no C API capsule"),
        (1, 4096, "imported"),
    ],
)
def test_only_a_mismatch_is_an_import_error(probe_folder, version, size, outcome):
    program = OTHER_RELEASE.format(version=version, size=size)
    assert outcome in run_python(probe_folder, "-c", program)
