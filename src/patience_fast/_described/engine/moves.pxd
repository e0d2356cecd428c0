# Any described game's legal moves. One pass over the places finds the cards that are free to move,
# as a mask for each ordinal (first copies, second copies...); moves then come out in order.
# `copies` is a constant in each caller, so that a one-pack game pays nothing for ordinals.

from libc.stdint cimport uint8_t, uint64_t

from patience_fast._core.base.bits cimport bit, count_bits, has, lowest, rank_of
from patience_fast._core.board.layout cimport AT_PILE, MAX_CARDS
from patience_fast._core.board.rules cimport (
    CELL, DEAL, EMPTY_PILE, FOUNDATION, Move, add_empty_piles, move_of,
)
from patience_fast._described.engine.foundations cimport add_outs, wanted_cards, whole_run_head
from patience_fast._described.engine.plain cimport list_plain
from patience_fast._described.engine.state cimport (
    State, area_of, cards_in, closed_rank, empty_piles, most_runs, size_at, starts_of, top_at,
)
from patience_fast._described.engine.tables cimport (
    ANY_PART, MAX_COPIES, NO_RANK, ONE_OR_PILE, ONTO_LATER_ID, PAIRED, TURN_OVER, WHOLE_RUN, Tables,
)


# The free cards of one ordinal, and the piles' top cards of that ordinal.
cdef struct Copies:
    uint64_t free
    uint64_t singles  # those with no card on them
    uint64_t wholes  # those that head a run for a foundation
    uint64_t builders  # those that may go onto a card, if they fit
    uint64_t starters  # those that may go into a space, if they fit
    uint64_t tops
    uint8_t index[64]
    uint8_t place[64]
    uint8_t pile[64]  # of each top card

cdef struct Survey:
    int ordinals
    uint64_t spaces  # empty and uncovered
    uint64_t taken  # the cards that fit some pile's top card
    uint64_t in_cells[MAX_COPIES]
    uint8_t runs[MAX_CARDS]  # by index: how many runs a supermove would take from there
    Copies copies[MAX_COPIES]


cdef inline Copies* open_ordinal(Survey* survey) noexcept nogil:
    cdef Copies* row = &survey.copies[survey.ordinals]
    row.free = row.singles = row.wholes = row.builders = row.starters = row.tops = 0
    survey.in_cells[survey.ordinals] = 0
    survey.ordinals += 1
    return row


cdef inline Copies* add_free(
    Survey* survey, bint copies, int card, int place, int index
) noexcept nogil:
    cdef Copies* row = survey.copies
    while copies and has(row.free, card):
        row += 1
        if row == &survey.copies[survey.ordinals]:
            open_ordinal(survey)
    row.free |= bit(card)
    row.index[card], row.place[card] = index, place
    return row


cdef inline int first_of_run(const State* state, int start, int index) noexcept nogil:
    """The lowest index, down to `start`, from which the cards up to `index` move as one."""
    cdef const Tables* tables = state.tables
    cdef const uint8_t* cards = cards_in(state)
    cdef int closed = closed_rank(state, tables.run_closes_base)
    while (
        index > start
        and has(tables.carries[cards[index - 1]], cards[index])
        and cards[index - 1] >> 2 != closed
    ):
        index -= 1
    return index


cdef inline bint fits(const State* state, int card, int under) noexcept nogil:
    cdef int closed = closed_rank(state, state.tables.build_closes_base)
    return has(state.tables.takes[under], card) and under >> 2 != closed


cdef inline int first_of_sequence(
    const State* state, int start, int end, uint8_t* runs
) noexcept nogil:
    """As `first_of_run`, for a supermove. Fills in `runs` from there to the end."""
    cdef const uint8_t* cards = cards_in(state)
    cdef int index, first, count = 0
    while True:
        first, count = first_of_run(state, start, end - 1), count + 1
        for index in range(first, end):
            runs[index] = count
        if first == start or not fits(state, cards[first], cards[first - 1]):
            return first
        end = first


cdef inline void survey_pile(
    const State* state, Survey* survey, bint copies, int pile, int start, int end
) noexcept nogil:
    cdef const Tables* tables = state.tables
    cdef const uint8_t* cards = cards_in(state)
    cdef Copies* row = survey.copies
    cdef int index, first, top = cards[end - 1]
    cdef int head = whole_run_head(state, pile) if tables.whole_size else -1
    while copies and has(row.tops, top):  # the copy that tops an earlier pile has opened a row
        row += 1
        if row == &survey.copies[survey.ordinals]:
            open_ordinal(survey)
    row.tops |= bit(top)
    row.pile[top] = pile
    survey.taken |= tables.takes[top]
    if tables.supermove:
        first = first_of_sequence(state, start, end, survey.runs)
    else:
        first = first_of_run(state, start, end - 1)
    if 0 <= head < first:
        add_free(survey, copies, cards[head], pile, head).wholes |= bit(cards[head])
    for index in range(first, end):
        row = add_free(survey, copies, cards[index], pile, index)
        if index == head:
            row.wholes |= bit(cards[index])
        if tables.parts == ANY_PART or is_allowed_part(state, start, index, end):
            row.builders |= bit(cards[index])
    row.singles |= bit(top)


cdef inline bint is_allowed_part(const State* state, int start, int index, int end) noexcept nogil:
    if state.tables.parts == WHOLE_RUN:
        return index == first_of_run(state, start, end - 1)
    return index == start or (state.tables.parts == ONE_OR_PILE and index == end - 1)


cdef inline void survey_single(
    const State* state, Survey* survey, bint copies, int place, int index
) noexcept nogil:
    cdef int card = cards_in(state)[index], area = area_of(state.tables, place)
    cdef Copies* row = add_free(survey, copies, card, place, index)
    row.singles |= bit(card)
    row.builders |= <uint64_t>(state.tables.build_from >> area & 1) << card
    row.starters |= <uint64_t>(state.tables.space_from >> area & 1) << card
    survey.runs[index] = 1
    if place == state.tables.cells:
        survey.in_cells[row - survey.copies] |= bit(card)


cdef inline void take_survey(const State* state, Survey* survey, bint copies) noexcept nogil:
    cdef const Tables* tables = state.tables
    cdef const uint8_t* starts = starts_of(state)
    cdef uint64_t piles = state.occupied & ~state.covered
    cdef Copies* row
    cdef int place, index
    survey.ordinals = survey.taken = 0
    open_ordinal(survey)
    survey.spaces = empty_piles(state) & ~state.covered
    while piles:
        place = lowest(piles)
        piles &= piles - 1
        survey_pile(state, survey, copies, place, starts[place], starts[place + 1])
    for index in range(survey.ordinals if copies else 1):
        row = &survey.copies[index]
        row.starters = row.builders if has(tables.space_from, AT_PILE) else 0
        row.builders = row.builders if has(tables.build_from, AT_PILE) else 0
    for place in range(tables.piles, tables.stock + tables.stock_open):
        if starts[place] < starts[place + 1]:
            survey_single(state, survey, copies, place, starts[place + 1] - 1)
    if size_at(state, tables.waste):
        survey_single(state, survey, copies, tables.waste, starts[tables.cells] - 1)
    for index in range(starts[tables.cells], starts[tables.foundation]):
        survey_single(state, survey, copies, tables.cells, index)
    for place in range(tables.foundation, tables.places if tables.worry_back else 0):
        if starts[place] < starts[place + 1]:
            survey_single(state, survey, copies, place, starts[place + 1] - 1)


cdef inline int id_of(const Tables* tables, bint copies, int ordinal, int card) noexcept nogil:
    return tables.ids[ordinal][card] if copies else card


cdef inline int onto_code(const Tables* tables, bint copies, int ordinal, int card) noexcept nogil:
    cdef int named = id_of(tables, copies, ordinal, card)
    return named + ONTO_LATER_ID if named >= FOUNDATION else named


cdef inline int list_outs(
    const State* state, const Survey* survey, bint copies, Move* moves
) noexcept nogil:
    cdef uint64_t cards, wanted = wanted_cards(state)
    cdef const Copies* row
    cdef int ordinal, card, named, count = 0
    for ordinal in range(survey.ordinals if copies else 1):
        row = &survey.copies[ordinal]
        cards = row.singles & wanted | row.wholes
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            named = id_of(state.tables, copies, ordinal, card)
            count = add_outs(state, row.place[card], row.index[card], named, moves, count)
    return count


cdef inline int list_discards(
    const State* state, const Survey* survey, bint copies, Move* moves
) noexcept nogil:
    cdef const Tables* tables = state.tables
    cdef uint64_t cards, partners
    cdef int ordinal, other, card, count = 0, ordinals = survey.ordinals if copies else 1
    for ordinal in range(ordinals):
        cards = survey.copies[ordinal].singles
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            if has(tables.lone_discards, card) or tables.outranking[card] & survey.copies[0].tops:
                moves[count] = move_of(id_of(tables, copies, ordinal, card), FOUNDATION)
                count += 1
    for ordinal in range(ordinals):
        cards = survey.copies[ordinal].singles
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            for other in range(ordinal, ordinals):
                partners = cards if other == ordinal else survey.copies[other].singles
                partners &= tables.partners[card]
                while partners:
                    moves[count] = move_of(
                        id_of(tables, copies, ordinal, card) | PAIRED,
                        onto_code(tables, copies, other, lowest(partners)),
                    )
                    count += 1
                    partners &= partners - 1
    return count


cdef inline bint has_room(const State* state, int count, int runs, int pile_size) noexcept nogil:
    """Whether a pile of this size may take so many cards, which make so many runs."""
    if pile_size + count > state.tables.max_pile:
        return False
    return not state.tables.supermove or runs <= most_runs(state, pile_size == 0)


cdef inline bint has_room_from(
    const State* state, const Survey* survey, int place, int index, int pile_size
) noexcept nogil:
    cdef int count = starts_of(state)[place + 1] - index if place < state.tables.piles else 1
    return has_room(state, count, survey.runs[index], pile_size)


cdef inline int list_builds(
    const State* state, const Survey* survey, bint copies, Move* moves, int count
) noexcept nogil:
    cdef const Tables* tables = state.tables
    cdef const Copies* row
    cdef uint64_t cards, parents
    cdef int closed = closed_rank(state, tables.build_closes_base)
    cdef uint64_t is_open = ~0ULL if closed == NO_RANK else ~rank_of(4 * closed)
    cdef int ordinal, other, card, parent, pile, ordinals = survey.ordinals if copies else 1
    for ordinal in range(ordinals):
        row = &survey.copies[ordinal]
        cards = row.builders & survey.taken
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            for other in range(ordinals):
                parents = tables.parents[card] & survey.copies[other].tops & is_open
                while parents:
                    parent = lowest(parents)
                    parents &= parents - 1
                    pile = survey.copies[other].pile[parent]
                    moves[count] = move_of(
                        id_of(tables, copies, ordinal, card),
                        onto_code(tables, copies, other, parent),
                    )
                    count += pile != row.place[card] and (
                        not tables.has_limits
                        or has_room_from(
                            state, survey, row.place[card], row.index[card], size_at(state, pile)
                        )
                    )
    return count


cdef inline int list_to_room(
    const State* state, const Survey* survey, bint copies, Move* moves, int count
) noexcept nogil:
    """Into the spaces, and then into a cell."""
    cdef const Tables* tables = state.tables
    cdef const Copies* row
    cdef uint64_t cards
    cdef int ordinal, card, ordinals = survey.ordinals if copies else 1
    for ordinal in range(ordinals if survey.spaces else 0):
        row = &survey.copies[ordinal]
        cards = row.starters & (tables.space | tables.below_base[state.base])
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            if not tables.has_limits or has_room_from(
                state, survey, row.place[card], row.index[card], 0
            ):
                count = add_empty_piles(
                    moves, count, id_of(tables, copies, ordinal, card), survey.spaces
                )
    for ordinal in range(ordinals if size_at(state, tables.cells) < tables.cell_count else 0):
        cards = survey.copies[ordinal].singles & ~survey.in_cells[ordinal]
        while cards:
            moves[count] = move_of(id_of(tables, copies, ordinal, lowest(cards)), CELL)
            count += 1
            cards &= cards - 1
    return count


cdef inline int list_accordion(
    const State* state, const Survey* survey, Move* moves
) noexcept nogil:
    """Every card is a pile's top, so its two ordinals are one, and its index is its pile."""
    cdef const Tables* tables = state.tables
    cdef uint64_t cards, partners, near_piles, near_cards
    cdef int ordinal, other, card, at, pile, count = 0
    for ordinal in range(survey.ordinals):
        cards = survey.copies[ordinal].tops
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            near_piles = near_cards = 0
            for at in range(tables.offset_count):
                pile = survey.copies[ordinal].pile[card] + tables.offsets[at]
                if 0 <= pile < starts_of(state)[tables.piles]:
                    near_piles |= bit(pile)
                    near_cards |= bit(cards_in(state)[pile])
            for other in range(survey.ordinals):
                partners = tables.partners[card] & near_cards & survey.copies[other].tops
                while partners:
                    moves[count] = move_of(
                        tables.ids[ordinal][card], onto_code(tables, True, other, lowest(partners))
                    )
                    count += has(near_piles, survey.copies[other].pile[lowest(partners)])
                    partners &= partners - 1
    return count


cdef inline uint64_t gap_takes(const State* state, int gap) noexcept nogil:
    cdef const Tables* tables = state.tables
    cdef int column = gap % tables.row_size
    return tables.gap_suits[gap] & (
        (tables.gap_after[top_at(state, gap - 1)] if column else tables.row_first)
        | (
            tables.gap_before[top_at(state, gap + 1)]
            if column + 1 < tables.row_size
            else tables.row_last
        )
    )


cdef inline int list_gaps(const State* state, const Survey* survey, Move* moves) noexcept nogil:
    cdef uint64_t cards, gaps = survey.spaces, wanted = 0
    cdef int ordinal, count = 0
    while gaps:
        wanted |= gap_takes(state, lowest(gaps))
        gaps &= gaps - 1
    for ordinal in range(survey.ordinals):
        cards = survey.copies[ordinal].singles & wanted
        while cards:
            gaps = survey.spaces
            while gaps:
                moves[count] = move_of(
                    state.tables.ids[ordinal][lowest(cards)], EMPTY_PILE + lowest(gaps)
                )
                count += has(gap_takes(state, lowest(gaps)), lowest(cards))
                gaps &= gaps - 1
            cards &= cards - 1
    return count


cdef inline int turned_place(const Tables* tables) noexcept nogil:
    """The place that a redeal turns over."""
    return tables.foundation if tables.deal_first == tables.foundation else tables.waste


cdef inline bint can_deal(const State* state) noexcept nogil:
    cdef const Tables* tables = state.tables
    if size_at(state, tables.stock) == 0:
        return state.redeals != 0 and (
            tables.redeal != TURN_OVER or size_at(state, turned_place(tables)) > 0
        )
    if tables.waste_holds_one and size_at(state, tables.waste):
        return False
    if tables.deal_needs_no_space and empty_piles(state):
        return False
    return tables.deal_first < tables.deal_end


cdef inline int list_surveyed(
    const State* state, const Survey* survey, bint copies, Move* moves
) noexcept nogil:
    """The position must not be won. It may write one move past those that it counts."""
    cdef int count
    if state.tables.row_size:
        return list_gaps(state, survey, moves)
    if state.tables.offset_count:
        return list_accordion(state, survey, moves)
    if state.tables.discards:
        count = list_discards(state, survey, copies, moves)
    else:
        count = list_outs(state, survey, copies, moves)
    count = list_builds(state, survey, copies, moves, count)
    count = list_to_room(state, survey, copies, moves, count)
    moves[count] = DEAL
    return count + can_deal(state)


cdef inline int list_plain_moves(const State* state, Move* moves) noexcept nogil:
    cdef int count = list_plain(state, moves)
    moves[count] = DEAL
    return count + can_deal(state)


cdef inline int list_moves(const State* state, bint copies, Move* moves) noexcept nogil:
    cdef Survey survey
    take_survey(state, &survey, copies)
    return list_surveyed(state, &survey, copies, moves)
