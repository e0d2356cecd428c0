"""The shared depth-first search on plain graphs, and Klondike's steps without memory."""

import random
import shutil

import pytest

from outside import ROOT, run_python

pytestmark = pytest.mark.xdist_group("toolkit")
LARGE_STACK = 8 << 20
BUILD = """
import sys, setuptools, Cython.Build, patience_fast
headers = [patience_fast.get_include(), *sys.argv[1:]]
probe = setuptools.Extension("toolkit_probe", ["toolkit_probe.pyx"], headers)
modules = Cython.Build.cythonize([probe], include_path=sys.argv[1:], language_level=3)
setuptools.setup(ext_modules=modules, script_args=["build_ext", "--inplace"])
"""


@pytest.fixture(scope="module")
def probe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toolkit")
    shutil.copy(ROOT / "tests/toolkit/toolkit_probe.pyx", folder)
    run_python(folder, "-c", BUILD, ROOT / "src")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        return __import__("toolkit_probe")


def reachable(edges):
    found, waiting = set(), [0]
    while waiting:
        if (vertex := waiting.pop()) not in found:
            found.add(vertex)
            waiting += edges[vertex]
    return found


@pytest.mark.parametrize("has_cycles", [False, True])
@pytest.mark.parametrize("least_budget", [1, 10_000], ids=["restarts", "one run"])
def test_depth_first_search_wins_just_where_the_goal_can_be_reached(
    probe, has_cycles, least_budget
):
    generator, goal, wins = random.Random(1), 150, 0
    for _ in range(100):
        edges = []
        for vertex in range(goal + 20):
            near = range(max(vertex - 8, 0) if has_cycles else vertex + 1, vertex + 20)
            count = generator.choice((0, 1, 2, 3, 3)) if vertex < goal else 0
            edges.append(generator.sample(near, count))
        line = probe.search_graph(edges, goal, has_cycles, least_budget, LARGE_STACK)
        if goal in reachable(edges):
            vertex, wins = 0, wins + 1
            for edge in line:
                vertex = edges[vertex][edge]
            assert vertex == goal
        else:
            assert line == "lost"
    assert 10 < wins < 90


@pytest.mark.parametrize("has_cycles", [False, True])
@pytest.mark.parametrize(
    ("length", "width", "stack_size"),
    [(100, 2, 5000), (8193, 2, LARGE_STACK), (8193, 1, LARGE_STACK)],
    ids=["stack", "solution", "forced moves"],
)
def test_a_line_that_is_cut_proves_no_loss(probe, has_cycles, length, width, stack_size):
    chain = [[vertex + 1] * width for vertex in range(length)] + [[]]
    assert probe.search_graph(chain, length, has_cycles, 100, stack_size) == "cut"
    chain[-2] = []
    assert len(probe.search_graph(chain, length - 1, has_cycles, 100, LARGE_STACK)) == length - 1


def test_klondike_steps_that_run_out_of_memory_leave_the_stack_as_it_was(probe):
    assert probe.list_relaxed_klondike_steps(has_memory=True) == (True, 7, False)
    assert probe.list_relaxed_klondike_steps(has_memory=False) == (False, 3, False)
