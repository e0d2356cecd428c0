# FreeCell's solver: greedy best-first search with deferred evaluation (expansion.pxd), pruned by
# dominance rules (pruning.pxd) and, once it has run long, by a prover (proof.pxd).

from libc.stdint cimport INT32_MAX, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from patience_fast._core.base.bits cimport ALL_CARDS, bit, count_bits, has, highest, lowest
from patience_fast._core.base.random cimport random_below
from patience_fast._core.board.layout cimport NO_CARD, PACK_SIZE
from patience_fast._core.board.rules cimport FOUNDATION, NO_MOVE, Move, card_of, move_of
from patience_fast._core.search.digest cimport digest
from patience_fast._core.search.frontier cimport Frontier, Node, clear_frontier, dequeue, enqueue
from patience_fast._core.search.pool cimport take
from patience_fast._core.search.restarts cimport Restarts, begin_run, first_round, next_round
from patience_fast._core.search.search cimport LOST, MAX_SOLUTION, UNKNOWN, WON, Search
from patience_fast._core.search.team cimport seed_of, together
from patience_fast._core.search.transposition cimport Key128
from patience_fast._core.search.tree cimport Tree, grow, is_new, new_child, open_tree
from patience_fast._games.freecell.rules.state cimport (
    IN_CELL, State, Survey, Tableau, children, last_cards, parents, run_of, survey_of,
)
from patience_fast._games.freecell.solver.costs cimport (
    SECOND_CHOICE, fill_digging_costs, fill_room_costs, fill_stacks,
)
from patience_fast._games.freecell.solver.expansion cimport (
    ANY_PARENT, ANY_SPLIT, ANY_VACANCY, NO_OFFER, OFFER_BLOCK, PRIORITY_SHIFT, REPEAT_SLOTS,
    Expanded, Expansion, Offer, Pricing, destination_of, is_better_to_cover, list_offers,
    next_offer, price_of, source_of, step_of,
)
from patience_fast._games.freecell.solver.proof cimport (
    Prover, has_proved_start_lost, is_hopeless, new_prover,
)
from patience_fast._games.freecell.solver.pruning cimport (
    COLUMN_ORDER, EITHER_TWIN, SAFE_CARDS, SAME_CARD,
)
from patience_fast._games.freecell.solver.reached cimport (
    Reached, copy_board, make_step, play_safe_cards, reach_start,
)
from patience_fast._games.freecell.solver.tidy cimport tidy_solution


cdef extern from *:
    """
    static int search_best_first(void*, const void*) PATIENCE_FAST_CLONED;
    """

cdef enum:
    FIRST_TABLE_BITS = 9
    # Doubled for each cell up to four, since the prover only delays a deal that can be won.
    NODES_BEFORE_PROVING = 2000
    FIRST_BUDGET = 300
    GROWTH_DIVISOR = 4
    PER_STEP_AT_RESTART = 10  # a cost, as in costs.pxd
    MOST_FALSE_REPEATS = 16
    # Safe cards go out between the steps of a line.
    MOST_STEPS = MAX_SOLUTION - PACK_SIZE

cdef struct Question:
    const State* start
    int least_stretch  # see `Prover`

cdef struct Solver:
    Tree tree
    const State* start
    Frontier frontier
    Restarts restarts
    Prover prover
    Pricing pricing
    Expansion expansion


cdef inline Key128 proof_key(const Solver* solver, const Reached* reached) noexcept nogil:
    """Three bits say of each card where it is, and in a run on which twin, but in no column."""
    if not solver.tree.search.pruning & COLUMN_ORDER:
        return digest(<const uint64_t*>&reached.board, sizeof(Tableau) // sizeof(uint64_t))
    cdef uint64_t[3] words = [
        reached.runs,
        reached.heads | reached.board.cells,
        reached.board.out | reached.on_high_twin & reached.runs & ~reached.heads,
    ]
    return digest(words, 3)


cdef inline void write_solution(
    const Solver* solver, const Node* node, const Reached* last
) noexcept nogil:
    cdef Move* moves = solver.tree.search.solution
    cdef uint8_t going_out[PACK_SIZE + 1]
    cdef const Reached* reached = last
    cdef const Reached* before
    cdef int index, first = count_bits(solver.start.board.out)
    cdef int length = last.length + PACK_SIZE - first
    cdef bint is_gap
    memset(moves, 0xFF, length * sizeof(Move))
    while node.parent != NULL:
        node = node.parent
        before = <const Reached*>node.link
        moves[before.length + count_bits(before.board.out) - first] = reached.move
        reached = before
    for index in range(PACK_SIZE):
        going_out[PACK_SIZE if has(solver.start.board.out, index) else last.places[index]] = index
    for index in range(length):
        is_gap = moves[index] == NO_MOVE
        moves[index] &= move_of(going_out[first], FOUNDATION) | is_gap - 1
        first += is_gap
    solver.tree.search.length = tidy_solution(solver.start, moves, length)


cdef inline void queue_step(Solver* solver, Node* node, Move step, int price) noexcept nogil:
    cdef Node* child = new_child(&solver.tree, node, step)
    if child != NULL:
        enqueue(&solver.frontier, child, ((<Expanded*>node.link).cost + price) >> PRIORITY_SHIFT)


cdef inline void queue_next_offer(Solver* solver, Node* node) noexcept nogil:
    cdef Expanded* board = <Expanded*>node.link
    if board.last != NO_OFFER:
        board.last = next_offer(board)
        if board.last != NO_OFFER:
            queue_step(solver, node, <Move>board.last, price_of(board.last))


cdef inline void queue_splits(Solver* solver, Node* node, int price) noexcept nogil:
    """The moves of part of a run to another column."""
    cdef const Reached* reached = <Reached*>node.link
    cdef Survey survey = survey_of(&solver.pricing.setup, &reached.board)
    cdef uint64_t cards, builders = children(reached.exposed)
    cdef int index, card
    for index in range(solver.pricing.setup.column_count):
        cards = last_cards(reached.board.columns[index], survey.longest_move) & ~reached.heads
        while cards:
            card = lowest(cards)
            if has(builders, card):
                queue_step(solver, node, step_of(card, index, ANY_PARENT), price)
            if survey.empty_columns and has(
                last_cards(reached.board.columns[index], survey.longest_move // 2), card
            ):
                queue_step(solver, node, step_of(card, index, ANY_VACANCY), price)
            cards &= cards - 1


cdef inline int choose_parent(
    Solver* solver, Node* node, int card, int source, int price
) noexcept nogil:
    """The column of the better exposed card that this one fits on. Another is queued."""
    cdef const Reached* reached = <Reached*>node.link
    cdef uint64_t targets = parents(bit(card)) & reached.exposed
    cdef int best = reached.places[lowest(targets)], other = reached.places[highest(targets)]
    if best != other:
        if is_better_to_cover(&solver.pricing, reached, other, best):
            best, other = other, best
        queue_step(solver, node, step_of(card, source, other), price + SECOND_CHOICE)
    return best


cdef inline int choose_vacancy(
    Solver* solver, Node* node, int card, int source, int price
) noexcept nogil:
    """The first empty column. Without COLUMN_ORDER, the others are queued."""
    cdef const Reached* reached = <Reached*>node.link
    cdef uint64_t vacancies = survey_of(&solver.pricing.setup, &reached.board).empty_columns
    cdef uint64_t others = vacancies & (vacancies - 1)
    while others and not solver.tree.search.pruning & COLUMN_ORDER:
        queue_step(solver, node, step_of(card, source, lowest(others)), price)
        others &= others - 1
    return lowest(vacancies)


cdef inline int take_step(Solver* solver, Reached* reached, const Node* node) noexcept nogil:
    """Makes the node's board, and gives the card that moved; or NO_CARD, if it only queues."""
    cdef const Expanded* parent = <Expanded*>node.parent.link
    cdef int card = card_of(node.move), source = source_of(node.move)
    cdef int destination = destination_of(node.move), price = price_of(parent.last)
    cdef uint64_t run
    if node.move == <Move>parent.last:
        queue_next_offer(solver, node.parent)
    else:
        price = (solver.frontier.best << PRIORITY_SHIFT) - parent.cost
    if destination == ANY_SPLIT:
        queue_splits(solver, node.parent, price)
        return NO_CARD
    if card == NO_CARD:
        run = run_of(parent.reached.board.columns[source])
        card = lowest(run) if destination == IN_CELL else highest(run)
    if destination == ANY_PARENT:
        destination = choose_parent(solver, node.parent, card, source, price)
    elif destination == ANY_VACANCY:
        destination = choose_vacancy(solver, node.parent, card, source, price)
    copy_board(reached, &parent.reached)
    make_step(reached, solver.pricing.stacks, card, source, destination)
    solver.tree.search.nodes += 1
    return card


cdef inline bint is_worth_expanding(Solver* solver, const Reached* reached) noexcept nogil:
    cdef Search* search = solver.tree.search
    if not is_new(&solver.tree, proof_key(solver, reached)):
        return False
    if not search.pruning & EITHER_TWIN:
        return True
    cdef int cells = min(solver.pricing.setup.cell_count, 4)
    if search.rollouts and search.nodes >> cells < NODES_BEFORE_PROVING:
        return True
    cdef bint is_lost = is_hopeless(&solver.prover, &reached.board)
    if has_proved_start_lost(&solver.prover):
        clear_frontier(&solver.frontier)
        return False
    return not is_lost


cdef inline void expand(Solver* solver, Node* node, int moved) noexcept nogil:
    cdef Search* search = solver.tree.search
    cdef Expansion* parent = &solver.expansion
    cdef size_t block, block_size = OFFER_BLOCK * sizeof(Offer)
    cdef int resting = moved if search.pruning & SAME_CARD else NO_CARD
    list_offers(parent, &solver.pricing, source_of(node.move), resting, search.pruning)
    cdef Expanded* kept = <Expanded*>take(
        &solver.tree.pool, search, sizeof(Expanded) + parent.board.blocks * block_size
    )
    if kept != NULL:
        copy_board(&kept.reached, &parent.board.reached)
        kept.cost, kept.blocks, kept.last = parent.board.cost, parent.board.blocks, 0
        node.link = kept
        for block in range(parent.board.blocks):
            memcpy(
                <Offer*>(kept + 1) + block * OFFER_BLOCK, &parent.offers[block * OFFER_BLOCK],
                block_size,
            )
        queue_next_offer(solver, node)


cdef void restart(Solver* solver) noexcept nogil:
    """Makes every waiting node dearer by its depth.

    A search that is stuck thus sets out again by another opening, and yet drops nothing.
    """
    cdef const Expanded* parent
    cdef int cost
    cdef Node* waiting = NULL
    cdef Node* node = dequeue(&solver.frontier)
    while node != NULL:
        node.link, waiting = waiting, node
        node = dequeue(&solver.frontier)
    while waiting != NULL:
        node, waiting = waiting, <Node*>waiting.link
        parent = <Expanded*>node.parent.link
        cost = parent.cost + (0 if parent.last == NO_OFFER else price_of(parent.last))
        enqueue(&solver.frontier, node, (cost + node.depth * PER_STEP_AT_RESTART) >> PRIORITY_SHIFT)
    next_round(&solver.restarts, GROWTH_DIVISOR)
    begin_run(&solver.restarts, solver.tree.search)


cdef inline int visit(Tree* tree, Node* node) noexcept nogil:
    cdef Solver* solver = <Solver*>tree
    cdef Reached* reached = &solver.expansion.board.reached
    cdef int moved = NO_CARD
    if node.parent != NULL:
        moved = take_step(solver, reached, node)
        if moved == NO_CARD:
            return LOST
    if tree.search.pruning & SAFE_CARDS and play_safe_cards(reached, solver.pricing.stacks):
        moved = NO_CARD
    if reached.board.out == ALL_CARDS:
        write_solution(solver, node, reached)
        return WON
    if is_worth_expanding(solver, reached):
        expand(solver, node, moved)
    if tree.search.nodes > solver.restarts.last_node:
        restart(solver)
    return LOST


cdef void vary_prices(Pricing* pricing, uint64_t generator) noexcept nogil:
    """A follower starts as if it had met some plateaus already, and so goes another way."""
    cdef int slot
    for slot in range(REPEAT_SLOTS):
        pricing.repeats[slot] = random_below(&generator, MOST_FALSE_REPEATS)


cdef int search_best_first "search_best_first"(void* search, const void* context) noexcept nogil:
    cdef Solver solver
    cdef Question* question = <Question*>context
    cdef const State* start = question.start
    cdef Pricing* pricing = &solver.pricing
    solver.start, solver.prover = start, new_prover(<Search*>search, start, &question.least_stretch)
    pricing.setup = start.setup
    fill_stacks(pricing.stacks, &start.setup, &start.board)
    fill_room_costs(pricing.room_costs)
    fill_digging_costs(pricing.digging_costs)
    memset(pricing.repeats, 0, sizeof(pricing.repeats))
    if (<Search*>search).member:
        vary_prices(pricing, seed_of(<Search*>search))
    reach_start(&solver.expansion.board.reached, pricing.stacks, &start.setup, &start.board)
    if not open_tree(&solver.tree, <Search*>search, &solver.frontier, 1, FIRST_TABLE_BITS):
        return UNKNOWN
    solver.restarts = first_round(FIRST_BUDGET)
    begin_run(&solver.restarts, <Search*>search)
    return grow(&solver.tree, start, visit, MOST_STEPS)


cdef int search_as_member(Search* search, const void* question) noexcept nogil:
    """Each member of a team has a best-first search of its own. Their provers work together."""
    return search_best_first(search, question)


cdef int solve(Search* search, const void* state) noexcept nogil:
    cdef Question question = Question(<const State*>state, INT32_MAX)
    return together(search, search_as_member, &question)
