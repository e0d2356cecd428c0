# Shortens a solution by action elimination, as the core's `shorten_line` does for any game.
# This copy checks a move without listing the others, and only where one pass over the line shows
# that a change may work. It takes about 20,000 instructions a deal, and `shorten_line` 1,570,000.

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from patience_fast._core.base.bits cimport count_bits, has, lowest
from patience_fast._core.board.layout cimport NO_CARD, PACK_SIZE
from patience_fast._core.board.rules cimport (
    CELL, EMPTY_PILE, FOUNDATION, NO_MOVE, Move, card_of, target_of,
)
from patience_fast._core.search.search cimport MAX_SOLUTION
from patience_fast._games.freecell.rules.state cimport (
    IN_CELL, MAX_COLUMNS, Setup, State, Tableau, base_of, carry, fits, place_of, place_of_target,
    run_from, run_of, support_of, survey_of, wanted_cards,
)


cdef enum:
    TARGETS = EMPTY_PILE + MAX_COLUMNS

cdef enum Attempt:
    ILLEGAL
    MADE
    NEEDLESS  # the card is there already

# What is worth trying in place of a move.
cdef struct Hint:
    uint16_t later  # the index of the card's next move
    uint8_t may_stay
    uint8_t may_hasten


cdef inline bint takes_run(
    const Setup* setup, const Tableau* board, int column, int target, int size
) noexcept nogil:
    if target >= EMPTY_PILE:
        if run_of(board.columns[column]):
            return False
    elif column == IN_CELL or lowest(board.columns[column]) != target:
        return False
    return size == 1 or size << (target >= EMPTY_PILE) <= survey_of(setup, board).longest_move


cdef inline Attempt attempt(const Setup* setup, Tableau* board, Move move) noexcept nogil:
    """Makes a move if it is legal. It was legal somewhere, so its card fits its target."""
    cdef int card = card_of(move), target = target_of(move)
    cdef int size = 1, source = IN_CELL
    cdef bint legal
    if not has(board.cells, card):
        source = place_of(board, card)
        if source == IN_CELL:
            return NEEDLESS if has(board.out, card) and target == FOUNDATION else ILLEGAL
        size = count_bits(run_from(board.columns[source], card))
    cdef int destination = place_of_target(board, target)
    if target == FOUNDATION:
        legal = size == 1 and has(wanted_cards(board.out), card)
    elif source == destination and support_of(board, source, card) == target:
        return NEEDLESS
    elif target == CELL:
        legal = size == 1 and count_bits(board.cells) < setup.cell_count
    else:
        legal = takes_run(setup, board, destination, target, size)
    if not legal:
        return ILLEGAL
    carry(setup, board, card, source, destination)
    return MADE


cdef inline bint stays_legal(
    const Setup* setup, Tableau* board, const Move* line, int first, int end
) noexcept nogil:
    cdef int index
    for index in range(first, end):
        if line[index] != NO_MOVE and attempt(setup, board, line[index]) == ILLEGAL:
            return False
    return True


cdef inline bint try_dropping(
    const Setup* setup, Tableau board, Move* line, int index, int later
) noexcept nogil:
    """Leaves a card where it is until its later move. After that the boards are the same."""
    if not stays_legal(setup, &board, line, index + 1, later):
        return False
    cdef Attempt last = attempt(setup, &board, line[later])
    if last != ILLEGAL:
        line[index], line[later] = NO_MOVE, NO_MOVE if last == NEEDLESS else line[later]
    return last != ILLEGAL


cdef inline bint try_hastening(
    const Setup* setup, Tableau board, Move* line, int index, int later
) noexcept nogil:
    """Sends a card straight to where its later move takes it."""
    if attempt(setup, &board, line[later]) != MADE:
        return False
    if not stays_legal(setup, &board, line, index + 1, later):
        return False
    line[index], line[later] = line[later], NO_MOVE
    return True


cdef inline void find_supports(const State* start, uint8_t* supports) noexcept nogil:
    cdef uint64_t run
    cdef int index, card
    memset(supports, CELL, PACK_SIZE)
    for index in range(start.setup.column_count):
        run = run_of(start.board.columns[index])
        while run:
            supports[lowest(run)] = support_of(&start.board, index, lowest(run))
            run &= run - 1
        card = base_of(start.board.columns[index])
        while card != NO_CARD:
            supports[card] = start.setup.under[card]
            if supports[card] == NO_CARD:
                supports[card] = EMPTY_PILE + index
            card = start.setup.under[card]


cdef inline int find_hints(
    const State* start, const uint8_t* first_supports, const Move* line, int length, Hint* hints
) noexcept nogil:
    """Rules out most changes in one pass, with no board. Gives how many moves may need trying.

    Times count from 1. A card cannot stay if what it left is needed before its next move, and it
    cannot go early to a place that is ready only later.
    """
    cdef uint8_t supports[PACK_SIZE]
    cdef uint8_t left[PACK_SIZE]  # by each card's last move
    cdef uint16_t moved[TARGETS]
    cdef uint16_t needed[TARGETS]
    cdef uint16_t ready[TARGETS]
    cdef uint16_t next_out[4]  # when each foundation last took a card
    cdef int time, card, target, before, support, earliest, end = 0
    cdef int spare = start.setup.cell_count - count_bits(start.board.cells)
    cdef bint may_stay, may_hasten, is_alone, was_full
    memcpy(supports, first_supports, PACK_SIZE)
    memset(left, CELL, PACK_SIZE)
    memset(moved, 0, sizeof(moved))
    memset(needed, 0, sizeof(needed))
    memset(ready, 0, sizeof(ready))
    memset(next_out, 0, sizeof(next_out))
    for time in range(1, length + 1):
        card, target = card_of(line[time - 1]), target_of(line[time - 1])
        before, support, is_alone = moved[card], left[card], target >> 1 == FOUNDATION >> 1
        may_stay = (needed[support] < before) & ((moved[support] < before) | fits(card, support))
        may_stay &= (support != CELL) | (needed[card] < before)
        ready[FOUNDATION] = next_out[card & 3]
        earliest = max(ready[target], ready[card] * is_alone - 1)
        may_hasten = earliest < before
        hints[time] = Hint(0, False, False)
        hints[before] = Hint(time - 1, may_stay, may_hasten)
        end = max(end, before * (may_stay | may_hasten))

        support, was_full = supports[card], spare == 0
        spare += (support == CELL) - (target == CELL)
        left[card], supports[card], moved[card] = support, target, time
        ready[support if was_full | (support != CELL) else NO_CARD] = time
        ready[card if support == CELL else NO_CARD] = time
        needed[target if (spare == 0) | (target != CELL) else NO_CARD] = time
        needed[card if is_alone else NO_CARD] = time
        next_out[card & 3] = time if target == FOUNDATION else next_out[card & 3]
    return end


cdef inline int tidy_once(
    const State* start, const uint8_t* supports, Move* line, int length
) noexcept nogil:
    cdef Hint hints[MAX_SOLUTION + 1]  # by time
    cdef Hint hint
    cdef const Setup* setup = &start.setup
    cdef Tableau board = start.board
    cdef bint is_changed = False
    cdef int index, kept = 0
    for index in range(find_hints(start, supports, line, length, hints)):
        hint = hints[index + 1]
        if line[index] == NO_MOVE:
            continue
        if hint.may_stay and try_dropping(setup, board, line, index, hint.later):
            is_changed = True
        elif hint.may_hasten and try_hastening(setup, board, line, index, hint.later):
            is_changed = True
        stays_legal(setup, &board, line, index, index + 1)
    if not is_changed:
        return length
    for index in range(length):
        line[kept] = line[index]
        kept += line[index] != NO_MOVE
    return kept


cdef inline int tidy_solution(const State* start, Move* line, int length) noexcept nogil:
    """Gives the new length. The line wins as before, and no longer does if any move is left out."""
    cdef uint8_t supports[PACK_SIZE]
    cdef int before = length + 1
    find_supports(start, supports)
    while length < before:
        before, length = length, tidy_once(start, supports, line, length)
    return length
