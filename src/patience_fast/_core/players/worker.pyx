from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from patience_fast._core.base.clones cimport HAS_SIMD
from patience_fast._core.board.rules cimport AnyState, Move
from patience_fast._core.players.fair cimport play_fair
from patience_fast._core.players.simple cimport play_greedy, play_random, rollouts_win
from patience_fast._core.position.convert cimport moves_to_python
from patience_fast._core.position.core cimport PositionCore
from patience_fast._core.search.best_first cimport search_best_first
from patience_fast._core.search.engine cimport Engine
from patience_fast._core.search.metric cimport Metric
from patience_fast._core.search.search cimport (
    BY_CALLER, BY_MOVES, BY_NODES, LOST, NOT_STOPPED, UNKNOWN, WON, Search, begin_search, give_up,
    nanoseconds_now, raise_failure, release_memory,
)
from patience_fast._core.search.shorten cimport shorten_line
from patience_fast._core.search.shortest cimport drop_detours, find_shorter, find_shortest
from patience_fast._core.search.team cimport TeamThreads


cdef enum:
    # Moves that shortening may try: about 50 ms at the very most, so Ctrl-C is not held up.
    SHORTENING_EFFORT = 400_000


cdef class Worker:
    def __cinit__(self, settings):
        self.search = <Search*>malloc(sizeof(Search))
        if self.search == NULL:
            raise MemoryError()
        memset(self.search, 0, sizeof(Search) - sizeof(self.search.solution))
        self.search.max_nodes = settings.max_nodes
        self.search.max_nanoseconds = settings.max_nanoseconds
        self.search.max_memory = settings.max_memory
        self.search.pruning = settings.pruning
        self.search.rollouts = settings.rollouts
        if settings.cancellation is not None:  # whoever plays with this worker holds the settings
            self.search.cancelled = <const int*><char*>settings.cancellation.flag
        if settings.threads > 1:
            self.threads = TeamThreads(settings.threads)
        self.own_search = settings.own_search
        self.shorten = settings.shorten
        self.shortest = settings.shortest
        self.seed = settings.seed
        self.max_moves = settings.max_moves
        self.effort = settings.effort
        self.player = settings.player_code
        if self.player == FAIR:  # its effort bounds its work
            self.search.max_nodes = 1ULL << 62
        self.moves = self.search.solution
        if self.player != SOLVER:
            self.moves = <Move*>malloc((self.max_moves + 1) * sizeof(Move))
            if self.moves == NULL:
                raise MemoryError()

    def __dealloc__(self):
        if self.player != SOLVER:
            free(self.moves)
        if self.search != NULL:
            release_memory(self.search)
            free(self.search)

    def play_position(self, PositionCore board not None):
        """The verdict, moves, nodes, seconds, stop code and lower bound. The position stays."""
        cdef AnyState state
        cdef Engine engine = board.engine
        cdef int64_t started = nanoseconds_now()
        cdef int verdict
        memcpy(&state, board.state, engine.rules.state_size)
        if self.threads is not None:
            self.threads.lead(self.search)
        with nogil:
            verdict = self.play(engine, &state)
        if self.threads is not None:
            self.threads.finish()
        raise_failure(self.search)
        seconds = (nanoseconds_now() - started) / 1e9
        moves = moves_to_python(engine, self.moves, self.search.length)
        stop = <int>self.search.stopped_by
        return verdict, moves, self.search.nodes, seconds, stop, self.lower_bound

    cdef int play(self, Engine engine, void* state) noexcept nogil:
        cdef Search* search = self.search
        begin_search(search)
        self.lower_bound = -1
        if engine.rules.is_won(state):
            self.lower_bound += self.shortest
            return WON
        if self.player == SOLVER:
            return self.solve(engine, state)
        if self.player == RANDOM:
            search.length = play_random(engine, state, self.seed, self.moves, self.max_moves)
        elif self.player == GREEDY:
            search.length = play_greedy(engine, state, self.moves, self.max_moves)
        else:
            search.length = play_fair(
                search, engine, state, self.seed, self.effort, self.moves, self.max_moves
            )
        search.nodes += search.length
        if engine.rules.is_won(state):
            return WON
        if search.stopped_by != NOT_STOPPED:  # with more time or memory it might have won
            return UNKNOWN
        if search.length == self.max_moves:  # part of the player: some would go round for ever
            search.stopped_by = BY_MOVES
        return LOST

    cdef bint has_simd(self, Engine engine) noexcept nogil:
        if engine.knowledge.simd_rollouts == NULL or self.player != SOLVER or self.shorten:
            return False
        return HAS_SIMD and self.own_search and self.search.rollouts

    cdef int play_pack(self, Engine engine, const uint8_t* pack, int first_outcome) noexcept nogil:
        cdef Search* search = self.search
        cdef AnyState state
        if first_outcome > 0 and <uint64_t>first_outcome <= search.max_nodes:
            search.nodes = search.length = first_outcome
            search.stopped_by = NOT_STOPPED
            return WON
        engine.rules.deal(&engine.rules, &state, pack)
        if first_outcome >= 0:
            return self.play(engine, &state)
        begin_search(search)
        search.nodes, search.has_lost_first_rollout = -first_outcome, True
        return self.solve(engine, &state)

    cdef int solve(self, Engine engine, const void* state) noexcept nogil:
        cdef Search* search = self.search
        cdef bint shared = engine.knowledge.solve == NULL or not self.own_search
        cdef int verdict
        if engine.knowledge.solve == NULL and search.rollouts and rollouts_win(
            search, engine, state
        ):
            verdict = WON
        elif shared:
            verdict = search_best_first(search, engine, state)
        else:
            verdict = engine.knowledge.solve(search, state)
        if search.team != NULL:
            self.threads.dismiss()
        # Searches look at the count only now and then; this makes the limit exact.
        if search.nodes > search.max_nodes:
            search.nodes = search.max_nodes
            verdict = give_up(search, BY_NODES)
        if verdict != UNKNOWN and search.stopped_by != BY_CALLER:
            search.stopped_by = NOT_STOPPED
        if verdict != WON:
            search.length = 0
            return verdict
        if shared:
            search.length = shorten_line(
                &engine.rules, state, search.solution, search.length, SHORTENING_EFFORT
            )
        drop_detours(search, &engine.rules, <const Metric*>engine.knowledge.metric, state)
        if (self.shorten or self.shortest) and search.stopped_by == NOT_STOPPED:
            find_shorter(search, engine, state)
        if self.shortest:
            self.lower_bound = find_shortest(search, engine, state)
            search.nodes = min(search.nodes, search.max_nodes)
        return verdict
