# distutils: extra_compile_args = --param=max-completely-peeled-insns=4000
#
# SIMD rollouts: the rollout of rollout.pyx with an `order` of 0, move for move, a deal to a lane.
# Cards are numbered as they are there. Bit 14 of each suit stands for an empty corner.
#
# A pile's label is its Patch place and which of that place's two sides it is, or else its number
# among the corners. Labels are right for heads, for covered cards and for Patch cards.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from patience_fast._core.base cimport clones  # no-cython-lint
from patience_fast._core.base.bits cimport bit, count_bits, has, only_lowest
from patience_fast._core.base.simd cimport (
    LANES, MOVING, WAITING, Games, Stage, alike_in, blend, if_any, if_none, labelled_like,
    not_unrolled, on_every_lane, or_else, take_game, word_of,
)
from patience_fast._core.board.layout cimport PACK_SIZE
from patience_fast._games.patch.rules.state cimport CORNERS, PILES, PLACES, place_serving
from patience_fast._games.patch.solver.rollout cimport ACES, KINGS, WHOLE_PACK, renumbered


cdef extern from * nogil:
    """
    PATIENCE_FAST_WIDE(play_packs, (const void* packs, int* outcomes), (packs, outcomes))
    """
    void widest_play_packs(const void* packs, int* outcomes)

cdef enum:  # the planes of a label
    PLACE_LOW = 0
    PLACE_HIGH = 1
    IS_CORNER = 2
    SECOND_SIDE = 3
    PLANES = 4

cdef enum:
    SECOND_SIDES = 0b110010010000
    CORNER_MARK = 14
    NO_NUMBER = 63
    MOST_DEALS = 3
    WORD_CARDS = 8
    LOOK_AHEAD = 2 * WORD_CARDS
    # A lane with no move left waits this long, at most, for the others. At most WORD_CARDS.
    STEPS_BETWEEN_DEALS = 8

cdef enum:  # the first words of a Game
    DRAWN = 0
    UPCOMING = 1

cdef struct Game:
    uint64_t drawn  # from the pack
    uint64_t upcoming[2]  # the pack's next cards, a byte each, the first lowest
    uint64_t visible  # out, or in a pile's last run
    uint64_t loose  # not yet built or out; those that are visible head their runs
    uint64_t roaming  # the kings that are not at the bottom of a corner
    uint64_t patch
    uint64_t empty_corners
    uint64_t labels[PLANES]
    uint64_t covered[MOST_DEALS]  # by depth, from just under the last run
    uint64_t length  # the moves so far, not counting those to a foundation
    uint64_t head  # of the move being made, if any
    uint64_t king  # the same, if it is bound for a corner
    uint64_t next_card

cdef struct Pack:
    uint8_t cards[PACK_SIZE + LOOK_AHEAD]


cdef inline uint64_t label_of(size_t pile) noexcept nogil:
    cdef uint64_t side = place_serving(pile) | has(SECOND_SIDES, pile) << SECOND_SIDE
    return blend(if_any(CORNERS & bit(pile)), bit(IS_CORNER) | pile // 3, side)


cdef inline void give_label(Game* game, uint64_t card, uint64_t label) noexcept nogil:
    cdef size_t plane
    for plane in range(PLANES):
        game.labels[plane] |= card & if_any(label & bit(plane))


cdef inline uint64_t upcoming_card(const Game* game, size_t index, uint64_t wanted) noexcept nogil:
    cdef uint64_t number = game.upcoming[index // WORD_CARDS] >> 8 * (index % WORD_CARDS) & 63
    return (wanted & 1) << number & WHOLE_PACK


cdef inline uint64_t lay_out(Game* game) noexcept nogil:
    cdef uint64_t card
    cdef size_t index
    for index in range(PLACES):
        card = upcoming_card(game, index, True)
        game.patch |= card
        give_label(game, card, index)
        give_label(game, bit(16 * index + CORNER_MARK), label_of(3 * index))
    for index in range(PILES):
        card = upcoming_card(game, PLACES + index, True)
        game.visible |= card
        give_label(game, card, label_of(index))
    game.loose = WHOLE_PACK
    game.roaming = KINGS & ~game.labels[IS_CORNER]
    game.drawn = PLACES + PILES
    return 0


cdef inline uint64_t can_go_out(uint64_t visible) noexcept nogil:
    """The visible cards with no hidden card below them in their suit, even if already out."""
    return visible & ~(visible + ACES)


cdef inline uint64_t uncover(Game* game, uint64_t pile) noexcept nogil:
    cdef uint64_t freed = game.covered[0] & pile
    cdef size_t depth
    game.visible |= freed
    for depth in range(MOST_DEALS - 1):
        game.covered[depth] = blend(pile, game.covered[depth + 1], game.covered[depth])
    game.covered[MOST_DEALS - 1] &= ~pile
    return freed


cdef inline uint64_t choose(Game* game) noexcept nogil:
    cdef uint64_t heads = game.visible & game.loose, out = can_go_out(game.visible)
    cdef uint64_t summoned = heads & game.roaming & if_any(game.empty_corners)
    game.head = only_lowest(or_else(summoned, heads & (out | game.visible >> 1)))
    game.king = game.head & summoned
    game.loose ^= game.head ^ game.king
    game.length += game.king | game.head & ~out != 0
    return blend(if_any(game.head), MOVING, WAITING & if_any(game.drawn ^ PACK_SIZE))


cdef inline uint64_t turn_up(Game* game) noexcept nogil:
    """A stage of its own, since a shift by a variable makes the compiler double its loop."""
    game.next_card = upcoming_card(game, 0, game.head != 0)
    return 0


cdef inline uint64_t leave(Game* game) noexcept nogil:
    """Uncovers what the head lay on, or refills its pile."""
    cdef uint64_t head = game.head
    cdef uint64_t low = if_any(game.labels[PLACE_LOW] & head)
    cdef uint64_t high = if_any(game.labels[PLACE_HIGH] & head)
    cdef uint64_t corner = if_any(game.labels[IS_CORNER] & head)
    cdef uint64_t second = if_any(game.labels[SECOND_SIDE] & head)
    cdef uint64_t place = if_any(head)
    cdef size_t plane
    for plane in range(SECOND_SIDE):
        place &= alike_in(game.labels[plane], head)
    cdef uint64_t pile = place & alike_in(game.labels[SECOND_SIDE], head)
    cdef uint64_t emptied = if_any(head) & if_none(uncover(game, pile))
    cdef uint64_t taken = game.patch & place & emptied
    cdef uint64_t free_kings = game.visible & game.loose & game.roaming
    cdef uint64_t draws = emptied & ~(corner & if_any(free_kings))
    cdef uint64_t card = game.next_card & draws
    game.upcoming[0] = blend(draws, game.upcoming[0] >> 8, game.upcoming[0])
    game.drawn += card != 0
    game.labels[PLACE_LOW] |= card & low
    game.labels[PLACE_HIGH] |= card & high
    game.labels[IS_CORNER] |= card & corner
    game.labels[SECOND_SIDE] |= taken & second
    game.patch ^= taken | card & ~corner
    game.visible |= taken | card & corner
    game.roaming &= ~(card & corner)
    game.empty_corners |= ACES << CORNER_MARK & pile & emptied & if_none(card)
    return 0


cdef inline uint64_t place_king(Game* game) noexcept nogil:
    cdef uint64_t king = game.king
    cdef uint64_t corner = only_lowest(game.empty_corners) & if_any(king)
    cdef size_t plane
    game.empty_corners ^= corner
    game.roaming ^= king
    for plane in range(IS_CORNER):
        game.labels[plane] = labelled_like(game.labels[plane], king, corner)
    game.labels[IS_CORNER] |= king
    game.labels[SECOND_SIDE] &= ~king
    return 0


cdef inline uint64_t spread_down(uint64_t heads, uint64_t linked) noexcept nogil:
    """These heads and the cards of their runs."""
    cdef size_t doubling
    for doubling in range(4):
        heads |= heads >> bit(doubling) & linked
        linked &= linked >> bit(doubling)
    return heads


cdef inline uint64_t deal_if_stuck(Game* game) noexcept nogil:
    cdef uint64_t stuck = if_none(game.head)
    cdef uint64_t in_piles = game.visible & ~can_go_out(game.visible) & stuck
    cdef uint64_t linked = in_piles & ~game.loose
    cdef uint64_t card, pile, fits, row = 0, misfits = 0
    cdef size_t index, plane
    for plane in range(PLANES):
        game.labels[plane] &= ~linked
        game.labels[plane] |= spread_down(game.labels[plane] & in_piles, linked)
    for index in range(PILES):
        card = upcoming_card(game, index, stuck)
        pile = if_any(card)
        for plane in range(PLANES):
            pile &= game.labels[plane] ^ if_none(label_of(index) & bit(plane))
        fits = if_any(card << 1 & in_piles & pile)
        misfits |= pile & ~fits
        game.loose ^= card & fits
        row |= card
        give_label(game, card, label_of(index))
    for index in range(MOST_DEALS - 1, 0, -1):
        game.covered[index] = blend(misfits, game.covered[index - 1], game.covered[index])
    game.covered[0] = blend(misfits, in_piles, game.covered[0])
    game.visible ^= in_piles & misfits | row
    game.drawn = min(game.drawn + (PILES & stuck), <uint64_t>PACK_SIZE)
    game.length += row != 0
    return 0


cdef inline void look_ahead(Games* games, const Pack* packs) noexcept nogil:
    cdef const uint8_t* cards
    cdef size_t lane
    for lane in range(not_unrolled(LANES)):
        cards = &packs[lane].cards[word_of(games, lane, DRAWN)[0]]
        memcpy(word_of(games, lane, UPCOMING), cards, WORD_CARDS)
        memcpy(word_of(games, lane, UPCOMING + 1), cards + WORD_CARDS, WORD_CARDS)


cdef inline void take_pack(Pack* pack, const uint8_t* codes) noexcept nogil:
    cdef size_t index
    for index in range(PACK_SIZE):
        pack.cards[index] = renumbered(codes[index])
    memset(&pack.cards[PACK_SIZE], NO_NUMBER, LOOK_AHEAD)


cdef inline uint64_t in_each(Games* games, uint64_t (*stage)(Game*) noexcept nogil) noexcept nogil:
    return on_every_lane(games, <Stage>stage, sizeof(Game))


cdef void play_packs "play_packs"(const void* codes, int* outcomes) noexcept nogil:
    cdef Pack packs[LANES]
    cdef Games games
    cdef Game game
    cdef uint64_t status = MOVING
    cdef size_t lane, _step
    cdef int length
    memset(&games, 0, LANES * sizeof(Game))
    for lane in range(LANES):
        take_pack(&packs[lane], <const uint8_t*>codes + lane * PACK_SIZE)
    look_ahead(&games, packs)
    in_each(&games, lay_out)
    while status:
        look_ahead(&games, packs)
        for _step in range(not_unrolled(STEPS_BETWEEN_DEALS)):
            status = in_each(&games, choose)
            if not status & MOVING:
                break
            in_each(&games, turn_up)
            in_each(&games, leave)
            in_each(&games, place_king)
        if status & WAITING:
            look_ahead(&games, packs)
            in_each(&games, deal_if_stuck)
    for lane in range(LANES):
        take_game(&games, lane, &game, sizeof(Game))
        length = <int>game.length + count_bits(can_go_out(game.visible))
        outcomes[lane] = -length if game.loose else length


cdef void simd_rollouts(const uint8_t* packs, int* outcomes) noexcept nogil:
    widest_play_packs(packs, outcomes)
