# An easier Klondike. Whatever a real move does, this game can do too or has done already, so if
# it is lost, the real game is. That is the one proof; each lemma below adds its part to it.
#
# A column is a stack of runs, and each run's first card is a *head* until it moves. Twins are the
# two cards of one rank and colour. The talon is the waste and then the stock, in dealing order.
#
# LEMMA twins. A state says which cards are up (in a column's last run), but not which lies on
# which, nor in which column. Each card that is up, and no head, *rests*: on one of its two parents
# or, if a king, in a column of its own. Twins have *room* while more of them are up than cards rest
# on them. A card may come to rest if its parents have room, and go out if it and its twin do.
# A real move needs an exposed card, which is such room; one that takes a resting card to its other
# parent changes nothing here. So does a `deal`, until the card that it shows is taken.
#
# LEMMA free-cards. A card that is up, out or in the open talon may be *set aside*. It then counts
# both as up and as out, for ever, and needs nothing to rest on. Its real moves change nothing here,
# and there is at least the real room: it adds to its twins', takes none of its parents', and a run
# that it uncovers early rests on itself. So this is sound for any choice of cards. Those chosen are
# the witness's free cards, and those that could go out at once with all that could lie on them.
#
# LEMMA open-talon. Only the talon's first cards are dealt, and any other may be taken at any time.
# Taking a later card moves no earlier one's place, and a deal that would pass the last of the
# earlier ones stops on it. So each of them comes up whenever it really does.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from patience_fast._checker.graph cimport Graph, Key, key_of_words
from patience_fast._checker.suits cimport held_up
from patience_fast._core.base.bits cimport (
    ALL_CARDS, CLUBS, KINGS, bit, count_bits, has, highest, lowest, suit_of,
)
from patience_fast._core.board.colours cimport opposites
from patience_fast._core.board.layout cimport (
    AT_FOUNDATION, AT_PILE, AT_STOCK, AT_WASTE, PACK_SIZE, UNSEEN, Layout, area_cards, area_size,
    cards_of, face_of, size_of,
)
from patience_fast._core.board.rules cimport FOUNDATION, Move, add_moves, card_of, target_of


cdef enum:
    TO_REST = 0  # a move's target, like FOUNDATION
    UNLIMITED = 255

cdef struct Klondike:
    Graph graph
    uint64_t beneath[PACK_SIZE]  # the run that each head lies on
    uint64_t bottoms  # the heads that lie on nothing
    uint64_t free
    uint64_t dealt  # the talon's cards that come up only by dealing
    uint64_t earlier[PACK_SIZE]  # the dealt cards before each
    uint8_t order[PACK_SIZE]  # of the dealt cards
    int dealt_count, columns, draw
    bint worry_back

cdef struct Abstract:
    uint64_t heads
    uint64_t talon
    uint64_t up
    uint64_t out
    uint8_t waste_size  # among the dealt cards
    uint8_t redeals


cdef inline uint64_t blacks(uint64_t cards) noexcept nogil:
    """How many of each rank, four bits to a rank."""
    return (cards & CLUBS) + (cards >> 3 & CLUBS)


cdef inline uint64_t reds(uint64_t cards) noexcept nogil:
    return (cards >> 1 & CLUBS) + (cards >> 2 & CLUBS)


cdef inline uint64_t exceeding(uint64_t counts, uint64_t others) noexcept nogil:
    """The club of each rank whose count, 2 at most, is above the other."""
    return (counts + 3 * CLUBS - (others & ALL_CARDS)) >> 2 & CLUBS


cdef inline uint64_t with_room(uint64_t up, uint64_t resting) noexcept nogil:
    cdef uint64_t black = exceeding(blacks(up), reds(resting) << 4)
    return black * 0b1001 | exceeding(reds(up), blacks(resting) << 4) * 0b0110


cdef inline uint64_t fitting_cards(
    const Klondike* game, uint64_t room, uint64_t heads, uint64_t resting
) noexcept nogil:
    cdef bint has_empty_column = count_bits(heads & game.bottoms | resting & KINGS) < game.columns
    return opposites(room) >> 4 | (KINGS if has_empty_column else 0)


cdef inline uint64_t beneath(const Klondike* game, uint64_t heads) noexcept nogil:
    cdef uint64_t cards = 0
    while heads:
        cards |= game.beneath[lowest(heads)]
        heads &= heads - 1
    return cards


cdef inline void set_aside(const Klondike* game, Abstract* state) noexcept nogil:
    cdef uint64_t needed, more, cards
    while True:
        needed = more = held_up(state.out) & ~game.free
        while more:
            more = opposites(more) << 4 & ALL_CARDS & ~game.free & ~needed
            needed |= more
        cards = (state.up ^ state.out | state.talon & ~game.dealt) & ~needed
        if not cards:
            return
        state.up |= cards | beneath(game, cards & state.heads)
        state.out |= cards
        state.talon &= ~cards
        state.heads &= ~cards


cdef inline uint64_t in_pass(const Klondike* game, uint64_t talon, int waste_size) noexcept nogil:
    """The dealt cards that are on top of such a waste, or come up before it is turned over."""
    cdef uint64_t cards = 0, last = 0, card
    cdef int index, size = 0
    for index in range(game.dealt_count):
        card = bit(game.order[index])
        if talon & card:
            size += 1
            last = card
            if size == waste_size or size == waste_size + game.draw:
                cards |= card
                waste_size = size
    return cards | last


# LEMMA deadlock. In a game that is easier still, nothing is used up: a card that moves takes no
# room, one that goes out stays up as well, and the whole talon is to hand. Only the cards that rest
# already take room, until they could go out. Moves then only ever allow more moves, so make them
# all. Every real move is among them, and a head that is left can never move.
cdef inline uint64_t deadlocked_heads(const Klondike* game, const Abstract* state) noexcept nogil:
    cdef uint64_t resting = state.up & ~state.heads & ~state.out
    cdef uint64_t up = state.up, out = state.out, heads = state.heads, room, fitting, cards, moving
    while heads:
        room = with_room(up, resting & ~out)
        fitting = fitting_cards(game, room, heads, resting & ~out)
        cards = out | state.talon | up & (room | game.free)
        cards &= ~held_up(cards) & ~out
        moving = heads & up & (fitting | cards | game.free)
        fitting &= (state.talon | out) & ~up
        if not cards | moving | fitting:
            break
        out |= cards
        up |= fitting | beneath(game, moving)
        heads ^= moving
    return heads


cdef inline int list_moves(Graph* graph, const void* memory, Move* moves) noexcept nogil:
    cdef const Klondike* game = <Klondike*>graph
    cdef const Abstract* state = <const Abstract*>memory
    cdef uint64_t resting = state.up & ~state.heads & ~state.out
    cdef uint64_t room = with_room(state.up, resting)
    cdef uint64_t fitting = fitting_cards(game, room, state.heads, resting)
    cdef uint64_t wanted = ~state.out & ~held_up(state.out), returning = 0, cards
    cdef uint64_t offered = state.talon & ~game.dealt | in_pass(game, state.talon, state.waste_size)
    cdef int suit, count
    cdef uint64_t deadlocked = deadlocked_heads(game, state)
    graph.stuck &= deadlocked or state.heads
    if deadlocked:
        return 0
    if state.redeals and state.waste_size:
        offered |= in_pass(game, state.talon, 0)
    for suit in range(4 if game.worry_back else 0):
        cards = state.out & ~state.up & suit_of(suit)
        returning |= bit(highest(cards)) if cards else 0
    count = add_moves(moves, 0, wanted & state.up & room, FOUNDATION)
    count = add_moves(moves, count, fitting & state.up & state.heads, TO_REST)
    count = add_moves(moves, count, wanted & offered, FOUNDATION)
    count = add_moves(moves, count, fitting & offered, TO_REST)
    return add_moves(moves, count, fitting & returning, TO_REST)


cdef inline void take_dealt(const Klondike* game, Abstract* state, int card) noexcept nogil:
    """Spends a redeal only if it must, since a spare one forbids no move."""
    if state.redeals != UNLIMITED and not has(in_pass(game, state.talon, state.waste_size), card):
        state.redeals -= 1
    state.waste_size = count_bits(state.talon & game.earlier[card])
    # A fresh pass can deal on to any of these wastes.
    if state.redeals == UNLIMITED and (
        state.waste_size % game.draw == 0
        or state.waste_size + 1 == count_bits(state.talon & game.dealt)
    ):
        state.waste_size = 0


cdef inline void make(Graph* graph, void* memory, Move move) noexcept nogil:
    cdef const Klondike* game = <Klondike*>graph
    cdef Abstract* state = <Abstract*>memory
    cdef int card = card_of(move)
    if has(state.talon & game.dealt, card):
        take_dealt(game, state, card)
    if has(state.heads, card):
        state.up |= game.beneath[card]
    state.heads &= ~bit(card)
    state.talon &= ~bit(card)
    if target_of(move) == FOUNDATION:
        state.up &= ~bit(card)
        state.out |= bit(card)
    else:
        state.up |= bit(card)
        state.out &= ~bit(card)
    set_aside(game, state)


cdef inline Key key(Graph* graph, const void* memory) noexcept nogil:
    cdef const Abstract* state = <const Abstract*>memory
    cdef uint64_t words[3]
    words[0] = state.heads | state.talon  # each card can be in only one of them
    words[1] = state.up << 8 | state.waste_size
    words[2] = state.out << 8 | state.redeals
    return key_of_words(words, 3)


cdef inline bint is_won(Graph* graph, const void* state) noexcept nogil:
    return (<const Abstract*>state).out == ALL_CARDS


cdef inline void read_column(
    Klondike* game, Abstract* state, const uint8_t* cards, int size
) noexcept nogil:
    cdef uint64_t run = 0
    cdef int index, card
    for index in range(size):
        card = face_of(cards[index])
        if index == 0:
            game.bottoms |= bit(card)
        if index == 0 or cards[index - 1] & UNSEEN or not has(
            opposites(bit(cards[index - 1])) >> 4, card
        ):
            state.heads |= bit(card)
            game.beneath[card], run = run, 0
        run |= bit(card)
    state.up |= run


cdef inline void read_talon(
    Klondike* game, Abstract* state, const uint8_t* cards, int size, int most_dealt
) noexcept nogil:
    cdef int index, card
    for index in range(size):
        card = face_of(cards[index])
        state.talon |= bit(card)
        if game.dealt_count < most_dealt:
            game.order[game.dealt_count], game.earlier[card] = card, game.dealt
            game.dealt |= bit(card)
            game.dealt_count += 1


cdef inline void easier_klondike(
    Klondike* game, Abstract* state, const Layout* layout, int draw, bint worry_back,
    uint64_t free, int most_dealt,
) noexcept nogil:
    cdef int index, top, waste_size = area_size(layout, AT_WASTE)
    memset(game, 0, sizeof(Klondike))
    memset(state, 0, sizeof(Abstract))
    game.graph = Graph(sizeof(Abstract), list_moves, make, key, is_won, ALL_CARDS)
    game.columns, game.draw, game.worry_back = layout.counts[<int>AT_PILE], draw, worry_back
    game.free = free
    for index in range(game.columns):
        read_column(game, state, cards_of(layout, index), size_of(layout, index))
    read_talon(game, state, area_cards(layout, AT_WASTE), waste_size, most_dealt)
    read_talon(game, state, area_cards(layout, AT_STOCK), area_size(layout, AT_STOCK), most_dealt)
    for index in range(area_size(layout, AT_FOUNDATION)):
        top = area_cards(layout, AT_FOUNDATION)[index]
        state.out |= suit_of(top) & (2 * bit(top) - 1)
    state.waste_size = min(waste_size, game.dealt_count)
    # No card needs more than one redeal, so that many are as good as any number.
    state.redeals = layout.redeals if 0 <= layout.redeals < game.dealt_count else UNLIMITED
    set_aside(game, state)
