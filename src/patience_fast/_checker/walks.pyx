# The closed set of each kind of graph, for Python. Only this file sees the inside of a Position,
# and all that it takes from there is the state and the rules table.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from patience_fast._checker cimport double_dot, freecell, golf, klondike, patch
from patience_fast._checker.closed_set cimport (
    OPEN, OUT_OF_MEMORY, OVER_LIMIT, REACHED_GOAL, ClosedSet, Progress, entry_at, extend_set,
    free_set, open_set,
)
from patience_fast._checker.graph cimport Graph
from patience_fast._checker.real_game cimport real_game
from patience_fast._core.board.layout cimport Layout
from patience_fast._core.board.rules cimport AnyState, layout_of
from patience_fast._core.position.convert cimport move_to_python
from patience_fast._core.position.core cimport PositionCore
from patience_fast._games.double_dot.rules.state cimport State as DoubleDotState


cdef enum:
    STATES_BETWEEN_POLLS = 1 << 14

cdef tuple ENDS = ("nodes", "closed", "goal", "memory")  # by `Progress`


cdef str end_of(Progress progress):
    if progress == OUT_OF_MEMORY:
        raise MemoryError("the machine has less memory than the check may use: lower max_memory")
    return ENDS[progress]


cdef tuple walk(Graph* graph, const void* start, limits, PositionCore position):
    """How it ended, its size, the stuck cards, and a goal's moves if they are the position's."""
    cdef uint64_t size, max_nodes = limits.max_nodes
    cdef ClosedSet closed
    cdef Progress progress = open_set(&closed, graph, start, limits.max_memory)
    cdef size_t index
    cdef list line = []
    try:
        while progress == OPEN and closed.size <= max_nodes:
            if limits.is_time_up():
                return "seconds", closed.size, 0, ()
            size = min(closed.size + STATES_BETWEEN_POLLS, max_nodes)
            with nogil:
                progress = extend_set(&closed, size)
            PyErr_CheckSignals()
        if progress == REACHED_GOAL and position is not None:
            for index in range(1, closed.height):
                if entry_at(&closed, index).is_expanded or index == closed.height - 1:
                    line.append(move_to_python(position.engine, entry_at(&closed, index).move))
        return end_of(progress), closed.size, graph.stuck, tuple(line)
    finally:
        free_set(&closed)


def walk_real_game(PositionCore position not None, name, lemmas, limits):
    """`name` is that of the hand-tuned game whose own lemmas are among these."""
    cdef double_dot.DoubleDot game = double_dot.DoubleDot(
        real_game(&position.engine.rules, "pile-order" in lemmas), 0, 0, 0
    )
    cdef Graph* graph = &game.real.graph
    cdef AnyState start
    if "top-rank" in lemmas:
        graph.key = golf.top_rank_key
    if "safe-cards" in lemmas:
        graph.list_moves = freecell.safe_card_first
    if "stuck-cards" in lemmas and name == "patch":
        graph.list_moves = patch.moves_unless_stuck
    if "stuck-cards" in lemmas and name == "double-dot":
        graph.list_moves = double_dot.moves_unless_stuck
    memcpy(&start, position.state, graph.state_size)
    return walk(graph, &start, limits, position)


def walk_solid_row(PositionCore position not None, int row, lemmas, limits):
    cdef double_dot.DoubleDot game = double_dot.DoubleDot(
        real_game(&position.engine.rules, False), 0, 0, 0
    )
    cdef DoubleDotState start = (<DoubleDotState*>position.state)[0]
    if "idle-suits" in lemmas:
        game.real.graph.key = double_dot.rank_key
    if "stuck-cards" in lemmas:
        game.real.graph.list_moves = double_dot.moves_unless_stuck
    double_dot.deal_on_bare_table(&game, &start, row)
    return walk(&game.real.graph, &start, limits, None)


def walk_klondike(
    PositionCore position not None, int draw, bint worry_back, uint64_t freed, int dealt, limits
):
    cdef klondike.Klondike game
    cdef klondike.Abstract start
    cdef Layout layout
    layout_of(&position.engine.rules, position.state, &layout)
    klondike.easier_klondike(&game, &start, &layout, draw, worry_back, freed, dealt)
    return walk(&game.graph, &start, limits, None)


def sweep_golf(PositionCore position not None, bint wrap, limits):
    cdef uint64_t size = 0, max_nodes = limits.max_nodes
    cdef Progress progress = OVER_LIMIT
    cdef golf.Row* rows
    cdef Layout layout
    layout_of(&position.engine.rules, position.state, &layout)
    if golf.ROWS * sizeof(golf.Row) <= limits.max_memory:
        with nogil:  # for milliseconds, so it polls nothing
            rows = <golf.Row*>calloc(golf.ROWS, sizeof(golf.Row))
            progress = golf.sweep(&layout, wrap, rows, max_nodes, &size) if rows else OUT_OF_MEMORY
            free(rows)
    return end_of(progress), size, 0, ()
