# Waiting for another thread of the team, which may have no core to run on.

from patience_fast._core.base.portable cimport load32, nap, replace32, store32, yield_core


cdef enum:
    SPINS = 200
    YIELDS = 2000  # about a millisecond


cdef inline void wait_a_moment(int* waits) noexcept nogil:
    """`waits` starts at 0. The longer that a wait has lasted, the less of a core it takes."""
    if waits[0] == SPINS + YIELDS:
        nap()
        return
    waits[0] += 1
    if waits[0] > SPINS:
        yield_core()


cdef inline void lock(int* is_locked) noexcept nogil:
    """For a few instructions' work, in which the holder waits for nothing."""
    cdef int waits = 0
    while load32(is_locked) or not replace32(is_locked, False, True):
        wait_a_moment(&waits)


cdef inline void unlock(int* is_locked) noexcept nogil:
    store32(is_locked, False)
