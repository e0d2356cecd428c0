# FreeCell.

from patience_fast._checker.graph cimport Graph
from patience_fast._checker.real_game cimport legal_moves
from patience_fast._core.base.bits cimport bit
from patience_fast._core.board.colours cimport opposites
from patience_fast._core.board.rules cimport FOUNDATION, Move, card_of, target_of
from patience_fast._games.freecell.rules.state cimport State


# LEMMA safe-cards. If a card can go out, and both cards that could lie on it are out, that is the
# only move to try. Take any win, and strike the card from it: no card came to lie on it, so each
# other move finds the same target, a run no longer than before, and no fewer free cells and empty
# columns. (A move that carried it along with a run still has its head, or is dropped.)
cdef inline int safe_card_first(Graph* graph, const void* state, Move* moves) noexcept nogil:
    cdef int index, count = legal_moves(graph, state, moves)
    for index in range(count):
        if target_of(moves[index]) == FOUNDATION:
            if not opposites(bit(card_of(moves[index]))) >> 4 & ~(<const State*>state).board.out:
                moves[0] = moves[index]
                return 1
    return count
