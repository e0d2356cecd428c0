# The threads of a team (team.pxd). They are Python's, and hold no GIL while they work.

from threading import Thread

from libc.stdint cimport int64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from patience_fast._core.base.portable cimport add64, load32, load64, replace64, store32
from patience_fast._core.board.rules cimport Move
from patience_fast._core.search.search cimport (
    BY_CALLER, BY_TEAM, NOT_STOPPED, UNKNOWN, WON, Search, Stop, Team, give_up, raise_failure,
    release_memory,
)
from patience_fast._core.search.shared_table cimport open_shared_table
from patience_fast._core.search.waiting cimport wait_a_moment


cdef enum:
    # About a millisecond's work, which is several times what it takes to start a thread.
    NODES_BEFORE_STARTING = 8192
    NODES_BEFORE_CALLING = 1024  # threads that have been started
    # So that the members' own first tables and stacks are a small part of the limit.
    LEAST_MEMORY_EACH = 2 << 20

cdef enum:  # the parts of `Roster.gate`
    MEMBERS_INSIDE = (1 << 16) - 1
    IS_OPEN = 1 << 16
    TASK_SHIFT = 17

cdef int never_cancelled = 0  # the leader watches for the whole team


cdef class TeamThreads:
    def __cinit__(self, int size):
        self.roster.team.members = <Search**>calloc(size, sizeof(Search*))
        self.roster.verdicts = <int*>calloc(size, sizeof(int))
        if self.roster.team.members == NULL or self.roster.verdicts == NULL:
            raise MemoryError()
        self.roster.team.size, self.roster.team.present = size, 1
        self.roster.team.call_followers, self.roster.threads = call_followers, <void*>self
        self.started = []

    def __dealloc__(self):
        self.free_followers()
        free(self.roster.team.members)
        free(self.roster.verdicts)

    cdef void lead(self, Search* leader) noexcept:
        cdef size_t room = leader.max_memory // LEAST_MEMORY_EACH
        self.roster.team.members[0] = leader
        self.roster.team.size = min(<size_t>self.roster.team.size, room)
        self.roster.is_dismissed = False
        leader.team = &self.roster.team if self.roster.team.size > 1 else NULL

    cdef void dismiss(self) noexcept nogil:
        store32(&self.roster.is_dismissed, True)

    cdef int finish(self) except -1:
        self.dismiss()
        try:
            if self.failure is not None:
                raise self.failure
            raise_failure(self.roster.team.members[0])
        finally:
            self.failure = None
            while self.started:
                self.started.pop().join()
        self.free_followers()
        return 0

    cdef void free_followers(self) noexcept nogil:
        while self.roster.team.present > 1:
            self.roster.team.present -= 1
            free(self.roster.team.members[self.roster.team.present])

    cdef int start(self) except -1:
        cdef Team* team = &self.roster.team
        while team.present < team.size:
            team.members[team.present] = <Search*>calloc(1, sizeof(Search))
            if team.members[team.present] == NULL:
                raise MemoryError()
            team.present += 1
        open_gate(&self.roster)
        for member in range(1, team.size):
            thread = Thread(target=self._follow, args=(member,), name="patience_fast", daemon=True)
            try:
                thread.start()
            except RuntimeError:
                raise OSError(f"the system cannot start {team.size} threads: use fewer") from None
            self.started.append(thread)
        return 0

    def _follow(self, int member):
        with nogil:
            follow(&self.roster, self.roster.team.members[member])


cdef void start_followers(Search* leader) noexcept with gil:
    cdef TeamThreads threads = <TeamThreads>(<Roster*>leader.team).threads
    try:
        threads.start()
    except BaseException as error:  # Ctrl-C too
        threads.failure = error
        give_up(leader, BY_CALLER)


cdef void call_followers(Search* leader) noexcept nogil:
    if leader.team.present == 1:
        start_followers(leader)
    else:
        open_gate(<Roster*>leader.team)


cdef void open_gate(Roster* roster) noexcept nogil:
    """Followers start from the leader's count of nodes, since solvers go by it."""
    cdef const Search* leader = roster.team.members[0]
    cdef Search* follower
    cdef int member
    for member in range(1, roster.team.present):
        follower, roster.verdicts[member] = roster.team.members[member], UNKNOWN
        follower.team, follower.member, follower.is_teamed = &roster.team, member, True
        follower.nodes = follower.nodes_reported = leader.nodes
        follower.next_poll, follower.stopped_by, follower.headroom = 0, NOT_STOPPED, 0
        follower.pruning, follower.rollouts = leader.pruning, leader.rollouts
        follower.max_nodes, follower.max_memory = leader.max_nodes, leader.max_memory
        follower.max_nanoseconds, follower.deadline = leader.max_nanoseconds, leader.deadline
        follower.cancelled = &never_cancelled
    add64(&roster.gate, (1 << TASK_SHIFT) + IS_OPEN)


cdef void run_task(Roster* roster, Search* search) noexcept nogil:
    roster.verdicts[search.member] = roster.task(search, roster.context)
    store32(&roster.team.is_over, True)
    add64(&roster.team.nodes, search.nodes - search.nodes_reported)


cdef void follow(Roster* roster, Search* search) noexcept nogil:
    """A follower that comes too late for a task misses it, so nobody waits for it to arrive."""
    cdef int64_t gate, last_task = 0
    cdef int waits = 0
    while not load32(&roster.is_dismissed):
        gate = load64(&roster.gate)
        if not gate & IS_OPEN or gate >> TASK_SHIFT == last_task:
            wait_a_moment(&waits)
        elif replace64(&roster.gate, gate, gate + 1):
            run_task(roster, search)
            add64(&roster.gate, -1)
            last_task, waits = gate >> TASK_SHIFT, 0


cdef int close_gate(Roster* roster) noexcept nogil:
    """Waits for the followers to leave. Gives how many members may have taken part."""
    cdef int waits = 0
    if not load64(&roster.gate) & IS_OPEN:
        return 1
    add64(&roster.gate, -IS_OPEN)
    while load64(&roster.gate) & MEMBERS_INSIDE:
        wait_a_moment(&waits)
    return roster.team.present


cdef int gather(Roster* roster, int count) noexcept nogil:
    """Hands the followers' findings to the leader."""
    cdef Search* leader = roster.team.members[0]
    cdef Search* follower
    cdef Stop reason = leader.stopped_by
    cdef int member, verdict = roster.verdicts[0]
    for member in range(1, count):
        follower = roster.team.members[member]
        if verdict == UNKNOWN and roster.verdicts[member] == WON:
            leader.length = follower.length
            memcpy(leader.solution, follower.solution, follower.length * sizeof(Move))
        if verdict == UNKNOWN:
            verdict = roster.verdicts[member]
        if reason in (NOT_STOPPED, BY_TEAM):
            reason = follower.stopped_by
        release_memory(follower)
    if reason == BY_TEAM or (verdict != UNKNOWN and reason != BY_CALLER):
        reason = NOT_STOPPED
    leader.nodes, leader.next_poll, leader.stopped_by = roster.team.nodes, 0, reason
    return verdict


cdef int lead_task(Search* search, Task task, const void* context) noexcept nogil:
    cdef Team* team = search.team
    cdef Roster* roster = <Roster*>team
    cdef int verdict
    if search.stopped_by != NOT_STOPPED or not open_shared_table(search):
        return UNKNOWN
    roster.task, roster.context = task, context
    team.nodes = search.nodes_reported = search.nodes
    team.memory, team.is_over, team.is_cut = search.high_water, False, False
    team.parcels, team.spare_parcels, team.parcels_wanted, team.unfinished = NULL, NULL, 0, 1
    team.call_at = search.nodes
    if search.rollouts:  # soundness tests have the whole team on small positions too
        team.call_at += NODES_BEFORE_STARTING if team.present == 1 else NODES_BEFORE_CALLING
    search.is_teamed, search.next_poll = True, 0
    run_task(roster, search)
    verdict = gather(roster, close_gate(roster))
    search.is_teamed = False
    return verdict
