# Finds the cards that can move in a position, and what each may do.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memset

from patience_fast._core.base.bits cimport ALL_CARDS, bit, has, lowest, only_lowest, rank_of
from patience_fast._core.board.layout cimport (
    AT_CELL, AT_FOUNDATION, AT_PILE, AT_RESERVE, AT_STOCK, AT_WASTE, MAX_CARDS, NO_CARD,
)
from patience_fast._described.engine.foundations cimport takers_of, wanted_cards, whole_run_head
from patience_fast._described.engine.moves cimport has_room, is_allowed_part
from patience_fast._described.engine.state cimport (
    State, cards_in, empty_piles, size_at, starts_of, top_at, top_index,
)
from patience_fast._described.engine.tables cimport ANY_PART, NO_PLACE, NO_RANK, Tables
from patience_fast._described.solver.features cimport lasting_links
from patience_fast._described.solver.methods cimport (
    ANY_PARENT, OPEN_TALON, STOCK_STEPS, WAITING_CARDS, WAITING_SPACES, deals_to_heap,
)
from patience_fast._described.solver.safe cimport held_by
from patience_fast._described.solver.steps cimport IN_TALON, STRAIGHT_TO_IT, Step, index_in, step_of
from patience_fast._described.solver.terms cimport Place, Terms


cdef enum:
    MAX_STEPS = 1024
    NOT_REACHED = 255

# What a card may do, if there is a place for it.
cdef enum:
    MAY_BUILD = 1
    MAY_START = 2  # a pile, in a space
    MAY_PARK = 4  # in a cell
    MAY_LEAVE = 8  # for a foundation, or as a discard
    IS_WAITING = 16

cdef struct Mover:
    Step step
    uint8_t card, rights
    uint8_t count  # of the cards that move

# The cards that have a pile, a space or a way out to go to; and MAY_PARK if a cell is free.
cdef struct Openings:
    uint64_t taken, starters, leavers
    int park

cdef struct Listing:
    const State* state
    bint is_cut  # a step was left out that no rule covers, so nothing is proved
    uint64_t tops, parents  # the cards that end a pile, and those of them that are not closed
    uint64_t spaces
    Openings openings
    uint64_t builders  # those that might want a waiting card to go on
    uint64_t seekers  # and those that might want a space
    uint64_t waiting  # but for those on the foundations
    uint64_t piles_with[64]  # by top card
    uint8_t deals_to[MAX_CARDS + 1]  # by the size of the waste
    uint8_t rights_met[MAX_CARDS]  # by a card's number in the talon
    int mover_count, count
    Mover movers[2 * MAX_CARDS + 1]
    Step steps[MAX_STEPS + 1]


cdef inline void add_step(Listing* listing, Step step, int target) noexcept nogil:
    step.target = target
    listing.steps[listing.count] = step
    listing.is_cut |= listing.count == MAX_STEPS
    listing.count += listing.count < MAX_STEPS


cdef inline int rights_in(const Tables* tables, int area) noexcept nogil:
    return (
        (tables.build_from >> area & 1) * MAY_BUILD
        | (tables.space_from >> area & 1) * MAY_START
        | (area != AT_CELL) * MAY_PARK
        | MAY_LEAVE
    )


cdef inline int open_rights(Openings openings, int card) noexcept nogil:
    return (
        has(openings.taken, card) * MAY_BUILD
        + has(openings.starters, card) * MAY_START
        + has(openings.leavers, card) * MAY_LEAVE
        + openings.park
    )


cdef inline Mover* add_mover(
    Listing* listing, int place, int index, int card, int rights
) noexcept nogil:
    """It is kept only if it has a right, but can be written to in any case."""
    cdef Mover* mover = &listing.movers[listing.mover_count]
    listing.mover_count += rights != 0
    mover.step = step_of(0, 0)
    mover.step.source, mover.step.index, mover.card, mover.rights = place, index, card, rights
    mover.count = 1
    return mover


cdef inline Mover* add_single(
    Listing* listing, int place, int index, int card, int rights
) noexcept nogil:
    """For a card that is in no pile."""
    if rights & IS_WAITING:
        listing.waiting |= bit(card)
    else:
        listing.builders |= <uint64_t>(rights & MAY_BUILD != 0) << card
        listing.seekers |= <uint64_t>(rights & MAY_START != 0) << card
    cdef int open = rights & open_rights(listing.openings, card)
    return add_mover(listing, place, index, card, open | rights & IS_WAITING if open else 0)


cdef inline void find_targets(Listing* listing, const Terms* terms) noexcept nogil:
    cdef const State* state = terms.state
    cdef const Tables* tables = terms.tables
    cdef const uint8_t* ends = starts_of(state) + 1
    cdef const uint8_t* cards = cards_in(state) - 1
    cdef uint64_t tops = 0, taken = 0, piles = state.occupied & ~state.covered
    cdef Py_ssize_t top
    while piles:
        top = cards[ends[lowest(piles)]]
        listing.piles_with[top] = only_lowest(piles) | listing.piles_with[top] & -(tops >> top & 1)
        tops, taken, piles = tops | bit(top), taken | tables.takes[top], piles & piles - 1
    listing.tops = tops
    listing.parents = (
        tops if terms.closed_rank == NO_RANK else tops & ~rank_of(4 * terms.closed_rank)
    )
    listing.spaces = empty_piles(state) & ~state.covered
    listing.spaces = only_lowest(listing.spaces) if terms.has_alike_piles else listing.spaces
    listing.openings = Openings(
        taken,
        tables.space | tables.below_base[state.base] if listing.spaces else 0,
        ALL_CARDS if tables.discards or deals_to_heap(tables) else wanted_cards(state),
        MAY_PARK if terms.free_cells else 0,
    )


cdef inline void add_outs(Listing* listing, Step step) noexcept nogil:
    cdef const State* state = listing.state
    cdef const Tables* tables = state.tables
    cdef int index = index_in(state, step.index)
    cdef uint64_t takers
    if tables.has_fixed_homes and not tables.whole_size and step.source < tables.foundation:
        takers = bit(tables.home_of[cards_in(state)[index] & 3])
    elif step.twin != NO_PLACE:  # a place that is no pile gives one card
        takers = takers_of(state, tables.stock, index)
    else:
        takers = takers_of(state, step.source, index)
    while takers:
        add_step(listing, step, tables.foundation + lowest(takers))
        takers &= takers - 1


cdef inline void add_twin_mover(
    Listing* listing, const Terms* terms, int pile, int index, int rights
) noexcept nogil:
    """For a card in a pooled run: it is free if the cards on it can cross to a twin."""
    cdef const State* state = terms.state
    cdef const uint8_t* cards = cards_in(state)
    cdef uint64_t twins = state.tables.parents[cards[index + 1]] & listing.parents
    cdef int twin, load = top_index(state, pile) - index
    if terms.rules & ANY_PARENT:  # the card can be built, or start a pile, along with its load
        rights &= MAY_PARK | MAY_LEAVE
    twins = listing.piles_with[lowest(twins)] & ~bit(pile) if twins else 0
    if not (twins and rights):
        return
    twin = lowest(twins)
    if terms.rules & ANY_PARENT or terms.gauge.is_relaxed or load == 1 or (
        state.tables.supermove and has_room(state, load, load, size_at(state, twin))
    ):
        add_mover(listing, pile, index, cards[index], rights).step.twin = twin
    else:
        listing.is_cut = True


cdef inline uint64_t builders_in(const Terms* terms, const Place* place) noexcept nogil:
    """Where any run moves and there is no cell, a pooled card needs another parent only to let
    its own go out."""
    cdef const Tables* tables = terms.tables
    cdef uint64_t builders = bit(place.cards[place.head])
    cdef uint64_t wanted = place.free & wanted_cards(terms.state)
    if not (terms.pools_runs and terms.rules & ANY_PARENT) or tables.cell_count:
        return place.free
    while wanted:
        builders |= tables.takes[lowest(wanted)] & place.free
        wanted &= wanted - 1
    return builders


cdef inline void add_pile(
    Listing* listing, const Terms* terms, int pile, Py_ssize_t first, int pile_rights
) noexcept nogil:
    """Its cards from a depth on."""
    cdef const State* state = terms.state
    cdef const Tables* tables = terms.tables
    cdef const Place* place = &terms.places[pile]
    cdef Py_ssize_t depth, card, under, top = place.size - 1, start = starts_of(state)[pile]
    cdef int rights
    for depth in range(first, top + 1):
        card = place.cards[depth]
        rights = pile_rights & open_rights(listing.openings, card)
        if depth > place.head:  # to another parent is to the same position
            rights &= ~MAY_BUILD
        if depth == 0 and terms.has_alike_piles and not tables.refill_count:
            rights &= ~MAY_START
        if not rights:
            continue
        if terms.gauge.keeps_links and depth and rights != MAY_LEAVE:
            under = place.cards[depth - 1]
            if has(tables.takes[under] & lasting_links(tables, under), card):
                if not has(wanted_cards(state), under):
                    rights, listing.is_cut = rights & MAY_LEAVE, True
        if tables.parts != ANY_PART:
            if not is_allowed_part(state, start, start + depth, start + top + 1):
                rights &= MAY_PARK | MAY_LEAVE
        if depth < top:
            if depth >= place.head:
                add_twin_mover(listing, terms, pile, start + depth, rights)
            rights &= MAY_BUILD | MAY_START if depth >= place.first else 0
        add_mover(listing, pile, start + depth, card, rights).count = top + 1 - depth


cdef inline void add_piles(Listing* listing, const Terms* terms) noexcept nogil:
    cdef const State* state = terms.state
    cdef const Tables* tables = terms.tables
    cdef Openings openings = listing.openings
    cdef uint64_t piles = state.occupied & ~state.covered
    cdef uint64_t built = openings.taken | openings.starters
    cdef uint64_t playable = ALL_CARDS if openings.park else built | openings.leavers
    cdef const Place* place
    cdef int pile, index, rights = rights_in(tables, AT_PILE)
    while piles:
        pile = lowest(piles)
        piles &= piles - 1
        place = &terms.places[pile]
        if place.free & playable:
            index = min(place.first, place.head) if place.free & built else place.size - 1
            add_pile(listing, terms, pile, index, rights)
        if tables.whole_size and place.size >= tables.whole_size:
            index = whole_run_head(state, pile)
            if index >= 0:
                add_outs(listing, step_of(pile, index))


cdef inline void find_builders(Listing* listing, const Terms* terms) noexcept nogil:
    """Adds the piles' cards to the builders and the seekers."""
    cdef uint64_t builders = 0, seekers = 0, piles = terms.state.occupied
    cdef const Place* place
    while piles:
        place = &terms.places[lowest(piles)]
        piles &= piles - 1
        builders |= builders_in(terms, place) if place.inner else place.free
        seekers |= place.free & ~(<uint64_t>(place.first == 0) << (place.cards[0] & NO_CARD))
    listing.builders, listing.seekers = listing.builders | builders, listing.seekers | seekers


cdef inline bint is_talon_open(const Terms* terms) noexcept nogil:
    """Whether each of its cards can be had at any time."""
    cdef const Tables* tables = terms.tables
    return (
        terms.rules & STOCK_STEPS
        and tables.draw == 1
        and terms.clock.redeals < 0
        and not (tables.waste_holds_one or terms.awaits_refill)
    )


cdef inline void add_talon_card(
    Listing* listing, const Terms* terms, int number, int deals, int rights
) noexcept nogil:
    """With those of its rights that it did not have after fewer deals."""
    cdef int added = rights & ~listing.rights_met[number]
    listing.rights_met[number] |= rights & ~IS_WAITING
    if added & ~IS_WAITING:
        add_single(
            listing, terms.tables.stock, IN_TALON + number, terms.line[number], added
        ).step.deals = deals


cdef inline void add_talon(
    Listing* listing, const Terms* terms, uint64_t safe, int waiting
) noexcept nogil:
    """With STOCK_STEPS it deals on, until the waste has been met before or shows a safe card."""
    cdef const Tables* tables = terms.tables
    cdef int number, deals = 0, size = terms.line_size, dealt = terms.clock.waste
    cdef int from_waste = rights_in(tables, AT_WASTE)
    cdef int from_stock = rights_in(tables, AT_STOCK) if tables.stock_open else 0
    memset(listing.rights_met, 0, size)
    if terms.rules & OPEN_TALON:
        for number in range(size):
            add_talon_card(
                listing, terms, number, STRAIGHT_TO_IT, from_waste | from_stock | waiting
            )
        return
    if is_talon_open(terms):
        from_waste, from_stock = from_waste | waiting, from_stock | waiting * (from_stock != 0)
    memset(listing.deals_to, NOT_REACHED, size + 1)
    while listing.deals_to[dealt] == NOT_REACHED:
        listing.deals_to[dealt] = deals
        if dealt:
            add_talon_card(listing, terms, dealt - 1, deals, from_waste)
        if from_stock and dealt < size:
            add_talon_card(listing, terms, dealt, deals, from_stock)
        if not terms.rules & STOCK_STEPS or terms.awaits_refill:
            return
        if dealt and has(safe, terms.line[dealt - 1]) and terms.methods.when.is_safe_from_waste:
            return
        if dealt < size and not (dealt and tables.waste_holds_one):
            dealt = min(dealt + tables.draw, size)
        elif dealt == size and terms.clock.redeals:
            dealt = 0
        deals += 1


cdef inline uint64_t awaited_cards(
    const Listing* listing, uint64_t waiting, uint64_t out
) noexcept nogil:
    """WAITING_CARDS: those that a builder could go on, by way of others that wait; and those that
    lie above such a card on its foundation. `out` are the waiting cards that are there."""
    cdef const State* state = listing.state
    cdef uint64_t found, awaited = 0, builders = listing.builders
    cdef int card, home
    while builders:
        found = state.tables.parents[lowest(builders)] & waiting & ~awaited
        builders &= builders - 1
        while found & out:
            card = lowest(found & out)
            awaited, builders, found = awaited | bit(card), builders | bit(card), found & ~bit(card)
            home = state.tables.home_of[card & 3]
            found |= state.tables.homes[home].follows[card] & out & ~awaited
        awaited, builders = awaited | found, builders | found
    return awaited


cdef inline uint64_t add_movers(
    Listing* listing, const Terms* terms, uint64_t safe
) noexcept nogil:
    """Gives the waiting cards that may be built."""
    cdef const State* state = terms.state
    cdef const Tables* tables = state.tables
    cdef const uint8_t* starts = starts_of(state)
    cdef uint64_t out = 0
    cdef int place, index, rights, areas = 0
    if terms.rules & WAITING_CARDS and terms.is_still:
        areas = terms.methods.when.waiting_areas
    add_piles(listing, terms)
    if areas or terms.rules & WAITING_SPACES:
        find_builders(listing, terms)
    for place in range(tables.piles, tables.stock):
        if size_at(state, place):
            rights = IS_WAITING * (has(areas, AT_RESERVE) and size_at(state, place) == 1)
            rights |= rights_in(tables, AT_RESERVE)
            add_single(listing, place, starts[place + 1] - 1, top_at(state, place), rights)
    for index in range(starts[tables.cells], starts[tables.foundation]):
        add_single(listing, tables.cells, index, cards_in(state)[index], rights_in(tables, AT_CELL))
    for place in range(tables.foundation, tables.places if tables.worry_back else 0):
        if size_at(state, place):
            rights = rights_in(tables, AT_FOUNDATION) | IS_WAITING * has(areas, AT_FOUNDATION)
            add_single(listing, place, starts[place + 1] - 1, top_at(state, place), rights)
            out |= held_by(state, place - tables.foundation) if rights & IS_WAITING else 0
    if terms.line_size:
        add_talon(listing, terms, safe, IS_WAITING * has(areas, AT_WASTE))
    return awaited_cards(listing, listing.waiting | out, out) if listing.waiting else 0
