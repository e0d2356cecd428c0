# Depth-first search with strongly connected components (Tarjan, 1972). Moves can be undone, so
# abstract states form cycles, and one is lost only together with all that it can reach.
#
# The core's tables hold one entry for a key, and here a state is compared with all that differ from
# it only in `barred`: hence the chained table. With a plain set of states in its place, Microsoft
# deal 3878212 takes 30 times the nodes.
#
# Each member of a team searches in its own order, and has its own undecided records. They share a
# component once it is proved hopeless, which holds whoever found it and with whatever stretch.

from libc.stdint cimport INT64_MAX, UINT64_MAX, uint64_t

from patience_fast._core.base.bits cimport ALL_CARDS, bit, lowest
from patience_fast._core.base.portable cimport load32, replace32
from patience_fast._core.base.random cimport random_member
from patience_fast._core.search.digest cimport digest
from patience_fast._core.search.pool cimport take
from patience_fast._core.search.search cimport must_stop
from patience_fast._core.search.shared_table cimport replace_shared, shared_value
from patience_fast._core.search.transposition cimport Key128, allocate_cleared, stops_at
from patience_fast._games.freecell.rules.state cimport Tableau
from patience_fast._games.freecell.solver.abstract_state cimport (
    GO_OUT, START_COLUMN, AbstractState, abstract_board, move_card, movers, play_safe_cards,
    reopen_choices,
)
from patience_fast._games.freecell.solver.pruning cimport SAFE_CARDS


cdef enum:
    # Its share of the work grows as a quick win gets less likely.
    FEWEST_MOVES_PER_CALL = 2
    MOST_MOVES_PER_CALL = 64
    NODES_PER_FURTHER_MOVE = 8192
    FIRST_SLOTS = 1024
    FIRST_STRETCH = 27
    STRETCH_DIVISOR = 3

# A hopeless state, as a team keeps it. The shared table gives the latest with the same `key.high`.
cdef struct Loss:
    uint64_t low
    uint64_t barred
    const Loss* earlier

cdef Record any_loss  # stands for each of them
any_loss.finding = HOPELESS


cdef inline Key128 key_of(const AbstractState* state) noexcept nogil:
    cdef uint64_t[3] words = [state.runs, state.heads | state.cells, state.out]
    return digest(words, 3)


cdef inline Record** slot_of(const Prover* self, Key128 key) noexcept nogil:
    return &self.slots[key.high & (self.slot_count - 1)]


cdef inline Record* find(const Prover* self, Key128 key, uint64_t barred) noexcept nogil:
    """A record that stands for the state: a winnable one of fewer boards, or another of more."""
    cdef Record* record = slot_of(self, key)[0]
    while record != NULL:
        if record.key.low == key.low and record.key.high == key.high:
            if record.finding == WINNABLE:
                if not barred & ~record.barred:
                    break
            elif record.finding != FORGOTTEN and not record.barred & ~barred:
                break
        record = record.same_slot
    if record == NULL and self.search.is_teamed and is_shared_loss(self, key, barred):
        return &any_loss
    return record


cdef bint is_shared_loss(const Prover* self, Key128 key, uint64_t barred) noexcept nogil:
    cdef const Loss* loss = <Loss*>shared_value(self.search, Key128(0, key.high), UINT64_MAX)
    while loss != NULL and (loss.low != key.low or loss.barred & ~barred):
        loss = loss.earlier
    return loss != NULL


cdef void share_loss(Prover* self, const Record* record) noexcept nogil:
    cdef Loss* loss = <Loss*>take(&self.pool, self.search, sizeof(Loss))
    cdef uint64_t latest = 0
    while loss != NULL and latest != UINT64_MAX:  # or there is no room, and the search stops
        loss[0] = Loss(record.key.low, record.barred, <Loss*>latest)
        latest = replace_shared(
            self.search, Key128(0, record.key.high), UINT64_MAX, latest, <uint64_t>loss
        )
        if <Loss*>latest == loss.earlier:
            break


cdef void retire_after(Prover* self, const Record* last) noexcept nogil:
    """Moves the latest undecided records, as hopeless, to the team's table."""
    cdef Record* record
    cdef Record** link
    while self.undecided != last:
        record, self.undecided = self.undecided, self.undecided.earlier
        record.finding = HOPELESS
        share_loss(self, record)
        if record != self.start_record:
            link = slot_of(self, record.key)
            while link[0] != record:
                link = &link[0].same_slot
            link[0], record.earlier, self.retired = record.same_slot, self.retired, record
            self.retired_count += 1


cdef inline Record* new_record(Prover* self) noexcept nogil:
    cdef Record* record = self.spare
    if record == NULL:
        return <Record*>take(&self.pool, self.search, sizeof(Record))
    self.spare = record.earlier
    return record


cdef inline void file_record(Prover* self, Record* record) noexcept nogil:
    cdef Record** slot = slot_of(self, record.key)
    record.same_slot = slot[0]
    slot[0] = record


cdef bint grow(Prover* self) noexcept nogil:
    cdef size_t index, old_count = self.slot_count
    cdef size_t count = 4 * old_count if old_count else FIRST_SLOTS
    cdef Record** old = self.slots
    cdef Record** slots = <Record**>allocate_cleared(self.search, count * sizeof(Record*))
    cdef Record* record
    if slots == NULL:
        return False
    self.slots, self.slot_count = slots, count
    for index in range(old_count):
        while old[index] != NULL:
            record = old[index]
            old[index] = record.same_slot
            file_record(self, record)
        if stops_at(self.search, index):
            return False
    return True


cdef inline Frame* next_frame(Prover* self) noexcept nogil:
    cdef Frame** link = &self.first_frame if self.current == NULL else &self.current.child
    if link[0] == NULL:
        link[0] = <Frame*>take(&self.pool, self.search, sizeof(Frame))
        if link[0] != NULL:
            link[0].parent, link[0].child = self.current, NULL
    return link[0]


cdef Record* enter(Prover* self, const AbstractState* state, Key128 key) noexcept nogil:
    """Makes a new state the current one. Gives NULL if the search must stop."""
    cdef Frame* frame = next_frame(self)
    cdef Record* record = new_record(self)
    if frame == NULL or record == NULL:
        return NULL
    if self.record_count - self.retired_count == 2 * self.slot_count and not grow(self):
        return NULL
    record[0] = Record(key, state.barred, NULL, self.undecided, self.record_count, UNDECIDED)
    file_record(self, record)
    frame.state, frame.record, frame.reach = state[0], record, record.order
    frame.kind, frame.untried = GO_OUT, movers(&self.start.setup, state, GO_OUT)
    self.current, self.undecided = frame, record
    self.record_count += 1
    return record


cdef inline void decide_after(Prover* self, const Record* last, Finding finding) noexcept nogil:
    while self.undecided != last:
        self.undecided.finding = finding
        self.undecided = self.undecided.earlier


cdef inline void leave(Prover* self) noexcept nogil:
    cdef Frame* frame = self.current
    self.current = frame.parent
    if frame.reach != frame.record.order:
        frame.parent.reach = min(frame.parent.reach, frame.reach)
    elif self.search.is_teamed:
        retire_after(self, frame.record.earlier)
    else:
        decide_after(self, frame.record.earlier, HOPELESS)


cdef inline void settle(const Prover* self, AbstractState* state) noexcept nogil:
    if self.search.pruning & SAFE_CARDS:
        play_safe_cards(&self.start.setup, state)
    reopen_choices(&self.start.setup, state, self.stretch)


cdef inline void try_next_move(Prover* self) noexcept nogil:
    cdef Frame* frame = self.current
    cdef AbstractState state = frame.state
    cdef int card = lowest(frame.untried)
    if self.search.member:
        card = random_member(&self.generator, frame.untried)
    move_card(&self.start.setup, &state, card, frame.kind)
    frame.untried ^= bit(card)
    settle(self, &state)
    self.search.nodes += 1
    self.credit -= 1
    cdef Key128 key = key_of(&state)
    cdef Record* known = find(self, key, state.barred)
    if state.out == ALL_CARDS or (known != NULL and known.finding == WINNABLE):
        # Every undecided record leads to the current line.
        decide_after(self, NULL, WINNABLE if self.stretch == 1 else FORGOTTEN)
        self.current = NULL
    elif known == NULL:
        enter(self, &state, key)
    elif known.finding == UNDECIDED:
        frame.reach = min(frame.reach, known.order)


cdef void advance(Prover* self) noexcept nogil:
    cdef uint64_t share = FEWEST_MOVES_PER_CALL + self.search.nodes // NODES_PER_FURTHER_MOVE
    self.credit += min(share, <uint64_t>MOST_MOVES_PER_CALL)
    if not self.search.rollouts:  # soundness tests have every question answered
        self.credit = INT64_MAX // 2
    while self.current != NULL and self.credit > 0 and not must_stop(self.search):
        if self.current.untried:
            try_next_move(self)
        elif self.current.kind == START_COLUMN:
            leave(self)
        else:
            self.current.kind += 1
            self.current.untried = movers(&self.start.setup, &self.current.state, self.current.kind)


cdef Record* ask(Prover* self, const Tableau* board) noexcept nogil:
    """The board's record, or NULL. If it has none, and no other question is open, it is next."""
    cdef AbstractState state = abstract_board(&self.start.setup, board)
    settle(self, &state)
    if state.out == ALL_CARDS:
        return NULL
    cdef Key128 key = key_of(&state)
    cdef Record* record = find(self, key, state.barred)
    return enter(self, &state, key) if record == NULL and self.current == NULL else record


cdef void keep_up_with_team(Prover* self) noexcept nogil:
    """Drops the question if another member has won with this stretch."""
    cdef int least = load32(self.least_stretch)
    if self.stretch > least:
        decide_after(self, NULL, FORGOTTEN)
        self.current = NULL
    elif 0 < self.stretch < least:
        replace32(self.least_stretch, least, self.stretch)
    if self.spare == NULL:
        self.spare, self.retired = self.retired, NULL


cdef bint is_hopeless(Prover* self, const Tableau* board) noexcept nogil:
    if self.search.is_teamed:
        keep_up_with_team(self)
    if self.slots == NULL:
        if not grow(self):
            return False
        self.stretch = FIRST_STRETCH
        self.start_record = ask(self, &self.start.board)
    elif self.current == NULL and self.stretch > 1:
        self.stretch //= STRETCH_DIVISOR
        self.start_record = ask(self, &self.start.board)
    cdef Record* record = ask(self, board)
    advance(self)
    return record != NULL and record.finding == HOPELESS
