# Lists a position's steps, in terms of places. With every pruning rule off they are its legal
# moves, and a test holds them to that. Reading the engine's list back into places instead takes
# three times as long, and cannot take in the talon's buried cards.

from libc.stdint cimport uint64_t, uint8_t

from patience_fast._core.base.bits cimport bit, count_bits, has, lowest, rank_of
from patience_fast._core.board.layout cimport AT_FOUNDATION, MAX_CARDS, NO_CARD
from patience_fast._described.engine.foundations cimport taken_on, wanted_cards
from patience_fast._described.engine.moves cimport (
    can_deal, first_of_sequence, fits, gap_takes, has_room,
)
from patience_fast._described.engine.state cimport (
    State, cards_in, empty_piles, place_at, size_at, starts_of, top_at, top_index,
)
from patience_fast._described.engine.tables cimport NO_PLACE, Tables
from patience_fast._described.solver.methods cimport (
    CELL_TRIPS, IDLE_SUITS, OPEN_TALON, QUIET_BUILDS, STOCK_STEPS, WAITING_CARDS, WAITING_CELLS,
    WAITING_SPACES,
)
from patience_fast._described.solver.movers cimport (
    IS_WAITING, MAY_BUILD, MAY_LEAVE, MAY_PARK, MAY_START, NOT_REACHED, Listing, Mover, add_movers,
    add_outs, add_step, find_targets, is_talon_open,
)
from patience_fast._described.solver.steps cimport (
    IN_TALON, NO_DUTY, NO_INDEX, TO_BUILD_ON, TO_BUILD_ON_OR_GO_ON, TO_MOVE_FROM, TO_USE, Step,
    step_of,
)
from patience_fast._described.solver.terms cimport Place, Terms


cdef inline void add_heap_steps(
    Listing* listing, const Terms* terms, const Mover* mover
) noexcept nogil:
    """STOCK_STEPS: a card goes onto the heap after the fewest deals that make it wanted."""
    cdef const State* state = terms.state
    cdef const uint8_t* stock = cards_in(state) + starts_of(state)[state.tables.waste]
    cdef Step step = mover.step
    for step.deals in range(1, terms.clock.stock + 1):
        if has(taken_on(state, &state.tables.homes[0], (stock - step.deals)[0], 1), mover.card):
            add_step(listing, step, state.tables.foundation)
            return


cdef inline void add_discards(Listing* listing, const Terms* terms, int number) noexcept nogil:
    """A pair is listed under its later card, and the talon's cards come last."""
    cdef const Tables* tables = terms.tables
    cdef const Mover* mover = &listing.movers[number]
    cdef const Mover* other
    cdef Step step = mover.step
    cdef int earlier, later = 0
    if has(tables.lone_discards, mover.card) or tables.outranking[mover.card] & listing.tops:
        add_step(listing, step, NO_PLACE)
    for earlier in range(number):
        other = &listing.movers[earlier]
        if not has(tables.partners[mover.card], other.card) or not other.rights & MAY_LEAVE:
            continue
        step.partner, step.deals = other.step.index, mover.step.deals
        if other.step.index >= IN_TALON and not terms.rules & OPEN_TALON:
            later = max(step.index, step.partner)
            if not tables.stock_open or later - min(step.index, step.partner) > 1:
                continue
            step.deals = listing.deals_to[later - IN_TALON]
            if step.deals == NOT_REACHED:
                continue
        add_step(listing, step, NO_PLACE)


cdef inline bint is_quiet(const Terms* terms, const Mover* mover, int pile) noexcept nogil:
    """QUIET_BUILDS."""
    cdef const State* state = terms.state
    cdef int top = top_index(state, pile)
    if not terms.rules & QUIET_BUILDS or mover.step.source >= state.tables.piles:
        return False
    if not terms.is_still:
        return False
    if has(state.tables.carries[cards_in(state)[top]], mover.card):
        return True
    if top == starts_of(state)[pile]:
        return state.tables.parents[cards_in(state)[top]] == 0
    return fits(state, cards_in(state)[top], cards_in(state)[top - 1])


cdef inline int runs_of(const Terms* terms, const Mover* mover) noexcept nogil:
    """How many runs its cards make."""
    cdef uint8_t runs[MAX_CARDS]
    if mover.count == 1 or not terms.tables.supermove:
        return 1
    first_of_sequence(terms.state, mover.step.index, mover.step.index + mover.count, runs)
    return runs[mover.step.index]


cdef inline bint add_builds(
    Listing* listing, const Terms* terms, const Mover* mover, bint ends_trips
) noexcept nogil:
    """True if one of them is now the only step."""
    cdef const State* state = terms.state
    cdef uint64_t parents = state.tables.parents[mover.card] & listing.parents
    cdef uint64_t piles = listing.spaces if mover.rights & MAY_START else 0
    cdef int pile
    while parents and mover.rights & MAY_BUILD:
        piles |= listing.piles_with[lowest(parents)]
        parents &= parents - 1
    while piles:
        pile = lowest(piles)
        piles &= piles - 1
        if pile == mover.step.source or (
            state.tables.has_limits
            and not has_room(state, mover.count, runs_of(terms, mover), size_at(state, pile))
        ):
            continue
        if size_at(state, pile) and (
            is_quiet(terms, mover, pile) or (ends_trips and mover.step.source == state.tables.cells)
        ):
            listing.count = 0
            add_step(listing, mover.step, pile)
            return True
        add_step(listing, mover.step, pile)
    return False


cdef inline void list_line_steps(Listing* listing) noexcept nogil:
    """In Accordion, where pile p's card has the index p."""
    cdef const Tables* tables = listing.state.tables
    cdef const uint8_t* cards = cards_in(listing.state)
    cdef int pile, at, other, size = starts_of(listing.state)[tables.piles]
    for at in range(tables.offset_count):
        for pile in range(max(0, -tables.offsets[at]), min(size, size - tables.offsets[at])):
            other = pile + tables.offsets[at]
            if has(tables.partners[cards[pile]], cards[other]):
                add_step(listing, step_of(pile, pile), other)


cdef inline void list_gap_steps(Listing* listing) noexcept nogil:
    cdef const State* state = listing.state
    cdef uint64_t wanted, gaps = empty_piles(state)
    cdef int index, pile
    while gaps:
        wanted = gap_takes(state, lowest(gaps))
        for index in range(starts_of(state)[state.tables.piles] if wanted else 0):
            if has(wanted, cards_in(state)[index]):
                pile = place_at(state, index)
                add_step(listing, step_of(pile, index), lowest(gaps))
        gaps &= gaps - 1


cdef inline bint is_linked(const Terms* terms, const Mover* mover) noexcept nogil:
    """Whether it lies on a card that it fits."""
    cdef int place = mover.step.source, index = mover.step.index
    if place >= terms.tables.piles or index == starts_of(terms.state)[place]:
        return False
    return fits(terms.state, mover.card, cards_in(terms.state)[index - 1])


cdef inline bint is_settled(const Terms* terms) noexcept nogil:
    """Whether the piles are still, and what may start one is known."""
    return terms.is_still and (terms.state.base or not terms.tables.has_base)


cdef inline bint digs_for(const Terms* terms, const Mover* mover, uint64_t cards) noexcept nogil:
    """Whether the free cells can uncover one of the cards, if this goes first."""
    cdef int depth, source = mover.step.source
    if source >= terms.tables.piles:
        return False
    cdef const Place* place = &terms.places[source]
    for depth in range(max(place.size - 1 - terms.free_cells, 0), place.size - 1):
        if has(cards, place.cards[depth] & NO_CARD):
            return True
    return False


cdef inline int duty_of_parking(const Terms* terms, const Mover* mover) noexcept nogil:
    cdef int source = mover.step.source
    if source >= terms.tables.piles or not is_settled(terms):
        return mover.step.duty
    if terms.rules & CELL_TRIPS and is_linked(terms, mover):
        return TO_MOVE_FROM
    return TO_USE if terms.rules & WAITING_CELLS and terms.places[source].size > 1 else NO_DUTY


cdef inline void apply_duty(
    Listing* listing, const Terms* terms, int duty, int card
) noexcept nogil:
    """Leaves only the moves that meet it. `card` is the one that it concerns."""
    cdef const Tables* tables = terms.tables
    cdef uint64_t alike = rank_of(card) if terms.rules & IDLE_SUITS else bit(card)
    cdef Mover* mover
    cdef int number
    for number in range(listing.mover_count):
        mover = &listing.movers[number]
        if duty >= TO_MOVE_FROM and has(alike, top_at(terms.state, mover.step.source) & NO_CARD):
            continue
        if duty == TO_MOVE_FROM:
            mover.rights = 0
        elif duty == TO_USE:
            mover.rights &= MAY_BUILD * has(tables.takes[card], mover.card) | (
                MAY_PARK * digs_for(terms, mover, tables.takes[card])
            )
        elif mover.step.twin != NO_PLACE and tables.takes[mover.card] == tables.takes[card]:
            continue
        elif duty == TO_BUILD_ON_OR_GO_ON and mover.rights & IS_WAITING:
            mover.rights &= ~MAY_LEAVE
        else:
            mover.rights &= MAY_BUILD | IS_WAITING if has(tables.takes[card], mover.card) else 0


cdef inline bint can_come_back(const Terms* terms, const Mover* mover) noexcept nogil:
    """WAITING_CARDS: whether it could go out, and then straight back to where it is."""
    cdef const State* state = terms.state
    cdef int place = mover.step.source
    if not (terms.rules & WAITING_CARDS and has(terms.methods.when.waiting_areas, AT_FOUNDATION)):
        return False
    if place >= state.tables.piles or not is_settled(terms):
        return False
    if mover.step.index == starts_of(state)[place]:
        return has(state.tables.space | state.tables.below_base[state.base], mover.card)
    return is_linked(terms, mover)


cdef inline bint add_leaving(
    Listing* listing, const Terms* terms, int number, uint64_t safe, int duty
) noexcept nogil:
    """True if it is now the only step."""
    cdef const State* state = terms.state
    cdef const Mover* mover = &listing.movers[number]
    cdef bint is_only = not duty and can_come_back(terms, mover)
    if has(safe, mover.card):  # one that could have been uncovered for nothing
        is_only |= mover.step.index >= IN_TALON and (
            is_talon_open(terms) or terms.rules & OPEN_TALON != 0
        )
        is_only |= mover.step.twin != NO_PLACE and terms.is_still
    if is_only:
        listing.count = 0
    if state.tables.discards:
        add_discards(listing, terms, number)
    elif has(wanted_cards(state), mover.card):
        add_outs(listing, mover.step)
    elif terms.rules & STOCK_STEPS and not terms.awaits_refill:
        add_heap_steps(listing, terms, mover)
    return is_only


cdef inline bint needs_space(
    const Listing* listing, const Terms* terms, uint64_t awaited
) noexcept nogil:
    """WAITING_SPACES: whether more cards might want a space than there are spaces."""
    cdef const State* state = terms.state
    cdef uint64_t starters = state.tables.space | state.tables.below_base[state.base]
    if not (terms.rules & WAITING_SPACES and is_settled(terms)):
        return True
    return count_bits(empty_piles(state)) < (
        (listing.seekers & starters != 0) + count_bits(awaited & starters)
    )


cdef inline void list_steps(
    Listing* listing, const Terms* terms, uint64_t safe, int duty, int duty_card
) noexcept nogil:
    """`safe` are the cards that go out as soon as they are free."""
    cdef const State* state = terms.state
    cdef const Tables* tables = state.tables
    cdef bint puts_deals_off = terms.rules & (STOCK_STEPS | OPEN_TALON) and not terms.awaits_refill
    cdef bint has_trips = terms.rules & CELL_TRIPS and is_settled(terms)
    cdef Mover* mover
    cdef int number
    listing.state, listing.is_cut = state, False
    listing.count = listing.mover_count = listing.builders = listing.seekers = listing.waiting = 0
    if tables.offset_count:
        list_line_steps(listing)
        return
    if tables.row_size:
        list_gap_steps(listing)
        return
    find_targets(listing, terms)
    cdef uint64_t awaited = add_movers(listing, terms, safe)
    cdef bint may_empty = needs_space(listing, terms, awaited)
    if duty:
        apply_duty(listing, terms, duty, duty_card)
    for number in range(listing.mover_count):
        mover = &listing.movers[number]
        if mover.rights & MAY_LEAVE and add_leaving(listing, terms, number, safe, duty):
            return
        if mover.rights & IS_WAITING:
            if not has(awaited, mover.card):
                continue
            mover.step.duty = TO_BUILD_ON + (mover.step.source >= tables.foundation)
            mover.rights &= ~MAY_PARK if mover.step.duty == TO_BUILD_ON else ~0
        if not may_empty and mover.step.source < tables.piles:
            if mover.step.index == starts_of(state)[mover.step.source]:
                mover.rights &= ~MAY_BUILD
        if mover.rights & (MAY_BUILD | MAY_START):
            if add_builds(listing, terms, mover, has_trips and not duty):
                return
        if mover.rights & MAY_PARK:
            mover.step.duty = duty_of_parking(terms, mover)
            add_step(listing, mover.step, tables.cells)
        mover.step.duty = NO_DUTY
    if can_deal(state) and not puts_deals_off:
        add_step(listing, Step(1, NO_PLACE, NO_PLACE, NO_INDEX, 0, NO_INDEX, NO_DUTY, 0), NO_PLACE)
