# The Patch. A *head* is the first card of a run; without runs, that is every card.

from libc.stdint cimport uint8_t, uint64_t

from patience_fast._checker.graph cimport Graph
from patience_fast._checker.real_game cimport RealGame, legal_moves
from patience_fast._checker.suits cimport held_up
from patience_fast._core.base.bits cimport ALL_CARDS, KINGS, bit, has
from patience_fast._core.board.layout cimport Layout, cards_of, face_of, size_of, top_of
from patience_fast._core.board.rules cimport Move, layout_of
from patience_fast._games.patch.rules.state cimport CORNERS, PILES, PLACES, State, place_serving


# LEMMA stuck-cards. Take a head in some of the piles. Call a card *far* if it lies under one, or is
# in the Patch and both piles that it serves have one. Suppose that each of these heads has a far
# card below it in its suit; and that the next above it is far, or it is a king who is already
# cornered or finds such a head in every corner. Then none of them ever moves: until one does, the
# far cards stay covered, so it can neither go out, nor be built, nor take a corner.
cdef inline uint64_t stuck_cards(const Layout* layout, bint runs) noexcept nogil:
    """Such heads, or 0. It starts from the top, and digs past each head that may move."""
    cdef uint8_t heights[PILES]
    cdef const uint8_t* cards
    cdef uint64_t near = ALL_CARDS, stuck = 0, before = 0
    cdef int pile, index, head
    cdef bint has_place, has_corner = False, has_dug = True
    for index in range(layout.starts[PILES + PLACES]):  # the Patch's places follow the piles
        near &= ~bit(face_of(layout.cards[index]))
    for pile in range(PILES):
        heights[pile] = size_of(layout, pile)
        has_corner |= has(CORNERS, pile) and not heights[pile]
    while has_dug or near != before:
        has_dug, stuck, before = False, 0, near
        for pile in range(PILES):
            if not heights[pile]:
                continue
            cards, index = cards_of(layout, pile), heights[pile] - 1
            near |= bit(cards[index])
            while runs and index and cards[index - 1] == cards[index] + 4:
                index -= 1
                near |= bit(cards[index])
            head = cards[index]
            if has(KINGS, head):
                has_place = has_corner and not (index == 0 and has(CORNERS, pile))
            else:
                has_place = has(near, head + 4)
            if has(held_up(near), head) and not has_place:
                stuck |= bit(head)
                continue
            heights[pile], has_dug = index, True
            if index == 0 and has(CORNERS, pile):
                has_corner = True
            elif index == 0:
                near |= bit(face_of(top_of(layout, PILES + place_serving(pile)))) & ALL_CARDS
    return stuck


cdef inline int moves_unless_stuck(Graph* graph, const void* state, Move* moves) noexcept nogil:
    cdef Layout layout
    layout_of((<RealGame*>graph).rules, state, &layout)
    cdef uint64_t stuck = stuck_cards(&layout, (<const State*>state).runs)
    graph.stuck = stuck or graph.stuck
    return 0 if stuck else legal_moves(graph, state, moves)
