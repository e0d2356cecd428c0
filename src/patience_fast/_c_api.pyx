# The functions behind include/patience_fast.h, and the way in for a plug-in's rules.
# Other people's extensions have this module's name compiled in, so it can never move.

from cpython.pycapsule cimport PyCapsule_GetPointer, PyCapsule_IsValid, PyCapsule_New
from cpython.ref cimport PyObject, Py_INCREF, Py_XDECREF
from libc.stdint cimport UINT64_MAX, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

cimport patience_fast as header
from patience_fast cimport api_t, layout_t, result_t, rules_t, solver_t, table_t, wide_layout_t
from patience_fast._capi.adapter cimport (
    export_layout, export_rules, import_layout, import_rules, narrow, widen,
)
from patience_fast._core.base.bits cimport bit
from patience_fast._core.base.portable cimport load32, store32
from patience_fast._core.board cimport layout as places, rules as core
from patience_fast._core.board.layout cimport Layout
from patience_fast._core.board.rules cimport AnyState, Move, Rules, layout_of
from patience_fast._core.board.shuffle cimport MICROSOFT, NATIVE, PYSOL, deal_number, pack_to_deal
from patience_fast._core.board.unseen cimport hide_unseen, sample_of
from patience_fast._core.board.zobrist cimport SECOND_KEY, key_of_layout
from patience_fast._core.players.worker cimport Worker
from patience_fast._core.position.convert cimport move_from_python, move_to_python
from patience_fast._core.position.core cimport PositionCore, new_position
from patience_fast._core.search.engine cimport Engine, candidates_of
from patience_fast._core.search.search cimport (
    ALL_PRUNING, LOST, UNKNOWN, WON, Search, begin_search, release_memory,
)
from patience_fast._core.search.transposition cimport (
    ADDED, NO_ROOM, PRESENT, Key128, KeyTable, add_key, has_key, open_key_table,
)

from patience_fast import _catalog, _settings
from patience_fast._model import position as positions
from patience_fast._values import errors, moves as python_moves


cdef enum:
    FIRST_TABLE_BITS = 8

cdef size_t FIRST_RULES_SIZE = 48 + 8 * sizeof(void*)  # of `pf_rules` in the first release

cdef struct PublicTable:
    KeyTable keys
    int cancelled  # never set: it keeps the table from taking the GIL to look for Ctrl-C
    Search memory


cdef class Solver:
    cdef Engine engine
    cdef Worker worker
    cdef int cancelled


cdef class PublicRules:
    cdef rules_t table


cdef dict public_rules = {}  # by engine; both last as long as the process


cdef Engine engine_of(object game):
    return <Engine?>_catalog.game(game)._engine


cdef const rules_t* wide_rules_of(object game) except NULL:
    cdef Engine engine = engine_of(game)
    cdef PublicRules held = public_rules.get(engine)
    if held is None:
        held = PublicRules()
        export_rules(&engine.rules, engine.coding is not None, &held.table)
        held = public_rules.setdefault(engine, held)
    return &held.table


cdef const rules_t* rules_of(object game) except NULL:
    cdef const rules_t* rules = wide_rules_of(game)
    if rules.describe == NULL:
        raise errors.PatienceError(
            f"{_catalog.game(game).name} is a wide game, which pf_layout cannot describe: "
            "take its rules from wide_rules_of"
        )
    return rules


cdef int numbering_of(object game) except -1:
    return _catalog.game(game)._numbering(None).code


cdef int state_from_python(const rules_t* rules, void* state, object position) except -1:
    positions.require_position(position)
    cdef PositionCore board = <PositionCore?>position
    if wide_rules_of(board.game) != rules:
        raise errors.PatienceError(f"these rules are not those of '{board.game}'")
    memcpy(state, board.state, rules.state_size)
    return 0


cdef object state_to_python(object game, const void* state):
    return new_position(positions.Position, _catalog.game(game), state)


cdef int narrow_move_from_python(object move) except -1:
    cdef int code = python_moves.Move(move)._code
    if not is_narrow_move(code):
        raise errors.OutOfRangeError(f"{move} is a wide game's move: use wide_move_from_python")
    return code


cdef bint is_narrow_move(int move) noexcept:
    cdef int target = move >> 8
    cdef bint has_target = target <= core.CELL or 0 <= target - core.EMPTY_PILE < header.MAX_PILES
    return move == core.DEAL or (has_target and core.card_of(move) < places.PACK_SIZE)


cdef object narrow_move_to_python(Move move):
    if not is_narrow_move(move):
        raise errors.OutOfRangeError(f"{move:#06x} is not the code of a move")
    return python_moves.move_from_code(move)


cdef int wide_move_from_python(object game, object move) except -1:
    game = _catalog.game(game)
    game.encode(move)
    return move_from_python(game._engine, python_moves.Move(move))


cdef object wide_move_to_python(object game, Move move):
    game = _catalog.game(game)
    if move not in game._actions.codes:
        raise errors.OutOfRangeError(f"{move:#06x} is not the code of a move of {game.name}")
    return move_to_python(game._engine, move)


cdef inline bint is_deal(uint64_t number, int numbering) noexcept nogil:
    return (
        numbering == NATIVE
        or (numbering == MICROSOFT and 0 < number < 1ULL << 33)
        or (numbering == PYSOL and 0 < number)
    )


cdef int deal(const rules_t* table, void* state, uint64_t number, int numbering) noexcept nogil:
    cdef Rules rules
    if not is_deal(number, numbering):
        return -1
    import_rules(table, &rules)
    deal_number(&rules, state, numbering, number, 0)
    return 0


cdef int wide_pack(
    const rules_t* table, uint8_t* pack, uint64_t number, int numbering
) noexcept nogil:
    cdef Rules rules
    import_rules(table, &rules)
    return pack_to_deal(&rules, numbering, number, 0, pack) if is_deal(number, numbering) else -1


cdef void describe(const rules_t* table, const void* state, Layout* layout) noexcept nogil:
    cdef Rules rules
    import_rules(table, &rules)
    layout_of(&rules, state, layout)


cdef void wide_describe(const rules_t* table, const void* state, wide_layout_t* out) noexcept nogil:
    cdef Layout layout
    describe(table, state, &layout)
    export_layout(&layout, out)


cdef void wide_load(const rules_t* table, void* state, const wide_layout_t* source) noexcept nogil:
    cdef Rules rules
    cdef Layout layout
    import_rules(table, &rules)
    import_layout(source, &layout)
    rules.load(&rules, state, &layout)


cdef uint64_t layout_key(const layout_t* source) noexcept nogil:
    cdef Layout layout
    widen(source, &layout)
    return key_of_layout(&layout, 0)


cdef uint64_t check_key(const rules_t* table, const void* state) noexcept nogil:
    cdef Layout layout
    describe(table, state, &layout)
    return key_of_layout(&layout, SECOND_KEY)


cdef uint64_t unseen_cards(const layout_t* source) noexcept nogil:
    cdef Layout layout
    cdef uint64_t unseen = 0
    cdef int index
    widen(source, &layout)
    for index in range(places.card_count(&layout)):
        if layout.cards[index] & places.UNSEEN:
            unseen |= bit(places.face_of(layout.cards[index]))
    return unseen


cdef void hide_unseen_cards(layout_t* source) noexcept nogil:
    cdef Layout layout
    widen(source, &layout)
    hide_unseen(&layout)
    narrow(&layout, source)


cdef void sample(const rules_t* table, const void* state, uint64_t seed, void* out) noexcept nogil:
    cdef Rules rules
    import_rules(table, &rules)
    sample_of(&rules, state, seed, out)


cdef table_t* table_new(size_t max_memory) noexcept nogil:
    cdef PublicTable* table = <PublicTable*>calloc(1, sizeof(PublicTable))
    if table == NULL:
        return NULL
    table.memory.max_memory = min(max_memory, <size_t>-1 >> 2)
    table.memory.max_nodes = UINT64_MAX >> 1
    table.memory.max_nanoseconds = -1
    table.memory.cancelled = &table.cancelled
    if not open_key_table(&table.keys, &table.memory, FIRST_TABLE_BITS):
        table_free(<table_t*>table)
        return NULL
    return <table_t*>table


cdef void table_free(table_t* table) noexcept nogil:
    if table != NULL:
        release_memory(&(<PublicTable*>table).memory)
        free(table)


cdef void table_clear(table_t* handle) noexcept nogil:
    cdef PublicTable* table = <PublicTable*>handle
    table.memory.high_water = 0  # keeps the memory, so that opening the table cannot fail
    begin_search(&table.memory)
    open_key_table(&table.keys, &table.memory, FIRST_TABLE_BITS)


cdef int table_add(table_t* handle, uint64_t key, uint64_t check) noexcept nogil:
    cdef PublicTable* table = <PublicTable*>handle
    cdef int answer = add_key(&table.keys, &table.memory, Key128(check, key))
    return PRESENT if answer == NO_ROOM and table_has(handle, key, check) else answer


cdef bint table_has(const table_t* table, uint64_t key, uint64_t check) noexcept nogil:
    return has_key(&(<const PublicTable*>table).keys, Key128(check, key))


cdef solver_t* solver_new(object game, object limits) except NULL:
    cdef Solver solver = Solver()
    solver.engine = engine_of(game)
    solver.worker = Worker(_settings.checked_settings("solver", **checked_limits(limits)))
    solver.worker.search.cancelled = &solver.cancelled
    Py_INCREF(solver)
    return <solver_t*><PyObject*>solver


cdef dict checked_limits(object limits):
    if <PyObject*>limits == NULL or limits is None:
        return {}
    if not isinstance(limits, dict):
        raise TypeError(f"limits are a dict or None, not {type(limits).__name__}")
    known = ("max_nodes", "max_seconds", "max_memory", "shorten")
    for name in limits:
        if name not in known:
            raise errors.unknown_name("limit", str(name), known)
    return dict(limits)


cdef void solver_free(solver_t* solver) noexcept:
    Py_XDECREF(<PyObject*>solver)


cdef int solve(solver_t* solver, const void* state, result_t* result) noexcept nogil:
    cdef result_t unwanted
    return solve_with(<Solver><PyObject*>solver, state, result if result != NULL else &unwanted)


cdef int solve_with(Solver solver, const void* state, result_t* result) noexcept nogil:
    cdef AnyState copy
    cdef int verdict = UNKNOWN
    result.moves, result.nodes, result.length = solver.worker.moves, 0, 0
    if not load32(&solver.cancelled):
        memcpy(&copy, state, solver.engine.rules.state_size)
        verdict = solver.worker.play(solver.engine, &copy)
        result.nodes, result.length = solver.worker.search.nodes, solver.worker.search.length
    return verdict


cdef void solver_cancel(solver_t* solver) noexcept nogil:
    store32(&(<Solver><PyObject*>solver).cancelled, 1)


cdef int candidate_moves(const solver_t* solver, const void* state, Move* moves) noexcept nogil:
    return candidates_of((<Solver><PyObject*>solver).engine, state, moves, ALL_PRUNING)


def plugin_engine(str name, table, options):
    """An engine with a checked copy of a plug-in's rules, and no knowledge beyond them."""
    if not PyCapsule_IsValid(table, "patience_fast.rules"):
        raise TypeError(f"{name}: rules_table() must return what export_rules gives, not {table!r}")
    cdef const rules_t* rules = <const rules_t*>PyCapsule_GetPointer(table, "patience_fast.rules")
    cdef PublicRules held = PublicRules()
    cdef Engine engine = Engine()
    if rules.version != header.API_VERSION or rules.size < FIRST_RULES_SIZE:
        raise ImportError(
            f"{name} has a rules table of version {rules.version} and {rules.size} bytes, but this "
            f"patience_fast has version {header.API_VERSION} and {sizeof(rules_t)} bytes: "
            "rebuild the plug-in"
        )
    # Tables grow at their end, by optional slots: those that an older one lacks are left NULL.
    memset(&held.table, 0, sizeof(rules_t))
    memcpy(&held.table, rules, min(<size_t>rules.size, sizeof(rules_t)))
    check_plugin_rules(name, &held.table, len(options))
    held.table.size = sizeof(rules_t)
    held.table.state_size = (rules.state_size + 7) & ~7
    for index, value in enumerate(options):
        held.table.options[index] = value
    import_rules(&held.table, &engine.rules)
    public_rules[engine] = held
    return engine


cdef int check_plugin_rules(str name, const rules_t* rules, Py_ssize_t option_count) except -1:
    for what, value, low, high in (
        ("state_size", rules.state_size, 1, core.MAX_STATE_SIZE),
        ("max_moves", rules.max_moves, 1, header.MAX_MOVES),
        ("the number of options", option_count, 0, core.MAX_OPTIONS),
    ):
        if not low <= value <= high:
            raise ImportError(f"{name}: {what} must be from {low} to {high}, not {value}")
    for slot, is_missing in (
        ("deal", rules.deal == NULL),
        ("load", rules.load == NULL),
        ("describe", rules.describe == NULL),
        ("legal_moves", rules.legal_moves == NULL),
        ("make", rules.make == NULL),
        ("key", rules.key == NULL),
        ("is_won", rules.is_won == NULL),
    ):
        if is_missing:
            raise ImportError(f"{name}: its rules table has no `{slot}`")
    return 0


assert [
    places.PACK_SIZE, places.NO_CARD, places.MAX_CARDS, places.MAX_PLACES, places.UNSEEN,
    places.AT_PILE, places.AT_RESERVE, places.AT_STOCK, places.AT_WASTE, places.AT_CELL,
    places.AT_FOUNDATION, core.MAX_OPTIONS, core.MAX_MOVES, core.FOUNDATION, core.CELL,
    core.EMPTY_PILE, core.DEAL, NATIVE, MICROSOFT, PYSOL, WON, LOST, UNKNOWN, ADDED, PRESENT,
    NO_ROOM,
] == [
    header.PACK_SIZE, header.NO_CARD, header.MAX_CARDS, header.MAX_PLACES, header.UNSEEN_FLAG,
    header.AT_PILE, header.AT_RESERVE, header.AT_STOCK, header.AT_WASTE, header.AT_CELL,
    header.AT_FOUNDATION, header.MAX_OPTIONS, header.MAX_WIDE_MOVES, header.FOUNDATION, header.CELL,
    header.EMPTY_PILE, header.DEAL, header.NATIVE, header.MS, header.PYSOL, header.WON, header.LOST,
    header.UNKNOWN, header.ADDED, header.PRESENT, header.FULL,
], "the core's numbers have drifted from the header's"

cdef api_t api
api.version = header.API_VERSION
api.size = sizeof(api_t)
api.rules_of = rules_of
api.numbering_of = numbering_of
api.state_from_python = state_from_python
api.state_to_python = state_to_python
api.move_from_python = narrow_move_from_python
api.move_to_python = narrow_move_to_python
api.deal = deal
api.layout_key = layout_key
api.check_key = check_key
api.unseen_cards = unseen_cards
api.hide_unseen = hide_unseen_cards
api.sample = sample
api.table_new = table_new
api.table_free = table_free
api.table_clear = table_clear
api.table_add = table_add
api.table_has = table_has
api.solver_new = solver_new
api.solver_free = solver_free
api.solve = solve
api.solver_cancel = solver_cancel
api.candidate_moves = candidate_moves
api.wide_rules_of = wide_rules_of
api.wide_move_from_python = wide_move_from_python
api.wide_move_to_python = wide_move_to_python
api.wide_describe = wide_describe
api.wide_load = wide_load
api.wide_pack = wide_pack
capsule = PyCapsule_New(&api, "patience_fast._c_api.capsule", NULL)
