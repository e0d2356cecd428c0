# Many games, shared out among threads that each call `work` and hold no GIL while they play.

cimport cython
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

from patience_fast._core.base.portable cimport add64, load32, load64, store32
from patience_fast._core.base.simd cimport LANES
from patience_fast._core.batch.columns cimport HeldArray
from patience_fast._core.board.layout cimport MAX_CARDS
from patience_fast._core.board.rules cimport NO_MOVE, AnyState, Move
from patience_fast._core.board.shuffle cimport NATIVE, pack_to_deal, packs_to_deal
from patience_fast._core.players.worker cimport Worker
from patience_fast._core.position.convert cimport moves_to_python
from patience_fast._core.position.core cimport PositionCore
from patience_fast._core.search.engine cimport Engine
from patience_fast._core.search.search cimport BY_MACHINE, WON, nanoseconds_now, raise_failure


cdef enum:
    # Threads claim more games at a time while a claim takes fewer nodes than this: easy deals then
    # share no cache lines and fill SIMD rollouts, and hard ones are still shared out singly.
    CHEAP_CLAIM_NODES = 20_000
    LARGEST_CLAIM = 512
    OWN_PACKS = -1  # in place of a numbering, as in `_bulk/packs.py`


cdef class Job:
    cdef readonly Py_ssize_t size
    cdef int64_t claimed
    cdef int cancelled

    @property
    def is_all_claimed(self):
        return load64(&self.claimed) >= self.size

    def cancel(self):
        store32(&self.cancelled, 1)

    def work(self, settings):
        """Plays games until none is left or the job is cancelled."""
        self.work_with(Worker(settings))

    def work_with(self, Worker worker not None):
        """As `work`, for a thread that keeps its worker's memory from job to job."""
        worker.search.cancelled = &self.cancelled
        with nogil:
            self.play_claims(worker)
        raise_failure(worker.search)

    @cython.final
    cdef inline bint must_end(self, Worker worker) noexcept nogil:
        return worker.search.stopped_by == BY_MACHINE or load32(&self.cancelled)

    cdef void play_claims(self, Worker worker) noexcept nogil:
        cdef Py_ssize_t first, end, claim = 1
        while not load32(&self.cancelled):
            first = add64(&self.claimed, claim)
            if first >= self.size:
                return
            end = min(first + claim, self.size)
            worker.nodes = 0
            while first < end:
                first += self.play(worker, first, end - first)
                if self.must_end(worker):
                    return
            if worker.nodes < CHEAP_CLAIM_NODES:
                claim = min(2 * claim, LARGEST_CLAIM)
            else:
                claim = max(claim // 2, 1)

    cdef int play(self, Worker worker, Py_ssize_t first, Py_ssize_t claimed) noexcept nogil:
        """Plays one or more of the games claimed, from the first on, and gives their number."""
        return 1


cdef class DealJob(Job):
    """Plays deals that have been checked, into arrays of int8, int32 and uint64.

    The deals are uint64 numbers or, with the numbering OWN_PACKS, a pack of card codes each.
    """

    cdef Engine engine
    cdef int numbering, pack_size
    cdef HeldArray deals, verdicts, lengths, nodes

    def __cinit__(self, Engine engine not None, int numbering, deals, verdicts, lengths, nodes):
        cdef uint8_t pack[MAX_CARDS]
        self.engine = engine
        self.numbering = numbering
        self.size = len(deals)
        self.pack_size = pack_to_deal(&engine.rules, NATIVE, 0, 0, pack)
        deal_size = <size_t>self.pack_size if numbering == OWN_PACKS else sizeof(uint64_t)
        self.deals = HeldArray(deals, self.size, deal_size, False)
        self.verdicts = HeldArray(verdicts, self.size, sizeof(int8_t), True)
        self.lengths = HeldArray(lengths, self.size, sizeof(int32_t), True)
        self.nodes = HeldArray(nodes, self.size, sizeof(uint64_t), True)

    cdef const uint8_t* packs_from(self, Py_ssize_t first, int count, uint8_t* room) noexcept nogil:
        cdef const uint64_t* numbers = <const uint64_t*>self.deals.view.buf + first
        if self.numbering == OWN_PACKS:
            return <const uint8_t*>self.deals.view.buf + first * self.pack_size
        packs_to_deal(&self.engine.rules, self.numbering, numbers, count, room)
        return room

    cdef int play(self, Worker worker, Py_ssize_t first, Py_ssize_t claimed) noexcept nogil:
        cdef uint8_t room[LANES * MAX_CARDS]
        cdef int outcomes[LANES]
        cdef int lane, count = min(claimed, <Py_ssize_t>LANES)
        cdef const uint8_t* packs = self.packs_from(first, count, room)
        memset(outcomes, 0, sizeof(outcomes))
        if count == LANES and worker.has_simd(self.engine):
            self.engine.knowledge.simd_rollouts(packs, outcomes)
        for lane in range(count):
            (<int8_t*>self.verdicts.view.buf)[first + lane] = worker.play_pack(
                self.engine, packs + lane * self.pack_size, outcomes[lane]
            )
            (<int32_t*>self.lengths.view.buf)[first + lane] = worker.search.length
            (<uint64_t*>self.nodes.view.buf)[first + lane] = worker.search.nodes
            worker.nodes += worker.search.nodes
            if self.must_end(worker):
                break
        return count


cdef class MoveJob(Job):
    """Solves `states[rows[i]]` after the legal move `moves[i]`, or as it stands for NO_MOVE.

    It writes each verdict, and the first move of each solution or else NO_MOVE.
    """

    cdef Engine engine
    cdef HeldArray states, rows, moves, verdicts, first_moves

    def __cinit__(self, Engine engine not None, states, rows, moves, verdicts, first_moves):
        self.engine = engine
        self.size = len(rows)
        self.states = HeldArray(states, len(states), 1, False)
        self.rows = HeldArray(rows, self.size, sizeof(Py_ssize_t), False)
        self.moves = HeldArray(moves, self.size, sizeof(Move), False)
        self.verdicts = HeldArray(verdicts, self.size, sizeof(int8_t), True)
        self.first_moves = HeldArray(first_moves, self.size, sizeof(Move), True)

    cdef int play(self, Worker worker, Py_ssize_t first, Py_ssize_t claimed) noexcept nogil:
        cdef Py_ssize_t size = self.engine.rules.state_size
        cdef Py_ssize_t row = (<const Py_ssize_t*>self.rows.view.buf)[first]
        cdef Move move = (<const Move*>self.moves.view.buf)[first]
        cdef AnyState state
        cdef int verdict
        memcpy(&state, <const char*>self.states.view.buf + row * size, size)
        if move != NO_MOVE:
            self.engine.rules.make(&state, move)
        verdict = worker.play(self.engine, &state)
        worker.nodes += worker.search.nodes
        (<int8_t*>self.verdicts.view.buf)[first] = verdict
        (<Move*>self.first_moves.view.buf)[first] = (
            worker.moves[0] if verdict == WON and worker.search.length else <Move>NO_MOVE
        )
        return 1


cdef struct Entry:
    void* engine  # kept alive by PositionJob.engines
    void* state
    Move* moves
    uint64_t nodes
    int64_t nanoseconds
    int verdict
    int length
    int stopped_by
    int lower_bound


cdef class PositionJob(Job):
    """Plays positions of any games, as they stood when the job was made."""

    cdef list engines
    cdef Entry* entries

    def __cinit__(self, tuple boards not None):
        cdef PositionCore board
        cdef Py_ssize_t index
        self.entries = <Entry*>calloc(len(boards) + 1, sizeof(Entry))
        if self.entries == NULL:
            raise MemoryError()
        self.size = len(boards)
        self.engines = []
        for index, board in enumerate(boards):
            self.engines.append(board.engine)
            self.entries[index].engine = <void*>board.engine
            self.entries[index].state = malloc(board.engine.rules.state_size)
            if self.entries[index].state == NULL:
                raise MemoryError()
            memcpy(self.entries[index].state, board.state, board.engine.rules.state_size)

    def __dealloc__(self):
        cdef Py_ssize_t index
        for index in range(self.size):
            free(self.entries[index].state)
            free(self.entries[index].moves)
        free(self.entries)

    def outcomes(self):
        """One for each position, as from `Worker.play_position`."""
        return [outcome_of(&self.entries[index]) for index in range(self.size)]

    cdef int play(self, Worker worker, Py_ssize_t first, Py_ssize_t claimed) noexcept nogil:
        cdef Entry* entry = &self.entries[first]
        cdef int64_t started = nanoseconds_now()
        entry.verdict = worker.play(<Engine>entry.engine, entry.state)
        entry.nanoseconds = nanoseconds_now() - started
        entry.nodes = worker.search.nodes
        worker.nodes += entry.nodes
        entry.stopped_by, entry.lower_bound = worker.search.stopped_by, worker.lower_bound
        entry.moves = <Move*>malloc((worker.search.length + 1) * sizeof(Move))
        if entry.moves == NULL:
            worker.search.stopped_by = BY_MACHINE
            return 1
        entry.length = worker.search.length
        memcpy(entry.moves, worker.moves, entry.length * sizeof(Move))
        return 1


cdef tuple outcome_of(const Entry* entry):
    moves = moves_to_python(<Engine>entry.engine, entry.moves, entry.length)
    seconds = entry.nanoseconds / 1e9
    return entry.verdict, moves, entry.nodes, seconds, entry.stopped_by, entry.lower_bound
