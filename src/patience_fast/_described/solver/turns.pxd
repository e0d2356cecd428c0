# The general solver's schedule. A proof takes turns with rollouts, and with ever longer best-first
# searches whose weights are shaken. Some of those cut corners (Blake and Gent's "streamliners").
#
# In a team, each of those searches goes to one member, and all have a share in the one proof.

from libc.stdint cimport INT32_MAX, uint64_t

from patience_fast._core.base.portable cimport add32, load32, replace32, store32
from patience_fast._core.base.random cimport next_random, random_below
from patience_fast._core.search.search cimport (
    BY_MEMORY, BY_TEAM, NOT_STOPPED, UNKNOWN, WON, Search, give_up,
)
from patience_fast._core.search.team cimport together
from patience_fast._described.engine.state cimport State
from patience_fast._described.engine.tables cimport Tables
from patience_fast._described.solver.best_first cimport search_best_first
from patience_fast._described.solver.methods cimport (
    FEATURE_COUNT, OPEN_TALON, SWAPPED_TWINS, Conditions, methods_of,
)
from patience_fast._described.solver.proof cimport Proof, go_on_proving
from patience_fast._described.solver.rollout cimport rollouts_win
from patience_fast._described.solver.shared_proof cimport offer_proof, prove_together
from patience_fast._described.solver.walker cimport Walker, allowed_rules, open_walker, sound_rules


cdef enum:
    SHAKE = 20  # the most that a weight changes by, in 32nds of it
    ROLLOUT_DIVISOR = 8  # rollouts before a search get one part in so many of its nodes
    MOST_STARVED = 8  # searches that may run out of memory, once the proof has
    # A team's searches for a win leave one part in so many of the memory to a proof that is open.
    HEADROOM_DIVISOR = 8

# What each thread keeps from turn to turn.
cdef struct Member:
    Walker finder
    Proof proof
    uint64_t last_node  # of its present turn at the proof
    int starved

cdef struct Schedule:
    const State* start
    Member leader
    int stage  # see `begin_proof`
    # By atomics.
    int next_turn
    int first_cut_turn  # of those that the end of a stage has cut short
    int is_stage_over


cdef inline void shake(Walker* walker, int turn) noexcept nogil:
    """Sets the weights of a turn's search for a win, and the corners that it cuts."""
    cdef const Tables* tables = walker.start.tables
    cdef const Conditions* when = &methods_of(walker.start).when
    cdef uint64_t generator = 0
    cdef int feature, weight
    for _ in range((turn - 1) * FEATURE_COUNT):  # the draws of earlier turns
        next_random(&generator)
    for feature in range(FEATURE_COUNT if turn else 0):
        weight = when.plain_weights[feature] if turn % 5 == 3 else when.weights[feature]
        weight *= 32 - SHAKE + <int>random_below(&generator, 2 * SHAKE + 1)
        walker.gauge.weights[feature] = weight // 32
    walker.gauge.rules = allowed_rules(walker) & ~OPEN_TALON
    if turn % 4 == 2:
        walker.gauge.rules = sound_rules(walker)
    if walker.search.rollouts:
        walker.gauge.keeps_links = turn % 4 != 2
        walker.gauge.is_eager = turn % 3 == 1 and not tables.has_cover and not tables.has_heap


cdef inline void begin_proof(Proof* proof, int stage) noexcept nogil:
    """Of the easiest game first, since its proof is the shortest, and at last of the real one.
    After that it has failed from the start."""
    cdef Walker* walker = &proof.walker
    cdef int rules = allowed_rules(walker)
    proof.has_failed = True
    for _ in range(stage):
        if rules == sound_rules(walker):
            return
        rules &= ~OPEN_TALON if rules & OPEN_TALON else ~SWAPPED_TWINS
    walker.gauge.rules, walker.gauge.is_relaxed = rules, rules != sound_rules(walker)
    proof.top, proof.first_chunk, proof.has_failed = NULL, NULL, False


cdef inline bint open_member(Member* member, Search* search, const State* start) noexcept nogil:
    if not open_walker(&member.finder, search, start):
        return False
    member.proof.walker, member.starved = member.finder, 0
    member.last_node = search.nodes + (0 if search.rollouts else 1000)
    return True


cdef inline int look_for_win(Member* member, int turn) noexcept nogil:
    """Also sets the length of the member's next turn at the proof."""
    cdef Search* search = member.finder.search
    cdef const Conditions* when = &methods_of(member.finder.start).when
    cdef uint64_t spent, budget = 1000 * when.first_budget
    cdef int share, verdict, strata = turn // 2 % 4 if turn % 2 else when.strata
    for _ in range(turn):
        budget += budget // 4
    if turn and search.rollouts:
        if rollouts_win(search, member.finder.start, turn, budget // ROLLOUT_DIVISOR):
            return WON
    spent = search.nodes
    shake(&member.finder, turn)
    search.headroom = 0 if member.proof.has_failed else search.max_memory // HEADROOM_DIVISOR
    verdict = search_best_first(&member.finder, strata, budget)
    search.headroom = 0
    member.starved += member.proof.has_failed and search.nodes - spent < budget
    # A search that runs out of positions, even with corners cut, suggests a loss.
    share = min(4 * turn + 4, when.proof_share) if search.nodes - spent >= budget else 32
    member.last_node = search.nodes + budget * share // 8
    return verdict


cdef inline void put_back(Schedule* schedule, int turn) noexcept nogil:
    cdef int first = load32(&schedule.first_cut_turn)
    while turn < first and not replace32(&schedule.first_cut_turn, first, turn):
        first = load32(&schedule.first_cut_turn)


cdef inline int take_turns(Schedule* schedule, Member* member) noexcept nogil:
    cdef Search* search = member.finder.search
    cdef Proof* proof = &member.proof
    cdef int turn, verdict = UNKNOWN
    while verdict == UNKNOWN and search.stopped_by == NOT_STOPPED:
        if not proof.has_failed:
            if search.is_teamed:
                verdict = prove_together(proof, member.last_node)
            else:
                verdict = go_on_proving(proof, member.last_node)
            if proof.has_failed:
                store32(&schedule.is_stage_over, True)
                return UNKNOWN
        if verdict != UNKNOWN or search.stopped_by != NOT_STOPPED:
            break
        if member.starved > MOST_STARVED:
            return give_up(search, BY_MEMORY)
        turn = add32(&schedule.next_turn, 1)
        verdict = look_for_win(member, turn)
        if search.stopped_by == BY_TEAM:
            put_back(schedule, turn)
    return verdict


cdef inline int run_stage(Search* search, const void* context) noexcept nogil:
    cdef Schedule* schedule = <Schedule*>context
    cdef Member follower
    cdef Member* member = &follower if search.member else &schedule.leader
    if search.member and not open_member(member, search, schedule.start):
        return UNKNOWN
    begin_proof(&member.proof, schedule.stage)
    if search.is_teamed and not search.member:
        offer_proof(search)
    return take_turns(schedule, member)


cdef inline int search_in_turns(Search* search, const State* start) noexcept nogil:
    cdef Schedule schedule
    cdef int verdict
    if not open_member(&schedule.leader, search, start):
        return UNKNOWN
    cdef size_t used = search.used
    schedule.start, schedule.stage, schedule.next_turn = start, 0, 0
    while True:
        schedule.is_stage_over, schedule.first_cut_turn = False, INT32_MAX
        verdict = together(search, run_stage, &schedule)
        if verdict != UNKNOWN or search.stopped_by != NOT_STOPPED or not schedule.is_stage_over:
            return verdict
        search.used, schedule.stage = used, schedule.stage + 1
        schedule.next_turn = min(schedule.next_turn, schedule.first_cut_turn)
