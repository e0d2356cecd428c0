# Golf by bidirectional search (Pohl, 1971), in a sweep over the piles' heights for each stock card.
#
# A deal is always legal, so of two ways to play one card from the same heights, the one that has
# dealt less can do all that the other can. A sweep takes the stock in order, and so makes each move
# only once: a directly indexed table has a bit for it. The forward side lists the heights that the
# first stock cards can reach. The backward side puts cards back on the bare table, and lists the
# heights that the last stock cards can clear. When the two have shared out the whole stock, the
# game can be won if and only if some heights are on both lists. The lists grow steeply, so two
# halves cost much less than one whole.
#
# A deal with many wins has long lists. So the forward side is first a beam search, which keeps only
# its best heights, and is run again with a wider beam until it meets the other or drops nothing.
#
# The loops over nodes write each result and then count it or not, with no branch to guess wrong.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from patience_fast._core.base cimport clones  # no-cython-lint
from patience_fast._core.base.bits cimport ACES, KINGS, bit, count_bits, has, lowest
from patience_fast._core.board.rules cimport DEAL, FOUNDATION, move_of
from patience_fast._core.search.search cimport (
    LOST, NOT_STOPPED, UNKNOWN, WON, Search, allocate, must_stop,
)
from patience_fast._games.golf_family.rules.state cimport (
    GOLF_HEIGHT, GOLF_PILES, GOLF_STOCK, RANKS, State, cards_under, neighbours,
)
from patience_fast._games.golf_family.solver.pruning cimport ENOUGH_NEIGHBOURS


cdef extern from * nogil:
    """
    static int meet(void*) PATIENCE_FAST_CLONED;
    """
    const uint64_t HIGH_BITS "0x8080808080808080ULL"
    const uint64_t ALL_SLOTS "0x7FFFFFFFFULL"
    const uint64_t BOTTOM_SLOTS "0x42108421ULL"
    const uint64_t GATHERER "0x8080101ULL"  # four shifts, which bring seven piles into one byte

cdef enum:
    SLOTS = GOLF_PILES * GOLF_HEIGHT  # a pile card's slot is GOLF_HEIGHT * pile + cards under it
    NO_SLOT = SLOTS
    HEIGHTS_BITS = 19  # enough for 6^7
    SCORE_SHIFT = SLOTS + HEIGHTS_BITS
    SCORES = 256  # above the `worth` of all the cards
    LISTED = 16  # in a side's table: the one bit of a byte that `marks_of` leaves free
    STARTED = 64  # beside the slot of a backward node whose run a stock card starts

cdef enum:
    WATCHED_GROUPS = 8
    MOST_GROUPS = 4 * RANKS
    LONGEST_WRAPPED_GROUP = 4

cdef enum:
    FIRST_WIDTH = 24
    WIDENING = 8
    BACKWARD_COST = 6  # of a task, which tries every pile, in waiting nodes of the forward side

cdef enum:
    BATCH = 512  # moves, between looks at the limits
    SMALLEST_ROOM = 2 * BATCH
    USUAL_ROOM = 1 << 19  # nodes; only the pages that get used cost memory

# ENOUGH_NEIGHBOURS: each pile card needs a card of a neighbouring rank to go on, and a card
# takes only one. So no group of ranks may have more cards in the piles than it has neighbours
# in the piles, in the stock and on top of the foundation (Hall's condition). Backwards, the same
# holds of the cards not yet put back and the stock cards that come before. The groups worth
# watching are runs of every other rank, and of those the eight with the least to spare at the
# start. A word of margins has a byte for each: 128 + neighbours - cards.
cdef struct Group:
    uint64_t members
    uint64_t neighbours

cdef struct Groups:
    int count
    Group each[MOST_GROUPS]

# Constant once the module is loaded.
cdef Groups all_groups[2]  # without and with wrap
cdef uint64_t UNMARKED[256]  # by a byte of a side's table: the slots of the other piles


cdef struct Node:
    uint64_t piles  # from the lowest bit: the slots that can move next, the heights, and a score
    uint64_t margins  # of the pile cards that its side has yet to move
    uint32_t parent
    uint32_t slot  # of the card just moved; NO_SLOT at a root

# What moving a slot's card adds to a node, on one side.
cdef struct Step:
    uint64_t piles
    uint64_t margins
    # While the run goes on, forwards the card is still a neighbour, and backwards still needs one.
    uint64_t until_dealt
    uint64_t followers  # the slots of the neighbouring ranks

# A run is the cards played after one stock card.
cdef struct Side:
    Step steps[SLOTS]
    uint8_t* table  # by heights
    uint64_t* tasks  # a stack: a node's number, shifted above the slots that it has yet to move
    size_t task_count
    uint32_t* waiting  # the nodes that a stock card may yet serve
    size_t waiting_count
    int turn  # of its next stock card

cdef struct Solver:
    Search* search
    const State* state
    Side forward
    Side backward
    Node start
    Node end
    Node* nodes  # `end`, `start`, and then those of both sides
    size_t count
    size_t room  # for nodes, and in each list
    size_t table_size
    uint64_t slots_fitting[RANKS]
    uint8_t cards[SLOTS]
    # By turn. The foundation's top card has turn 0, and the stock's cards follow.
    uint8_t stock[GOLF_STOCK + 1]
    uint64_t margins_before[GOLF_STOCK + 2]


cdef void list_groups(Groups* groups, bint wrap) noexcept nogil:
    cdef uint64_t members
    cdef int first, length
    for first in range(RANKS):
        members = 0
        for length in range(LONGEST_WRAPPED_GROUP if wrap else (RANKS + 1 - first) // 2):
            members |= ACES << 4 * ((first + 2 * length) % RANKS)
            groups.each[groups.count] = Group(members, neighbours(members, wrap))
            groups.count += 1


list_groups(&all_groups[0], False)
list_groups(&all_groups[1], True)


cdef void watch_groups(
    const State* state, uint64_t* as_member, uint64_t* as_neighbour
) noexcept nogil:
    """Adds what a card of each rank is to the margins."""
    cdef const Groups* groups = &all_groups[state.wrap]
    cdef uint64_t cards = state.in_piles | bit(state.top)
    cdef int spares[MOST_GROUPS]
    cdef int index, place, rank, tightest
    for index in range(state.stock_size):
        cards |= bit(state.stock[index])
    for index in range(groups.count):
        spares[index] = count_bits(cards & groups.each[index].neighbours)
        spares[index] -= count_bits(state.in_piles & groups.each[index].members)
        spares[index] = (spares[index] + SLOTS) * 64 + index
    for place in range(0, 8 * WATCHED_GROUPS, 8):
        tightest = spares[0]
        for index in range(groups.count):
            tightest = min(tightest, spares[index])
        index = tightest % 64
        spares[index] = 1 << 30
        for rank in range(RANKS):
            as_member[rank] |= (groups.each[index].members >> 4 * rank & 1) << place
            as_neighbour[rank] |= (groups.each[index].neighbours >> 4 * rank & 1) << place


cdef inline uint64_t worth(const State* state, int card, int level) noexcept nogil:
    """The beam's score for playing a card: more from a tall pile, or with only one neighbour."""
    return 3 + level + (has(ACES | KINGS, card) and not state.wrap)


cdef void read_position(Solver* solver) noexcept nogil:
    cdef const State* state = solver.state
    cdef uint64_t as_member[RANKS]
    cdef uint64_t as_neighbour[RANKS]
    cdef uint64_t tops = state.exposed, stride = 1, slots = 0, piles, margins
    cdef int card, rank, pile, level, slot, turn
    memset(as_member, 0, sizeof(as_member))
    memset(as_neighbour, 0, sizeof(as_neighbour))
    memset(solver.slots_fitting, 0, sizeof(solver.slots_fitting))
    if solver.search.pruning & ENOUGH_NEIGHBOURS:
        watch_groups(state, as_member, as_neighbour)
    solver.start = solver.end = Node(0, HIGH_BITS, 0, NO_SLOT)
    for pile in range(count_bits(tops)):
        card = lowest(tops)
        tops &= tops - 1
        level = cards_under(state, card)
        solver.start.piles += bit(GOLF_HEIGHT * pile + level) + ((level + 1) * stride << SLOTS)
        solver.end.piles += bit(GOLF_HEIGHT * pile)
        for slot in range(GOLF_HEIGHT * pile + level, GOLF_HEIGHT * pile - 1, -1):
            rank, solver.cards[slot] = card >> 2, card
            margins = as_member[rank] - as_neighbour[rank]
            solver.start.margins -= margins
            piles = (bit(slot) >> 1 if slot % GOLF_HEIGHT else 0) - bit(slot) - (stride << SLOTS)
            piles += worth(state, card, slot % GOLF_HEIGHT) << SCORE_SHIFT
            solver.forward.steps[slot] = Step(piles, margins, as_neighbour[rank], 0)
            piles = (0 if has(state.exposed, card) else 2 * bit(slot)) - bit(slot)
            piles += stride << SLOTS
            solver.backward.steps[slot] = Step(piles, margins, -as_member[rank], 0)
            if rank > 0 or state.wrap:
                solver.slots_fitting[(rank + RANKS - 1) % RANKS] |= bit(slot)
            if rank < RANKS - 1 or state.wrap:
                solver.slots_fitting[(rank + 1) % RANKS] |= bit(slot)
            slots |= bit(slot)
            card = state.under[card]
        stride *= level + 2
    solver.end.margins, solver.table_size = solver.start.margins, stride
    while slots:
        slot = lowest(slots)
        slots &= slots - 1
        solver.forward.steps[slot].followers = solver.slots_fitting[solver.cards[slot] >> 2]
        solver.backward.steps[slot].followers = solver.forward.steps[slot].followers
    solver.margins_before[0] = 0
    for turn in range(state.stock_size + 1):
        card = state.stock[state.stock_size - turn] if turn else state.top
        solver.stock[turn] = card
        solver.margins_before[turn + 1] = solver.margins_before[turn] + as_neighbour[card >> 2]


cdef inline size_t heights_of(uint64_t piles) noexcept nogil:
    return piles >> SLOTS & (bit(HEIGHTS_BITS) - 1)


cdef inline size_t suffices(uint64_t margins) noexcept nogil:
    return margins & HIGH_BITS == HIGH_BITS


cdef inline uint64_t margins_from(const Solver* solver, int turn) noexcept nogil:
    return solver.margins_before[solver.state.stock_size + 1] - solver.margins_before[turn]


cdef inline uint8_t marks_of(uint64_t slots) noexcept nogil:
    """A bit for each pile that has one of these slots, which must be in different piles."""
    return ((slots + 15 * BOTTOM_SLOTS) & 16 * BOTTOM_SLOTS) * GATHERER >> 31


cdef void tabulate_unmarked() noexcept nogil:
    cdef int marks, slot
    for marks in range(256):
        for slot in range(SLOTS):
            UNMARKED[marks] |= 0 if marks & marks_of(bit(slot)) else bit(slot)


tabulate_unmarked()


cdef inline uint64_t claim(
    uint8_t* table, uint64_t piles, uint64_t fitting, uint8_t listed
) noexcept nogil:
    """Gives those of the fitting slots that have not moved from these heights, and marks them."""
    cdef size_t marks = table[heights_of(piles)]
    table[heights_of(piles)] = marks | marks_of(piles & fitting) | listed
    return piles & fitting & UNMARKED[marks]


cdef inline size_t make_children(
    Solver* solver, Side* side, uint64_t stock_margins
) noexcept nogil:
    """Makes one move for each of the last tasks. Gives the number of the first new node."""
    cdef const Node* nodes = solver.nodes
    cdef Node* child = solver.nodes + solver.count
    cdef uint64_t* tasks = side.tasks
    cdef size_t first = side.task_count - min(side.task_count, <size_t>BATCH), kept = first
    cdef size_t index, slot, count = solver.count
    cdef uint64_t task, piles, margins
    for index in range(first, side.task_count):
        task = tasks[index]
        slot = lowest(task)
        margins = nodes[task >> SLOTS].margins + side.steps[slot].margins
        piles = nodes[task >> SLOTS].piles + side.steps[slot].piles
        child[0] = Node(piles, margins, task >> SLOTS, slot)
        # Margins only fall as a side goes on, so a move that fails here would fail later too.
        child += suffices(margins + side.steps[slot].until_dealt + stock_margins)
        task &= task - 1
        tasks[kept] = task
        kept += task << 64 - SLOTS != 0
    solver.search.nodes += side.task_count - first
    solver.count, side.task_count = child - nodes, kept
    return count


cdef inline void follow(Solver* solver, Side* side, size_t first, bint is_forward) noexcept nogil:
    """Lists the new nodes as waiting, and the moves that can follow them as tasks."""
    cdef const Node* nodes = solver.nodes
    cdef uint64_t* task = side.tasks + side.task_count
    cdef uint32_t* waiting = side.waiting + side.waiting_count
    cdef uint8_t* table = side.table
    cdef size_t number, is_new = 1
    cdef uint64_t piles, slots
    for number in range(first, solver.count):
        piles = nodes[number].piles
        if is_forward:
            is_new = table[heights_of(piles)] & LISTED == 0
        slots = claim(table, piles, side.steps[nodes[number].slot].followers, LISTED * is_forward)
        task[0], waiting[0] = number << SLOTS | slots, number
        task += slots != 0
        waiting += is_new
    side.task_count, side.waiting_count = task - side.tasks, waiting - side.waiting


cdef inline bint play_runs(
    Solver* solver, Side* side, uint64_t stock_margins, bint is_forward
) noexcept nogil:
    """Does every task. Gives false if the search must stop, or has no room for more nodes."""
    while side.task_count:
        if must_stop(solver.search) or solver.count + BATCH >= solver.room:
            return False
        follow(solver, side, make_children(solver, side, stock_margins), is_forward)
    return True


cdef bint sweep_forward(Solver* solver) noexcept nogil:
    """Plays every run that the next stock card starts, from all the heights reached so far."""
    cdef Side* side = &solver.forward
    cdef uint64_t fitting = solver.slots_fitting[solver.stock[side.turn] >> 2]
    cdef uint64_t slots, stock_margins = margins_from(solver, side.turn)
    cdef const Node* nodes = solver.nodes
    cdef uint64_t* tasks = side.tasks
    cdef uint32_t* waiting = side.waiting
    cdef uint8_t* table = side.table
    cdef size_t index, number, kept = 0, count = 0
    for index in range(side.waiting_count):
        number = waiting[kept] = waiting[index]
        kept += suffices(nodes[number].margins + stock_margins)
    for index in range(kept):
        number = waiting[index]
        slots = claim(table, nodes[number].piles, fitting, 0)
        tasks[count] = number << SLOTS | slots
        count += slots != 0
    side.waiting_count, side.task_count = kept, count
    side.turn += 1
    return play_runs(solver, side, margins_from(solver, side.turn), True)


cdef bint sweep_backward(Solver* solver) noexcept nogil:
    """Puts back every run that ends at listed heights, and lists those that a stock card starts."""
    cdef Side* side = &solver.backward
    cdef uint64_t fitting = solver.slots_fitting[solver.stock[side.turn] >> 2]
    cdef uint64_t slots, stock_margins = solver.margins_before[side.turn]
    cdef Node* nodes = solver.nodes
    cdef uint64_t* tasks = side.tasks
    cdef uint32_t* waiting = side.waiting
    cdef uint8_t* table = side.table
    cdef size_t index, number, fits, kept = 0, started = 0, count = 0
    if not play_runs(solver, side, solver.margins_before[side.turn + 1], False):
        return False
    # A run that this card starts needs no earlier one, which would leave less of the stock.
    for index in range(side.waiting_count):
        number = tasks[started] = waiting[kept] = waiting[index]
        fits = fitting >> nodes[number].slot & 1
        started += fits
        kept += ~fits & suffices(
            nodes[number].margins + side.steps[nodes[number].slot].until_dealt + stock_margins
        )
    for index in range(started):
        number = tasks[index]
        if suffices(nodes[number].margins + stock_margins):
            nodes[number].slot |= STARTED
            slots = claim(table, nodes[number].piles, ALL_SLOTS, LISTED)
            tasks[count] = number << SLOTS | slots
            count += slots != 0
    side.waiting_count, side.task_count = kept, count
    side.turn -= 1
    return True


cdef void narrow(Solver* solver, size_t width) noexcept nogil:
    """Keeps the forward side's best nodes, and among equals the first."""
    cdef Side* side = &solver.forward
    cdef uint32_t counts[SCORES]
    cdef size_t index, score, least = 0, kept = 0
    memset(counts, 0, sizeof(counts))
    for index in range(side.waiting_count):
        score = solver.nodes[side.waiting[index]].piles >> SCORE_SHIFT
        counts[score] += 1
        least = max(least, score)
    while counts[least] < width:
        width -= counts[least]
        least -= 1
    for index in range(side.waiting_count):
        score = solver.nodes[side.waiting[index]].piles >> SCORE_SHIFT
        side.waiting[kept] = side.waiting[index]
        kept += score >= least + (width == 0)
        width -= (score == least) & (width > 0)
    side.waiting_count = kept


cdef void write_solution(Solver* solver, const Node* forward, const Node* backward) noexcept nogil:
    """Joins two nodes of the same heights, and deals only where the next card does not fit."""
    cdef Search* search = solver.search
    cdef uint8_t slots[2 * SLOTS]
    cdef int index, first = SLOTS, end = SLOTS, turn = 0, top = solver.stock[0]
    while forward.slot != NO_SLOT:
        first -= 1
        slots[first], forward = forward.slot, &solver.nodes[forward.parent]
    while backward.slot & ~STARTED != NO_SLOT:
        slots[end], backward = backward.slot & ~STARTED, &solver.nodes[backward.parent]
        end += 1
    for index in range(end - first):
        while not has(solver.slots_fitting[top >> 2], slots[first + index]):
            search.solution[index + turn] = DEAL
            turn += 1
            top = solver.stock[turn]
        top = solver.cards[slots[first + index]]
        search.solution[index + turn] = move_of(top, FOUNDATION)
    search.length = end - first + turn


cdef void begin_forward(Solver* solver) noexcept nogil:
    """Wipes the marks of the last round, which costs less than clearing the table."""
    cdef Side* side = &solver.forward
    cdef size_t number
    for number in range(solver.count):
        side.table[heights_of(solver.nodes[number].piles)] = 0
    side.table[heights_of(solver.start.piles)] = LISTED
    side.waiting[0], side.waiting_count = 1, 1
    side.turn = side.task_count = 0


cdef void begin_backward(Solver* solver) noexcept nogil:
    cdef Side* side = &solver.backward
    memset(side.table, 0, solver.table_size)
    memset(solver.forward.table, 0, solver.table_size)
    solver.nodes[0], solver.nodes[1], solver.count = solver.end, solver.start, 2
    solver.nodes[0].slot |= STARTED
    side.tasks[0], side.task_count = claim(side.table, solver.end.piles, ALL_SLOTS, LISTED), 1
    side.turn, side.waiting_count = solver.state.stock_size, 0


cdef bint have_met(Solver* solver) noexcept nogil:
    """If they have, writes a solution through the heights with the best score."""
    cdef const Node* best = NULL
    cdef const Node* node
    cdef size_t index
    for index in range(solver.forward.waiting_count):
        node = &solver.nodes[solver.forward.waiting[index]]
        if solver.backward.table[heights_of(node.piles)] & LISTED:
            if best == NULL or node.piles > best.piles:
                best = node
    if best == NULL:
        return False
    node = solver.nodes
    while heights_of(node.piles) != heights_of(best.piles) or not node.slot & STARTED:
        node += 1
    write_solution(solver, best, node)
    return True


cdef int meet "meet"(void* memory) noexcept nogil:
    """Gives UNKNOWN for want of room, as well as when the search must stop."""
    cdef Solver* solver = <Solver*>memory
    cdef const Side* forward = &solver.forward
    cdef const Side* backward = &solver.backward
    cdef size_t width = <size_t>FIRST_WIDTH if solver.search.rollouts else solver.room
    cdef bint is_narrowed = True
    begin_backward(solver)
    while is_narrowed:
        begin_forward(solver)
        is_narrowed = False
        while forward.turn <= backward.turn and not forward.table[0] & LISTED:
            if BACKWARD_COST * backward.task_count < min(forward.waiting_count, 2 * width):
                if not sweep_backward(solver):
                    return UNKNOWN
                continue
            if forward.waiting_count > width and forward.turn < backward.turn:
                narrow(solver, width)
                is_narrowed = True
            if not sweep_forward(solver):
                return UNKNOWN
        if have_met(solver):
            return WON
        width *= WIDENING
    return LOST


cdef inline size_t node_bytes() noexcept nogil:
    """With its place in each side's two lists."""
    return sizeof(Node) + 2 * (sizeof(uint64_t) + sizeof(uint32_t))


cdef bint take_memory(Solver* solver, size_t room) noexcept nogil:
    solver.room = room
    solver.nodes = <Node*>allocate(solver.search, room * node_bytes() + 2 * solver.table_size)
    if solver.nodes == NULL:
        return False
    solver.forward.tasks = <uint64_t*>(solver.nodes + room)
    solver.backward.tasks = solver.forward.tasks + room
    solver.forward.waiting = <uint32_t*>(solver.backward.tasks + room)
    solver.backward.waiting = solver.forward.waiting + room
    solver.forward.table = <uint8_t*>(solver.backward.waiting + room)
    solver.backward.table = solver.forward.table + solver.table_size
    return True


cdef int solve_golf(Search* search, const void* state) noexcept nogil:
    cdef Solver solver
    cdef size_t used = search.used, spare = (search.max_memory - used) // 64 * 64, room
    cdef int verdict = UNKNOWN
    solver.search, solver.state = search, <const State*>state
    read_position(&solver)
    spare -= min(spare, 2 * solver.table_size)
    room = max(<size_t>SMALLEST_ROOM, min(<size_t>USUAL_ROOM, spare // node_bytes()))
    while verdict == UNKNOWN and search.stopped_by == NOT_STOPPED and take_memory(&solver, room):
        verdict = meet(&solver)
        search.used, room = used, 2 * room
    return verdict
