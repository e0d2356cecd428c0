# Work donation, for a team whose members claim positions in the shared table (shared_table.pxd).
#
# Each claimed position that is not yet expanded lies in one piece of work: a member's own stack or
# queue, or a parcel that waits for a member. At first there is one piece, the leader's. When the
# last is finished, every position within reach has been expanded, cycles or no cycles: a proof.
# A member that has stopped may have dropped a position, so it never finishes its piece.

from patience_fast._core.base.portable cimport add32, load32
from patience_fast._core.search.search cimport NOT_STOPPED, Search, poll_limits
from patience_fast._core.search.waiting cimport lock, unlock, wait_a_moment


# The first field of a solver's own struct.
cdef struct Parcel:
    Parcel* next


cdef inline void push_parcel(Search* search, void** parcels, Parcel* parcel) noexcept nogil:
    lock(&search.team.is_locked)
    parcel.next, parcels[0] = <Parcel*>parcels[0], parcel
    unlock(&search.team.is_locked)


cdef inline Parcel* pop_parcel(Search* search, void** parcels) noexcept nogil:
    lock(&search.team.is_locked)
    cdef Parcel* parcel = <Parcel*>parcels[0]
    if parcel != NULL:
        parcels[0] = parcel.next
    unlock(&search.team.is_locked)
    return parcel


cdef inline bint is_parcel_wanted(const Search* search) noexcept nogil:
    return load32(&search.team.parcels_wanted) > 0


cdef inline void give_parcel(Search* search, Parcel* parcel) noexcept nogil:
    """A new piece of work, from a member that has not finished its own."""
    add32(&search.team.unfinished, 1)
    add32(&search.team.parcels_wanted, -1)
    push_parcel(search, &search.team.parcels, parcel)


cdef inline void finish_piece(Search* search) noexcept nogil:
    if search.stopped_by == NOT_STOPPED:
        add32(&search.team.unfinished, -1)


cdef inline bint is_all_finished(const Search* search) noexcept nogil:
    return load32(&search.team.unfinished) == 0


cdef inline Parcel* await_parcel(Search* search) noexcept nogil:
    """For a member that holds no piece. NULL if all is finished, or the search must stop."""
    cdef Parcel* parcel
    cdef int waits = 0
    add32(&search.team.parcels_wanted, 1)
    while not is_all_finished(search) and not poll_limits(search):
        parcel = pop_parcel(search, &search.team.parcels)
        if parcel != NULL:
            return parcel
        wait_a_moment(&waits)
    return NULL


cdef inline void recycle_parcel(Search* search, Parcel* parcel) noexcept nogil:
    push_parcel(search, &search.team.spare_parcels, parcel)


cdef inline Parcel* spare_parcel(Search* search) noexcept nogil:
    """One that has been recycled, or NULL."""
    return pop_parcel(search, &search.team.spare_parcels)
