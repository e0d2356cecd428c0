# The bits of `Search.pruning`, in the order of `Klondike._pruning_rules`.
# Each rule's reason stands beside the code that applies it.
#
# The rules also prune the relaxations (search.pyx), so each must keep a win there as well. A
# relaxation differs from the real game in two ways only: a talon and a reserve may exist together,
# and floating cards take no room and need none. Each reason says why neither matters to it.
# Each rule also keeps the talon card that a win takes next, or leaves every option open again,
# as the transposition table demands.

cdef enum:
    SAFE_CARDS = 1
    HARMLESS_DRAWS = 2
    COLUMNS_FOR_KINGS = 4
    RESERVE_WAITS = 8
    DEADLOCKS = 16
    RELAXATIONS = 32
    IDLE_MOVES = 64  # for candidate moves; abstract states have no such moves
    SLEEP_SETS = 128
