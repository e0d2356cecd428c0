# Expands positions, for either kind of search.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy

from patience_fast._core.base.portable cimport prefetch
from patience_fast._core.board.layout cimport NO_CARD
from patience_fast._core.search.search cimport Search, allocate
from patience_fast._core.search.transposition cimport Key128
from patience_fast._described.engine.goal cimport is_won
from patience_fast._described.engine.state cimport State, cards_in, starts_of
from patience_fast._described.engine.tables cimport NO_PLACE
from patience_fast._described.solver.deadlock cimport is_deadlocked
from patience_fast._described.solver.features cimport find_turns, price_cards
from patience_fast._described.solver.foresight cimport (
    Layout, card_at, clock_after, cost_after, cost_in_layout, cost_unforeseen, is_foreseen,
    key_after, price_layout, with_duty,
)
from patience_fast._described.solver.listing cimport list_steps
from patience_fast._described.solver.methods cimport (
    DEADLOCKS, OPEN_TALON, SHORTAGES, SWAPPED_TWINS, methods_of,
)
from patience_fast._described.solver.movers cimport MAX_STEPS, Listing
from patience_fast._described.solver.seen cimport Seen, home_of, is_news, is_overtaken, open_seen
from patience_fast._described.solver.shortage cimport has_shortage
from patience_fast._described.solver.steps cimport (
    NO_INDEX, TO_MOVE_FROM, Gauge, Step, index_in, step_of, take_step,
)
from patience_fast._described.solver.terms cimport (
    FORGOTTEN, Clock, Place, Terms, take_terms, time_of,
)


cdef enum:
    HAS_WON = -1  # in place of a number of children

cdef struct Child:
    Step step
    int cost

# What is known of the position last expanded. Searches that take turns share one.
cdef struct Desk:
    Terms terms
    Listing listing
    Key128 keys[MAX_STEPS]
    Child children[MAX_STEPS]

cdef struct Walker:
    Search* search
    const State* start
    Desk* desk
    Gauge gauge
    Seen seen
    bint is_cut  # a step was left out that no rule covers, so nothing is proved
    int deadlock_credit  # the test is made while it pays, and now and then besides


cdef inline bint open_walker(Walker* walker, Search* search, const State* start) noexcept nogil:
    """False, with `stopped_by` set, if there is no room. Copies of it share its desk."""
    walker.search, walker.start, walker.deadlock_credit = search, start, 200
    walker.gauge.rules = sound_rules(walker)
    walker.gauge.is_relaxed = walker.gauge.is_eager = walker.gauge.keeps_links = False
    memcpy(walker.gauge.weights, methods_of(start).when.weights, sizeof(walker.gauge.weights))
    find_turns(start, &walker.gauge)
    walker.desk = <Desk*>allocate(search, sizeof(Desk) + start.tables.places * sizeof(Place))
    if walker.desk == NULL:
        return False
    walker.desk.terms.places = <Place*>(walker.desk + 1)
    walker.desk.terms.methods = methods_of(start)
    walker.desk.terms.tables = start.tables
    return True


cdef inline void take_desk(Walker* walker) noexcept nogil:
    price_cards(&walker.gauge)
    walker.desk.terms.gauge, walker.desk.terms.mode = &walker.gauge, FORGOTTEN


cdef inline int allowed_rules(const Walker* walker) noexcept nogil:
    return walker.search.pruning & methods_of(walker.start).when.rules


cdef inline int sound_rules(const Walker* walker) noexcept nogil:
    """Those that keep to the real game, and lose none of its wins."""
    return allowed_rules(walker) & ~(SWAPPED_TWINS | OPEN_TALON)


cdef inline Step first_step() noexcept nogil:
    """It leads from the start to the root, which has the start's safe cards out."""
    return step_of(NO_PLACE, NO_INDEX)


cdef inline uint64_t* safe_in(State* state) noexcept nogil:
    """A search keeps a position's safe cards in a mask of plain games, which it has no use for."""
    return &state.movable


cdef inline bint begin_walk(Walker* walker, State* state) noexcept nogil:
    """Copies the start, with its stock face up. False, with `stopped_by` set, if memory is full."""
    cdef const uint8_t* stock = starts_of(walker.start) + walker.start.tables.stock
    cdef int index
    memcpy(state, walker.start, walker.start.tables.state_size)
    for index in range(stock[0], stock[1]):
        cards_in(state)[index] &= NO_CARD
    walker.is_cut = walker.gauge.is_eager
    return open_seen(&walker.seen, walker.search)


cdef inline uint8_t check_of(Key128 key) noexcept nogil:
    """Never 0, which is for a child that is not in the table."""
    return key.low >> 56 | 1


cdef inline bint is_dead_end(Walker* walker, const State* state) noexcept nogil:
    if walker.gauge.rules & SHORTAGES and has_shortage(state):
        return True
    walker.deadlock_credit += 1
    if not walker.gauge.rules & DEADLOCKS or walker.deadlock_credit < 0:
        return False
    if is_deadlocked(state, walker.gauge.rules):
        walker.deadlock_credit = min(walker.deadlock_credit + 1000, 20_000)
        return True
    walker.deadlock_credit -= 32
    return False


cdef inline int keep_new_children(Walker* walker, uint64_t safe) noexcept nogil:
    """All keys come first, so that their slots are on the way from memory together."""
    cdef Desk* desk = walker.desk
    cdef Terms* terms = &desk.terms
    cdef bint has_layout = terms.state.tables.row_size or terms.state.tables.offset_count
    cdef Layout layout
    cdef Step step
    cdef Clock clock
    cdef int index, card, cost, count = 0
    for index in range(desk.listing.count):
        step = desk.listing.steps[index]
        if is_foreseen(terms, step):
            desk.keys[index] = key_after(terms, step, clock_after(terms, step))
            if step.duty:
                card = card_at(terms, step.index - (step.duty >= TO_MOVE_FROM))
                desk.keys[index] = with_duty(terms, desk.keys[index], step.duty, card)
            desk.listing.steps[index].check = check_of(desk.keys[index])
            prefetch(home_of(&walker.seen, desk.keys[index]))
    if has_layout:
        price_layout(terms, &layout)
    for index in range(desk.listing.count):
        step = desk.listing.steps[index]
        if not step.check:
            cost = cost_unforeseen(terms, step)
        else:
            clock = clock_after(terms, step)
            if not is_news(&walker.seen, walker.search, desk.keys[index], time_of(terms, clock)):
                continue
            cost = cost_in_layout(terms, &layout, step) if has_layout else (
                cost_after(terms, step, clock, safe)
            )
        desk.children[count] = Child(step, cost)
        count += 1
    return count


cdef inline int expand(Walker* walker, State* state, Step step) noexcept nogil:
    """Takes the step, and leaves the new children of the position that it makes on the desk. Gives
    their number, or HAS_WON."""
    cdef Terms* terms = &walker.desk.terms
    cdef Listing* listing = &walker.desk.listing
    cdef int card = NO_CARD
    if step.duty:
        card = cards_in(state)[index_in(state, step.index - (step.duty >= TO_MOVE_FROM))]
    cdef uint64_t safe = take_step(&walker.gauge, state, &step, safe_in(state)[0])
    safe_in(state)[0] = safe
    if is_won(state):
        return HAS_WON
    if is_dead_end(walker, state):
        return 0
    take_terms(state, terms)
    cdef Key128 key = with_duty(terms, terms.key, step.duty, card)
    if step.check != check_of(key):
        if not is_news(&walker.seen, walker.search, key, time_of(terms, terms.clock)):
            return 0
    elif terms.has_clock and is_overtaken(&walker.seen, key, time_of(terms, terms.clock)):
        return 0
    list_steps(listing, terms, safe, step.duty, card & NO_CARD)
    walker.is_cut |= listing.is_cut
    walker.search.nodes += listing.count
    return keep_new_children(walker, safe)
