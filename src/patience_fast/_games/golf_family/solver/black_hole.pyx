# Depth-first AND/OR search with restarts, which plays a walk (walk.pxd) from both of its ends.
#
# The last card played is the bottom of some pile, and each choice of it is a search of its own.
# They take turns with growing node budgets, since one is often far easier than the rest, and so
# do the two directions, since a deal that is hard forwards is often easy backwards. The table
# holds only walks proved impossible, so no turn repeats a proof that an earlier one finished.
# A team deals the last cards out among its members, and they share their longer proofs.
#
# The shared loop (depth_first.pxd) can neither take turns nor split a walk in two. With the other
# rules and the same move ordering, it takes 3.1 times the instructions on the bench workload.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from patience_fast._core.base.bits cimport CLUBS, bit, count_bits, lowest, only_lowest
from patience_fast._core.base.random cimport random_below
from patience_fast._core.board.layout cimport PACK_SIZE
from patience_fast._core.board.rules cimport FOUNDATION, move_of
from patience_fast._core.search.restarts cimport (
    Restarts, begin_run, first_round, must_end_run, next_round,
)
from patience_fast._core.search.search cimport LOST, UNKNOWN, WON, Search, must_stop
from patience_fast._core.search.shared_table cimport add_shared_flags, shared_value
from patience_fast._core.search.team cimport seed_of, together
from patience_fast._core.search.transposition cimport (
    NO_ROOM, Key128, WordTable, add_word, has_word, open_word_table,
)
from patience_fast._games.golf_family.rules.state cimport (
    BLACK_HOLE_PILES, RANKS, State, cards_under, pile_of,
)
from patience_fast._games.golf_family.solver.pruning cimport (
    COUNT_STEPS, LONE_CARDS_WAIT, REACH_EVERY_RANK, SPLIT_AT_BRIDGES,
)
from patience_fast._games.golf_family.solver.walk cimport (
    BACK, FRONT, End, Walk, above, all_behind, below, closed_links, count_steps, free_cards,
    link_between, next_behind, one_step, reaches_every_rank, single_links, steps_over, walk_key,
)


cdef enum:
    MOST_CHOICES = 8
    FIRST_TABLE_BITS = 9
    FIRST_BUDGET = 100  # nodes for each last card
    GROWTH_DIVISOR = 2
    TWO_ENDED_ROUNDS = 4
    # A proof of fewer nodes stays in a member's own table. Sharing them all saves a tenth of a
    # team's nodes, but the cores then spend more than that on passing the table back and forth.
    COST_TO_SHARE = 128
    # Move ordering.
    PER_CARD_FREED = 10
    PER_STEP_LEFT = 20
    PER_RIVAL = 8
    NOISE = 20


cdef struct Solver:
    Search* search
    WordTable impossible
    uint64_t ranks[RANKS]  # the places of each rank's cards
    uint8_t cards[PACK_SIZE]  # by place
    bint counts_steps
    Restarts restarts


cdef inline bint is_impossible(const Solver* solver, const Walk* walk) noexcept nogil:
    return has_word(&solver.impossible, walk_key(walk)) or (
        solver.search.is_teamed and shared_value(solver.search, Key128(0, walk_key(walk)), 1)
    )


cdef inline bint record_impossible(Solver* solver, const Walk* walk, uint64_t cost) noexcept nogil:
    """False if there is no room. A team's member finds that out from `must_stop`."""
    if not solver.search.is_teamed or cost < COST_TO_SHARE:
        return add_word(&solver.impossible, solver.search, walk_key(walk)) != NO_ROOM
    add_shared_flags(solver.search, Key128(0, walk_key(walk)), 1, 1)
    return True


cdef inline uint64_t useful_cards(
    const Solver* solver, uint64_t free, uint64_t lone
) noexcept nogil:
    """Which of one rank's free cards to try. LONE_CARDS_WAIT holds backwards as forwards."""
    if not solver.search.pruning & LONE_CARDS_WAIT:
        return free
    return free & ~lone if free & ~lone else only_lowest(free)


cdef inline uint64_t choices_at(const Solver* solver, const Walk* walk, End end) noexcept nogil:
    cdef int rank = walk.ends[<int>end]
    cdef int up = steps_over(walk.steps, rank), down = steps_over(walk.steps, below(rank))
    cdef uint64_t free = free_cards(walk.cards, end)
    cdef uint64_t lone = free_cards(walk.cards, FRONT) & free_cards(walk.cards, BACK)
    cdef uint64_t upper = free & solver.ranks[above(rank)]
    cdef uint64_t lower = free & solver.ranks[below(rank)]
    # With the circle cut there is no way round, so a link's last step must leave none behind.
    cdef bint is_cut = closed_links(walk.steps) != 0
    upper = upper if up > (is_cut & (down != 0)) else 0
    lower = lower if down > (is_cut & (up != 0)) else 0
    return useful_cards(solver, upper, lone) | useful_cards(solver, lower, lone)


cdef inline int move_score(Solver* solver, const Walk* walk, End end, int place) noexcept nogil:
    """Best are busy links, tall piles, and freeing a rank of which few cards are free."""
    cdef int link = link_between(walk.ends[<int>end], solver.cards[place] >> 2)
    cdef uint64_t freed = next_behind(bit(place), end) & walk.cards
    cdef uint64_t rivals
    cdef int score = PER_STEP_LEFT * steps_over(walk.steps, link)
    if freed:
        rivals = free_cards(walk.cards, end) & solver.ranks[solver.cards[lowest(freed)] >> 2]
        score += PER_CARD_FREED * count_bits(all_behind(bit(place), end) & walk.cards)
        score -= PER_RIVAL * count_bits(rivals)
    if solver.restarts.round:
        score += random_below(&solver.restarts.generator, NOISE)
    return score


cdef inline int order_choices(
    Solver* solver, const Walk* walk, End end, uint64_t choices, int* ordered
) noexcept nogil:
    """Writes `score * 64 + place` for each, best first."""
    cdef int entry, index, count = 0
    if choices == only_lowest(choices):
        ordered[0] = lowest(choices)
        return 1
    while choices:
        entry = move_score(solver, walk, end, lowest(choices)) * 64 + lowest(choices)
        index = count
        while index and ordered[index - 1] < entry:
            ordered[index] = ordered[index - 1]
            index -= 1
        ordered[index] = entry
        count += 1
        choices &= choices - 1
    return count


cdef inline int try_choices(
    Solver* solver, const Walk* walk, End end, uint64_t choices
) noexcept nogil:
    cdef int ordered[MOST_CHOICES]
    cdef int turn = walk.start if end == FRONT else walk.start + count_bits(walk.cards) - 1
    cdef int index, place, rank, verdict
    cdef Walk rest = walk[0]
    rest.start += end == FRONT
    for index in range(order_choices(solver, walk, end, choices, ordered)):
        place = ordered[index] & 63
        rank = solver.cards[place] >> 2
        rest.cards = walk.cards ^ bit(place)
        rest.ends[<int>end] = rank
        if solver.counts_steps:
            rest.steps = walk.steps - one_step(link_between(walk.ends[<int>end], rank))
        solver.search.solution[turn] = move_of(solver.cards[place], FOUNDATION)
        verdict = explore(solver, &rest)
        if verdict != LOST:
            return verdict
    return LOST


cdef inline bint split_at_bridge(
    const Solver* solver, const Walk* walk, Walk* first, Walk* second
) noexcept nogil:
    """SPLIT_AT_BRIDGES: on a cut circle, a link crossed just once parts the walk in two.

    All the cards on one side of it are played before any on the other, so each side is a walk of
    its own, and a proof about one is not repeated for every state of the other.
    """
    cdef uint64_t cuts = closed_links(walk.steps)
    cdef uint64_t cards = 0, steps = 0
    cdef bint holds_front = False
    cdef int rank, _
    if not cuts or not single_links(walk.steps):
        return False
    rank = lowest(cuts) >> 2
    for _ in range(RANKS - 1):
        rank = above(rank)
        cards |= walk.cards & solver.ranks[rank]
        steps |= walk.steps & 15 * one_step(rank)
        holds_front |= rank == walk.ends[0]
        if steps_over(walk.steps, rank) == 1 and cards and cards != walk.cards:
            break
    else:
        return False
    first[0] = second[0] = walk[0]
    first.cards = cards if holds_front else walk.cards ^ cards
    first.steps = steps if holds_front else walk.steps - steps + one_step(rank)
    first.ends[1] = above(rank) if holds_front else rank
    second.cards = walk.cards ^ first.cards
    second.steps = walk.steps - first.steps + one_step(rank)
    second.ends[0] = rank if holds_front else above(rank)
    second.start += count_bits(first.cards)
    return True


cdef inline int try_both(Solver* solver, const Walk* first, const Walk* second) noexcept nogil:
    cdef int verdict
    if all_behind(second.cards, FRONT) & first.cards:
        return LOST
    if count_bits(second.cards) < count_bits(first.cards):
        first, second = second, first
    if is_impossible(solver, second):
        return LOST
    verdict = explore(solver, first)
    return explore(solver, second) if verdict == WON else verdict


cdef inline bint is_hopeless(const Solver* solver, const Walk* walk) noexcept nogil:
    if is_impossible(solver, walk):
        return True
    return solver.search.pruning & REACH_EVERY_RANK and not (
        reaches_every_rank(walk, solver.ranks, BACK)
        and reaches_every_rank(walk, solver.ranks, FRONT)
    )


cdef inline bint plays_backwards(
    const Solver* solver, uint64_t front, uint64_t back
) noexcept nogil:
    if solver.restarts.round < TWO_ENDED_ROUNDS:
        return count_bits(back) < count_bits(front)
    # A long proof meets the same walks more often if one end stays put.
    return solver.restarts.round & 1


cdef int explore(Solver* solver, const Walk* walk) noexcept nogil:
    """UNKNOWN at the end of a turn, as well as when the search must stop."""
    cdef Search* search = solver.search
    cdef Walk first, second
    cdef uint64_t front, back, started = search.nodes
    cdef int verdict
    search.nodes += 1
    if walk.cards == 0:
        return WON if walk.ends[1] in (above(walk.ends[0]), below(walk.ends[0])) else LOST
    if must_end_run(&solver.restarts, search):
        return UNKNOWN
    front, back = choices_at(solver, walk, FRONT), choices_at(solver, walk, BACK)
    if not front or not back or is_hopeless(solver, walk):
        return LOST
    if search.pruning & SPLIT_AT_BRIDGES and split_at_bridge(solver, walk, &first, &second):
        verdict = try_both(solver, &first, &second)
    elif plays_backwards(solver, front, back):
        verdict = try_choices(solver, walk, BACK, back)
    else:
        verdict = try_choices(solver, walk, FRONT, front)
    if verdict == LOST and not record_impossible(solver, walk, search.nodes - started):
        return UNKNOWN
    return verdict


cdef uint64_t place_cards(Solver* solver, const State* state) noexcept nogil:
    cdef uint64_t places = 0, cards = state.in_piles
    cdef int card, place
    memset(solver.ranks, 0, sizeof(solver.ranks))
    while cards:
        card = lowest(cards)
        place = BLACK_HOLE_PILES * cards_under(state, card) + pile_of(state, card)
        solver.cards[place] = card
        solver.ranks[card >> 2] |= bit(place)
        places |= bit(place)
        cards &= cards - 1
    return places


cdef int try_last_card(Solver* solver, uint64_t places, int top, int last) noexcept nogil:
    cdef Walk walk
    walk.cards = places ^ bit(last)
    walk.steps = CLUBS * 2  # uncounted, no link is ever closed or down to its last step
    walk.ends[0] = top >> 2
    walk.ends[1] = solver.cards[last] >> 2
    walk.start = 0
    if solver.counts_steps and not count_steps(&walk, solver.ranks):
        return LOST
    solver.search.solution[count_bits(walk.cards)] = move_of(solver.cards[last], FOUNDATION)
    return explore(solver, &walk)


cdef inline uint64_t own_cases(const Search* search, uint64_t cases) noexcept nogil:
    """A member of a team joins in the rest once these are settled."""
    cdef uint64_t own = 0
    cdef int index
    for index in range(count_bits(cases) if search.is_teamed else 0):
        if index % search.team.size == search.member:
            own |= only_lowest(cases)
        cases &= cases - 1
    return own


cdef int take_turns(Solver* solver, uint64_t places, int top) noexcept nogil:
    cdef uint64_t waiting, open_cases = free_cards(places, BACK)
    cdef uint64_t own = own_cases(solver.search, open_cases)
    cdef int verdict
    while open_cases:
        waiting = open_cases
        if waiting & own and solver.search.team.present > 1:
            waiting &= own
        while waiting:
            begin_run(&solver.restarts, solver.search)
            verdict = try_last_card(solver, places, top, lowest(waiting))
            if verdict == WON:
                solver.search.length = count_bits(places)
                return WON
            if verdict == LOST:
                open_cases ^= only_lowest(waiting)
            elif must_stop(solver.search):
                return UNKNOWN
            waiting &= waiting - 1
        next_round(&solver.restarts, GROWTH_DIVISOR)
    return LOST


cdef int solve_black_hole(Search* search, const void* any_state) noexcept nogil:
    return together(search, try_every_last_card, any_state)


cdef int try_every_last_card(Search* search, const void* any_state) noexcept nogil:
    cdef const State* state = <const State*>any_state
    cdef Solver solver
    solver.search = search
    solver.counts_steps = search.pruning & (COUNT_STEPS | SPLIT_AT_BRIDGES) != 0
    solver.restarts = first_round(FIRST_BUDGET)
    solver.restarts.generator = seed_of(search)
    if not open_word_table(&solver.impossible, search, FIRST_TABLE_BITS):
        return UNKNOWN
    return take_turns(&solver, place_cards(&solver, state), state.top)
