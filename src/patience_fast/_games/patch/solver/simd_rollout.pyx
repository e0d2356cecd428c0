# distutils: extra_compile_args = --param=max-completely-peeled-insns=4000
#
# SIMD rollouts: the rollout of rollout.pyx with an `order` of 0, move for move, a deal to a lane.
#
# A lane is one byte wide, so a vector holds eight times the games that it would with bitboards.
# A game is each pile's last run, known by its two ends, and a look-up is a comparison with every
# entry. As in simd.pxd, a stage has no branch, and the compiler vectorises its loop over the lanes.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from patience_fast._core.base cimport clones  # no-cython-lint
from patience_fast._core.base.bits cimport bit, has, lowest
from patience_fast._core.base.simd cimport LANES, AlignedWord, not_unrolled
from patience_fast._core.board.layout cimport PACK_SIZE
from patience_fast._games.patch.rules.state cimport (
    CORNERS, PILES, PLACES, STOCK_SIZE, place_serving,
)
from patience_fast._games.patch.solver.rollout cimport renumbered


cdef extern from * nogil:
    """
    PATIENCE_FAST_WIDE(play_packs, (const void* packs, int* outcomes), (packs, outcomes))
    """
    void widest_play_packs(const void* packs, int* outcomes)
    const uint64_t GATHERER "0x0102040810204080ULL"  # brings each byte's lowest bit to the top

cdef enum:  # A card is 16 * suit + rank.
    SUITS = 4
    KING = 13
    STUCK = 0x80  # beside a head that cannot move, so that the lowest byte is the head to move
    NOTHING = 0xFF  # for either end of an empty pile, and for no card in the stock or the Patch
    NO_HEAD = 0x7E  # for the head of no move; it is not next to any of the above

cdef enum:
    FIRST_CORNER = 16  # a pile's tag is the bit for its Patch place, or this bit or a higher one
    COVERS_AT_ONCE = 6
    STEPS_BETWEEN_DEALS = 8  # a lane with no move left waits this long, at most

# A card dealt on a pile where it did not fit, or else NOTHING; and the run that it covered.
cdef struct Cover:
    uint8_t card[LANES]
    uint8_t head[LANES]
    uint8_t top[LANES]

# It starts a struct, so that no vector after it straddles two cache lines.
cdef struct Padding:
    AlignedWord word

# Apart from the Games, so that the compiler knows that they do not overlap.
cdef struct Covers:
    Padding padding
    Cover each[STOCK_SIZE]  # by deal and pile
    size_t count  # in use in any lane

cdef struct Games:
    Padding padding
    uint8_t heads[PILES][LANES]
    uint8_t tops[PILES][LANES]
    uint8_t wanted[SUITS][LANES]
    uint8_t patch[PLACES][LANES]
    uint8_t roaming_kings[LANES]  # a bit for each suit: not at the bottom of a corner
    uint8_t free_kings[LANES]
    uint8_t empty_corners[LANES]  # their tags
    uint8_t drawn[LANES]  # from the pack
    uint8_t upcoming[STEPS_BETWEEN_DEALS][LANES]  # the pack's next cards
    uint8_t deals[LANES]
    uint8_t length[LANES]  # the moves so far, not counting deals and those to a foundation
    # The move being made.
    uint8_t head[LANES]
    uint8_t top[LANES]
    uint8_t tag[LANES]
    uint8_t cover[LANES]  # the head; marked STUCK if it is a corner's king, who covers nothing
    uint8_t corner[LANES]  # the tag of the one that it goes to, or 0
    uint8_t can_go_out[LANES]
    uint8_t next_head[LANES]  # of the run that takes its place, or 0 until one is found
    uint8_t next_top[LANES]
    uint8_t needs_deal[LANES]
    uint8_t row[PILES][LANES]  # being dealt
    uint8_t packs[LANES][PACK_SIZE + PILES]

ctypedef uint8_t (*Stage)(Games* games, size_t lane) noexcept nogil


cdef inline size_t all_lanes() noexcept nogil:
    return LANES * not_unrolled(1)


cdef inline uint8_t in_each(Games* games, Stage stage) noexcept nogil:
    """Gives the union of the results. The hidden address keeps the compiler from making copies."""
    cdef uint8_t results = 0
    cdef size_t lane
    games = <Games*>not_unrolled(<size_t>games)
    for lane in range(all_lanes()):
        results |= stage(games, lane)
    return results


cdef inline uint8_t alike(uint8_t one, uint8_t other) noexcept nogil:
    return -<uint8_t>(one == other)


cdef inline uint8_t unlike(uint8_t one, uint8_t other) noexcept nogil:
    return ~alike(one, other)


cdef inline uint8_t pick(uint8_t where, uint8_t there, uint8_t elsewhere) noexcept nogil:
    return elsewhere ^ (elsewhere ^ there) & where


cdef inline uint8_t tag_of(size_t pile) noexcept nogil:
    return FIRST_CORNER << pile // 3 if has(CORNERS, pile) else 1 << place_serving(pile)


cdef inline uint8_t king_bit(uint8_t card) noexcept nogil:
    cdef uint8_t bits = 0
    cdef size_t suit
    for suit in range(SUITS):
        bits |= alike(card, 16 * suit + KING) & 1 << suit
    return bits


cdef inline uint8_t marked(Games* games, size_t lane, uint8_t head, uint8_t top) noexcept nogil:
    """The head of a pile's last run, with STUCK if the run can neither be built nor go out."""
    cdef uint8_t can_move = 0
    cdef size_t index
    for index in range(PILES):
        can_move |= alike(games.tops[index][lane], head + 1)
    for index in range(SUITS):
        can_move |= alike(games.wanted[index][lane], top)
    return head | STUCK & ~can_move


cdef inline uint8_t choose(Games* games, size_t lane) noexcept nogil:
    """A king for an empty corner, or else the lowest head that can move. Gives 0 for no move."""
    cdef uint8_t corners = games.empty_corners[lane], kings = games.free_kings[lane]
    cdef uint8_t summoned = unlike(corners, 0) & unlike(kings, 0)
    cdef uint8_t head = NO_HEAD, king = 0, top = 0, tag = 0, out = 0, here, moved_king, wanted
    cdef size_t index
    for index in range(PILES):
        head = min(head, games.heads[index][lane])
    for index in range(SUITS):
        king = pick(unlike(kings & 8 >> index, 0), 16 * (3 - index) + KING, king)
    head = pick(summoned, king, head)
    for index in range(PILES):
        here = alike(games.heads[index][lane] | STUCK, head | STUCK)
        top |= here & games.tops[index][lane]
        tag |= here & tag_of(index)
    wanted = pick(summoned, top, head + 1)
    for index in range(SUITS):
        here = alike(games.wanted[index][lane], top)
        games.wanted[index][lane] = pick(here, wanted, games.wanted[index][lane])
        out |= here
    moved_king = king_bit(head)
    games.head[lane], games.top[lane], games.tag[lane] = head, top, tag
    games.cover[lane] = head | unlike(moved_king & ~kings, 0) & STUCK
    games.can_go_out[lane] = out
    games.corner[lane] = corners & -corners & summoned
    games.empty_corners[lane] = corners ^ games.corner[lane]
    games.free_kings[lane] = kings & ~moved_king
    games.roaming_kings[lane] &= ~moved_king
    games.length[lane] -= summoned | ~out & unlike(tag, 0)
    games.needs_deal[lane] = alike(tag, 0) & unlike(games.drawn[lane], PACK_SIZE) & 1
    games.next_head[lane] = games.next_top[lane] = 0
    return tag


cdef inline void uncover(Games* games, size_t lane, const Cover* covers) noexcept nogil:
    cdef uint8_t here, head = games.next_head[lane], top = games.next_top[lane]
    cdef size_t index
    for index in range(COVERS_AT_ONCE):
        here = alike(covers[index].card[lane], games.cover[lane])
        head |= here & covers[index].head[lane]
        top |= here & covers[index].top[lane]
    games.next_head[lane], games.next_top[lane] = head, top


cdef inline uint8_t refill(Games* games, size_t lane) noexcept nogil:
    """Finds a card for a pile that has emptied, and whether the pile's new run can move."""
    cdef uint8_t is_empty = alike(games.next_head[lane], 0), tag = games.tag[lane] & is_empty
    cdef uint8_t card = games.upcoming[0][lane], in_stock = unlike(card, NOTHING)
    cdef uint8_t corner = tag & -FIRST_CORNER
    cdef uint8_t takes_stock = unlike(corner, 0) & in_stock & alike(games.free_kings[lane], 0)
    cdef uint8_t draws = takes_stock | unlike(tag, corner) & in_stock
    cdef uint8_t taken = card | ~takes_stock, here, head, top, king
    cdef size_t index
    for index in range(PLACES):
        here = alike(tag, 1 << index)
        taken = pick(here, games.patch[index][lane], taken)
        games.patch[index][lane] = pick(here, card, games.patch[index][lane])
    games.drawn[lane] -= draws
    for index in range(STEPS_BETWEEN_DEALS - 1):
        games.upcoming[index][lane] = pick(
            draws, games.upcoming[index + 1][lane], games.upcoming[index][lane]
        )
    games.empty_corners[lane] |= corner & ~takes_stock
    head, top = games.next_head[lane] | taken & is_empty, games.next_top[lane] | taken & is_empty
    king = king_bit(head)
    games.roaming_kings[lane] &= ~(king & takes_stock)
    games.free_kings[lane] |= king & games.roaming_kings[lane]
    games.next_head[lane], games.next_top[lane] = marked(games, lane, head, top), top
    return 0


cdef inline uint8_t move(Games* games, size_t lane) noexcept nogil:
    """Puts both runs in their places, and frees the heads that they let move."""
    cdef uint8_t moved = games.head[lane], moved_top = games.top[lane], out = games.can_go_out[lane]
    cdef uint8_t next_head = games.next_head[lane], next_top = games.next_top[lane]
    cdef uint8_t now_wanted = moved + 1 & out, built_on = moved + 1 & ~out
    cdef uint8_t corner = games.corner[lane], head, top, here
    cdef size_t pile
    for pile in range(PILES):
        head, top = games.heads[pile][lane], games.tops[pile][lane]
        here = alike(top, moved_top)
        head &= ~(STUCK & (alike(top, now_wanted) | alike(head, next_top - 1 | STUCK)))
        top = pick(alike(top, built_on), moved_top, top)
        head, top = pick(here, next_head, head), pick(here, next_top, top)
        if has(CORNERS, pile):
            here = alike(corner, tag_of(pile))
            head, top = pick(here, moved | STUCK & ~out, head), pick(here, moved_top, top)
        games.heads[pile][lane], games.tops[pile][lane] = head, top
    return 0


cdef inline uint8_t misfit(Games* games, size_t lane, size_t pile) noexcept nogil:
    """The card being dealt on a pile, unless it fits there."""
    return games.row[pile][lane] | alike(games.tops[pile][lane], games.row[pile][lane] + 1)


cdef inline void note_cover(
    Games* games, size_t lane, size_t pile, uint8_t deal, Cover* cover
) noexcept nogil:
    cdef uint8_t is_due = alike(games.deals[lane], deal)
    cover.card[lane] = pick(is_due, misfit(games, lane, pile), cover.card[lane])
    cover.head[lane] = pick(is_due, games.heads[pile][lane] & ~STUCK, cover.head[lane])
    cover.top[lane] = pick(is_due, games.tops[pile][lane], cover.top[lane])


cdef inline uint8_t lay_row(Games* games, size_t lane) noexcept nogil:
    cdef uint8_t card
    cdef size_t pile
    games.deals[lane] += games.needs_deal[lane]
    for pile in range(PILES):
        card = misfit(games, lane, pile)
        games.heads[pile][lane] = pick(alike(card, NOTHING), games.heads[pile][lane], card)
        card = games.row[pile][lane]
        games.tops[pile][lane] = pick(alike(card, NOTHING), games.tops[pile][lane], card)
        games.row[pile][lane] = NOTHING
    return 0


cdef inline uint8_t look_afresh(Games* games, size_t lane) noexcept nogil:
    """Which heads can move, and which kings are free."""
    cdef uint8_t head, kings = 0
    cdef size_t pile
    for pile in range(PILES):
        head = games.heads[pile][lane] & ~STUCK
        games.heads[pile][lane] = marked(games, lane, head, games.tops[pile][lane])
        kings |= king_bit(head)
    games.free_kings[lane] = kings & games.roaming_kings[lane]
    return 0


cdef inline uint8_t begin(Games* games, size_t lane) noexcept nogil:
    cdef uint8_t cornered = 0
    cdef size_t index
    for index in range(PILES):
        games.tops[index][lane], games.row[index][lane] = games.heads[index][lane], NOTHING
    for index in range(SUITS):
        games.wanted[index][lane] = 16 * index + 1
        cornered |= king_bit(games.heads[3 * index][lane])
    games.roaming_kings[lane] = 15 ^ cornered
    games.drawn[lane] = PLACES + PILES
    games.deals[lane] = games.empty_corners[lane] = games.length[lane] = 0
    return 0


cdef inline void lay_out(Games* games, size_t lane, const uint8_t* codes) noexcept nogil:
    cdef uint8_t* pack = games.packs[lane]
    cdef size_t index
    for index in range(PACK_SIZE):
        pack[index] = renumbered(codes[index]) + 1
    memset(pack + PACK_SIZE, NOTHING, PILES)
    for index in range(PLACES):
        games.patch[index][lane] = pack[index]
    for index in range(PILES):
        games.heads[index][lane] = pack[PLACES + index]


cdef inline void look_ahead(Games* games) noexcept nogil:
    cdef uint8_t cards[LANES][STEPS_BETWEEN_DEALS]
    cdef size_t lane, index
    for lane in range(LANES):
        memcpy(cards[lane], &games.packs[lane][games.drawn[lane]], STEPS_BETWEEN_DEALS)
    for lane in range(all_lanes()):
        for index in range(STEPS_BETWEEN_DEALS):
            games.upcoming[index][lane] = cards[lane][index]


cdef inline bint take_step(Games* games, const Covers* covers) noexcept nogil:
    """Makes a move in each lane that has one. Gives false if none has."""
    cdef size_t lane, batch
    if not in_each(games, choose):
        return False
    for batch in range((covers.count + COVERS_AT_ONCE - 1) // COVERS_AT_ONCE):
        for lane in range(all_lanes()):
            uncover(games, lane, &covers.each[batch * COVERS_AT_ONCE])
    in_each(games, refill)
    in_each(games, move)
    return True


cdef inline bint deal_where_stuck(Games* games, Covers* covers) noexcept nogil:
    """Gives false if no lane needs a deal."""
    cdef uint64_t flags, waiting = 0, deals = 0
    cdef size_t lane, pile, size, deal
    for lane in range(0, LANES, 8):
        memcpy(&flags, &games.needs_deal[lane], 8)
        waiting |= flags * GATHERER >> 56 << lane
    if not waiting:
        return False
    while waiting:
        lane = lowest(waiting)
        waiting &= waiting - 1
        for pile in range(PILES):
            games.row[pile][lane] = games.packs[lane][games.drawn[lane] + pile]
        size = min(<size_t>PILES, <size_t>(PACK_SIZE - games.drawn[lane]))
        games.drawn[lane] += size
        covers.count = max(covers.count, PILES * games.deals[lane] + size)
        deals |= bit(games.deals[lane])
    while deals:
        deal = lowest(deals)
        deals &= deals - 1
        for pile in range(not_unrolled(PILES)):
            for lane in range(all_lanes()):
                note_cover(games, lane, pile, deal, &covers.each[PILES * deal + pile])
    in_each(games, lay_row)
    return True


cdef void play_packs "play_packs"(const void* codes, int* outcomes) noexcept nogil:
    cdef Games games
    cdef Covers covers
    cdef bint is_moving = False, has_dealt = True
    cdef size_t lane, index, _step
    cdef int out, length
    covers.count = 0
    for index in range(STOCK_SIZE):
        memset(covers.each[index].card, NOTHING, LANES)
    for lane in range(all_lanes()):
        lay_out(&games, lane, <const uint8_t*>codes + lane * PACK_SIZE)
    in_each(&games, begin)
    while is_moving or has_dealt:
        if has_dealt:
            in_each(&games, look_afresh)
        look_ahead(&games)
        for _step in range(not_unrolled(STEPS_BETWEEN_DEALS)):
            is_moving = take_step(&games, &covers)
            if not is_moving:
                break
        has_dealt = deal_where_stuck(&games, &covers)
    for lane in range(all_lanes()):
        out = 0
        for index in range(SUITS):
            out += games.wanted[index][lane] % 16 - 1
        length = games.length[lane] + games.deals[lane] + out
        outcomes[lane] = length if out == PACK_SIZE else -length


cdef void simd_rollouts(const uint8_t* packs, int* outcomes) noexcept nogil:
    widest_play_packs(packs, outcomes)
