# distutils: extra_compile_args = --param=max-completely-peeled-insns=4000
#
# SIMD rollouts: the plain rollout of rollout.pyx, move for move, with one deal in each lane.
#
# Cards are numbered from the king of spades down, so that the highest card of a mask is its lowest
# bit. A card's parents are then 8 bits down. Bit VACANCY + column stands for the bare table there.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from patience_fast._core.base cimport clones  # no-cython-lint
from patience_fast._core.base.bits cimport ALL_CARDS, CLUBS, bit, highest, only_lowest, whole_ranks
from patience_fast._core.base.simd cimport (
    LANES, WAITING, Games, alike_in, blend, if_any, if_none, keep_game, labelled_like, not_unrolled,
    or_else, take_game,
)
from patience_fast._core.board.layout cimport PACK_SIZE
from patience_fast._games.double_dot.rules.state cimport COLUMNS, take_bases, two_down


cdef extern from * nogil:
    """
    PATIENCE_FAST_WIDE(play_packs, (const void* packs, int* outcomes), (packs, outcomes))
    """
    void widest_play_packs(const void* packs, int* outcomes)
    const uint64_t VACANCIES "(0xFFULL << 52)"

cdef enum:
    VACANCY = 52
    ROWS = 6
    COLUMN_BITS = 3
    # A lane with no move left waits this long, at most, for the others.
    STEPS_BETWEEN_DEALS = 3
    ENDED = 2 * WAITING  # a status flag
    WIDEST_VECTOR = 8  # in lanes

cdef struct Game:
    uint64_t movable  # in a column's last run; or a vacancy
    uint64_t tops  # the last card of any run, covered or not; or a vacancy
    uint64_t loose  # not on a parent
    uint64_t covering  # loose, and not on the bare table
    uint64_t wanted
    uint64_t bases
    uint64_t column[COLUMN_BITS]  # each card's, as bit planes; a stock card's is the one to come
    uint64_t covered[ROWS]  # by depth, from just under the last run; and the table too
    uint64_t stock[ROWS]  # by row, the next one first
    uint64_t length
    # The move being made, or none. It is chosen by one card: the head of the run, a card under the
    # run, or a card that goes out. `run` first has the cards that may move, in any column.
    uint64_t chosen
    uint64_t run
    uint64_t exposed  # before the run was taken up


cdef inline void set_up(Game* game, const uint8_t* pack) noexcept nogil:
    cdef uint8_t cards[PACK_SIZE]
    cdef uint64_t columns[COLUMNS]
    cdef uint64_t card, row_cards, plane
    cdef size_t row, column, place
    memset(game, 0, sizeof(Game))
    # Backwards, each set of bases reads as the other.
    game.bases = (take_bases(pack, cards) ^ 0xFF) << PACK_SIZE - 8
    game.wanted = two_down(game.bases)
    game.movable = game.tops = VACANCIES
    for column in range(COLUMNS):
        columns[column] = bit(VACANCY + column)
    for row in range(ROWS):
        row_cards = 0
        for column in range(COLUMNS):
            card = bit(PACK_SIZE - 1) >> cards[row * COLUMNS + column]
            row_cards |= card
            columns[column] |= card
        game.stock[row] = row_cards
    for place in range(COLUMN_BITS):
        plane = 0
        for column in range(COLUMNS):
            plane |= columns[column] & if_any(column & bit(place))
        game.column[place] = plane


cdef inline uint64_t parents_of(uint64_t card) noexcept nogil:
    cdef uint64_t rank_end = (card + 7 * CLUBS) & 8 * CLUBS
    return (2 * rank_end - (rank_end >> 3)) >> 8


cdef inline uint64_t column_of(const Game* game, uint64_t card) noexcept nogil:
    cdef uint64_t cards = ~0ULL
    cdef size_t place
    for place in range(COLUMN_BITS):
        cards &= alike_in(game.column[place], card)
    return cards


cdef inline void lift(Game* game, uint64_t head, uint64_t column) noexcept nogil:
    """Uncovers what the head lay on, if there is a head."""
    cdef uint64_t cleared = column & if_any(head & game.loose)
    cdef size_t depth
    # Of its own run, only its parent can be within 11 bits.
    game.tops |= ((head - 1) ^ (head - 1) >> 11) & column & game.movable
    game.movable |= game.covered[0] & cleared
    for depth in range(ROWS - 1):
        game.covered[depth] = blend(cleared, game.covered[depth + 1], game.covered[depth])
    game.covered[ROWS - 1] &= ~cleared


cdef inline void go_out(Game* game, uint64_t card) noexcept nogil:
    game.movable ^= card
    game.wanted ^= card | two_down(card) & ~game.bases


cdef inline uint64_t choose(Game* game) noexcept nogil:
    cdef uint64_t exposed = game.movable & game.tops, beneath = game.covered[0]
    cdef uint64_t ranks = whole_ranks(exposed & ALL_CARDS), vacant = if_any(exposed & VACANCIES)
    cdef uint64_t builders = game.movable & game.loose & ranks << 8
    cdef uint64_t wanted = game.movable & game.wanted
    cdef uint64_t needed = or_else(
        or_else(wanted & exposed, wanted & ranks), wanted & vacant & if_none(builders)
    )
    cdef uint64_t worth_a_vacancy = or_else(
        or_else(beneath & game.wanted, beneath & game.loose & ranks << 8),
        game.movable & game.covering,
    )
    cdef uint64_t card = only_lowest(or_else(needed, or_else(builders, worth_a_vacancy & vacant)))
    game.chosen = card
    game.run = blend(if_any(needed), -card ^ card & ~exposed, if_any(card))
    return if_none(card) & blend(if_any(game.stock[0]), WAITING, ENDED)


cdef inline uint64_t take_up(Game* game) noexcept nogil:
    cdef uint64_t column = column_of(game, game.chosen)
    cdef uint64_t run = game.run & column & game.movable
    cdef uint64_t out = run & game.tops & game.wanted
    game.run = run ^ out
    game.exposed = game.movable & game.tops
    lift(game, only_lowest(run), column)
    go_out(game, out)
    game.length += run != 0
    return 0


cdef inline uint64_t put_down(Game* game) noexcept nogil:
    """On the parent of its own suit, or else on another, or else in a vacancy."""
    cdef uint64_t head = only_lowest(game.run), exposed = game.exposed
    cdef uint64_t places = exposed & (parents_of(head) | VACANCIES & if_any(head))
    cdef uint64_t target = only_lowest(or_else(exposed & head >> 8, places))
    cdef uint64_t vacancy = target & VACANCIES
    cdef size_t place
    for place in range(COLUMN_BITS):
        game.column[place] = labelled_like(game.column[place], game.run, target)
    game.tops ^= target ^ vacancy
    game.movable ^= vacancy
    game.covered[0] |= vacancy
    game.loose = blend(head, if_any(vacancy), game.loose)
    game.covering &= ~head
    return 0


cdef inline uint64_t play_out(Game* game) noexcept nogil:
    """Over half of all moves play a card out, which takes a third of the work of other moves."""
    cdef uint64_t card = only_lowest(game.movable & game.tops & game.wanted)
    lift(game, card, column_of(game, card))
    go_out(game, card)
    game.length += card != 0
    return 0


cdef inline uint64_t deal_if_stuck(Game* game) noexcept nogil:
    cdef uint64_t stuck = if_none(game.chosen), row = game.stock[0] & stuck
    cdef uint64_t movable = game.movable, exposed = movable & game.tops
    cdef uint64_t column, misfits = 0, vacant = 0
    cdef size_t index, place
    for index in range(COLUMNS):
        column = ~0ULL
        for place in range(COLUMN_BITS):
            column &= game.column[place] ^ if_none(index & bit(place))
        misfits |= column & if_none(parents_of(row & column) & exposed & column)
        vacant |= column & if_any(exposed & bit(VACANCY + index))
    misfits &= if_any(row)
    game.tops ^= row | exposed & ~misfits & if_any(row)
    game.loose |= row & misfits
    game.covering |= row & misfits & ~vacant
    game.movable = movable & ~misfits | row
    for index in range(ROWS - 1, 0, -1):
        game.covered[index] = blend(misfits, game.covered[index - 1], game.covered[index])
    game.covered[0] = blend(misfits, movable, game.covered[0])
    for index in range(ROWS - 1):
        game.stock[index] = blend(stuck, game.stock[index + 1], game.stock[index])
    game.stock[ROWS - 1] = 0
    game.length += row != 0
    return 0


cdef inline uint64_t in_each(
    Games* games, size_t playing, uint64_t (*stage)(Game*) noexcept nogil
) noexcept nogil:
    """Runs the stage on the first lanes, in whole vectors. Gives the union of their flags."""
    cdef Game game
    cdef uint64_t status = 0
    cdef size_t lane
    for lane in range(WIDEST_VECTOR * not_unrolled((playing + WIDEST_VECTOR - 1) // WIDEST_VECTOR)):
        take_game(games, lane, &game, sizeof(Game))
        status |= stage(&game)
        keep_game(games, lane, &game, sizeof(Game))
    return status


cdef inline size_t retire(
    Games* games, size_t playing, uint8_t* deals, int* outcomes
) noexcept nogil:
    """Records each game that has ended, and gives its lane to the last. Gives how many play on."""
    cdef Game game
    cdef uint64_t ended = 0
    cdef size_t lane
    cdef int length
    for lane in range(playing):
        take_game(games, lane, &game, sizeof(Game))
        ended |= <uint64_t>(game.chosen | game.stock[0] == 0) << lane
    while ended:
        lane = highest(ended)
        ended ^= bit(lane)
        take_game(games, lane, &game, sizeof(Game))
        length = <int>game.length - 1  # laying the first row is no move
        outcomes[deals[lane]] = -length if game.wanted else length
        playing -= 1
        take_game(games, playing, &game, sizeof(Game))
        keep_game(games, lane, &game, sizeof(Game))
        deals[lane] = deals[playing]
    return playing


cdef void play_packs "play_packs"(const void* packs, int* outcomes) noexcept nogil:
    cdef Games games
    cdef Game game
    cdef uint8_t deals[LANES]  # by lane
    cdef uint64_t said = WAITING
    cdef size_t lane, _step, playing = LANES
    for lane in range(LANES):
        set_up(&game, <const uint8_t*>packs + lane * PACK_SIZE)
        keep_game(&games, lane, &game, sizeof(Game))
        deals[lane] = lane
    while playing:
        if said & WAITING:
            in_each(&games, playing, deal_if_stuck)
        for _step in range(not_unrolled(STEPS_BETWEEN_DEALS)):
            in_each(&games, playing, play_out)
            said = in_each(&games, playing, choose)
            in_each(&games, playing, take_up)
            in_each(&games, playing, put_down)
        if said & ENDED:
            playing = retire(&games, playing, deals, outcomes)


cdef void simd_rollouts(const uint8_t* packs, int* outcomes) noexcept nogil:
    widest_play_packs(packs, outcomes)
