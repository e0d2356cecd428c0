# The rules table of any described game. Its first two options hold the address of its Tables.

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport malloc
from libc.string cimport memcpy, memset

from patience_fast._core.base cimport clones  # no-cython-lint
from patience_fast._core.board.layout cimport (
    AT_CELL, AT_FOUNDATION, AT_STOCK, AT_WASTE, Layout, add_place, area_size, card_count,
    clear_layout, first_place,
)
from patience_fast._core.board.rules cimport DEAL, Move, Rules, card_of
from patience_fast._core.board.zobrist cimport key_of_layout
from patience_fast._core.search.engine cimport Engine
from patience_fast._described.engine.goal cimport is_won
from patience_fast._described.engine.make cimport (
    Transfer, make_deal, read_move, reverse, shift_cards,
)
from patience_fast._described.engine.masks cimport note_all
from patience_fast._described.engine.moves cimport list_moves, list_plain_moves
from patience_fast._described.engine.opening cimport arrange_as_pysol, deal_opening
from patience_fast._described.engine.state cimport State, area_of, cards_in, size_at, starts_of
from patience_fast._described.engine.tables cimport Tables


cdef extern from *:
    """
    static int list_by_masks(const void*, uint16_t*) PATIENCE_FAST_CLONED;
    static int list_without_copies(const void*, uint16_t*) PATIENCE_FAST_CLONED;
    static int list_with_copies(const void*, uint16_t*) PATIENCE_FAST_CLONED;
    static void deal_stock(void*) PATIENCE_FAST_CLONED;
    static void make_plain(void*, uint16_t) PATIENCE_FAST_CLONED;
    static void make_other(void*, uint16_t) PATIENCE_FAST_CLONED;
    """


cdef inline const Tables* tables_of(const Rules* rules) noexcept nogil:
    cdef const Tables* tables
    memcpy(&tables, rules.options, sizeof(tables))
    return tables


cdef int list_pack(const Rules* rules, uint8_t* pack) noexcept nogil:
    memcpy(pack, tables_of(rules).listed_pack, tables_of(rules).pack_size)
    return tables_of(rules).pack_size


cdef void deal(const Rules* rules, void* state, const uint8_t* pack) noexcept nogil:
    deal_opening(tables_of(rules), <State*>state, pack)


cdef void arrange_pysol(const Rules* rules, uint8_t* pack) noexcept nogil:
    arrange_as_pysol(tables_of(rules), pack)


cdef void load(const Rules* rules, void* memory, const Layout* layout) noexcept nogil:
    cdef const Tables* tables = tables_of(rules)
    cdef State* state = <State*>memory
    cdef uint8_t* starts = starts_of(state)
    cdef int foundations = tables.places - tables.foundation
    memset(state, 0, tables.state_size)
    state.tables, state.base = tables, layout.base
    state.redeals = layout.redeals if tables.redeals > 0 else tables.redeals
    memset(starts, card_count(layout), 8 * tables.words)
    memcpy(starts, layout.starts, tables.stock + 1)
    starts[tables.waste] = starts[tables.stock] + area_size(layout, AT_STOCK)
    starts[tables.cells] = starts[tables.waste] + area_size(layout, AT_WASTE)
    memcpy(
        starts + tables.foundation, &layout.starts[first_place(layout, AT_FOUNDATION)], foundations
    )
    memcpy(cards_in(state), layout.cards, card_count(layout))
    reverse(cards_in(state) + starts[tables.stock], size_at(state, tables.stock))
    note_all(state)


cdef void describe(const Rules* rules, const void* memory, Layout* layout) noexcept nogil:
    cdef const State* state = <const State*>memory
    cdef const Tables* tables = state.tables
    cdef int place, cell
    layout.redeals = state.redeals if tables.redeals > 0 else -1
    layout.base, layout.is_wide = state.base, tables.is_wide
    for place in range(tables.places):
        if place != tables.cells:
            add_place(layout, area_of(tables, place), size_at(state, place))
            continue
        for cell in range(tables.cell_count):
            add_place(layout, AT_CELL, cell < size_at(state, place))
    memcpy(layout.cards, cards_in(state), card_count(layout))
    reverse(&layout.cards[layout.starts[tables.stock]], size_at(state, tables.stock))


cdef int list_by_masks "list_by_masks"(const void* state, Move* moves) noexcept nogil:
    return 0 if is_won(<const State*>state) else list_plain_moves(<const State*>state, moves)


cdef int list_without_copies "list_without_copies"(const void* state, Move* moves) noexcept nogil:
    return 0 if is_won(<const State*>state) else list_moves(<const State*>state, False, moves)


cdef int list_with_copies "list_with_copies"(const void* state, Move* moves) noexcept nogil:
    return 0 if is_won(<const State*>state) else list_moves(<const State*>state, True, moves)


cdef void deal_stock "deal_stock"(void* state) noexcept nogil:
    make_deal(<State*>state)


cdef void make_plain "make_plain"(void* state, Move move) noexcept nogil:
    if move == DEAL:
        deal_stock(state)
    else:
        shift_cards(<State*>state, read_move(<State*>state, move, True), card_of(move), True)


cdef void make_other "make_other"(void* memory, Move move) noexcept nogil:
    cdef State* state = <State*>memory
    cdef Transfer it
    if move == DEAL:
        deal_stock(state)
    else:
        it = read_move(state, move, False)
        shift_cards(state, it, cards_in(state)[it.index], False)


cdef uint64_t key(const void* state) noexcept nogil:
    cdef Layout layout
    clear_layout(&layout)
    describe(NULL, state, &layout)
    return key_of_layout(&layout, 0)


cdef bint has_won(const void* state) noexcept nogil:
    return is_won(<const State*>state)


STATE_HEAD = sizeof(State) - sizeof(uint64_t)  # the bytes before its `words`


def make_engine(dict values, int max_moves, bint has_own_pack):
    """From what `tables.compile_tables` gives."""
    cdef Engine engine = Engine()
    cdef Tables filled = values
    cdef Tables* tables = <Tables*>malloc(sizeof(Tables))  # for good, as the engine is
    if tables == NULL:
        raise MemoryError()
    tables[0] = filled
    memcpy(engine.rules.options, &tables, sizeof(tables))
    engine.rules.state_size, engine.rules.max_moves = tables.state_size, max_moves
    if has_own_pack:
        engine.rules.list_pack = list_pack
    engine.rules.deal, engine.rules.arrange_pysol = deal, arrange_pysol
    engine.rules.load, engine.rules.describe = load, describe
    engine.rules.legal_moves = list_without_copies
    if tables.is_plain:
        engine.rules.legal_moves = list_by_masks
    elif tables.has_copies:
        engine.rules.legal_moves = list_with_copies
    engine.rules.make = make_plain if tables.is_plain else make_other
    engine.rules.key, engine.rules.is_won = key, has_won
    return engine
