# Hints, atomics, the clock and waiting, from portable.h. Bit operations are in bits.pxd.
#
# A function gets a hint from a C declaration, as in clones.pxd: `static PATIENCE_FAST_NOINLINE int
# name(void*);`. The others are PATIENCE_FAST_INLINE, _FLATTEN, _RESTRICT and _ALIGNED(bytes).

from libc.stdint cimport int64_t


cdef extern from "patience_fast/_core/base/portable.h" nogil:
    void prefetch "pf_prefetch"(const void* address)
    bint likely "pf_likely"(bint condition)
    bint unlikely "pf_unlikely"(bint condition)

    # Loads acquire and stores release. `add` gives the value before it. `replace` is
    # compare-and-exchange, and tells whether it found the value expected.
    int load32 "pf_load32"(const int* at)
    void store32 "pf_store32"(int* at, int value)
    int add32 "pf_add32"(int* at, int amount)
    bint replace32 "pf_replace32"(int* at, int expected, int value)
    int64_t load64 "pf_load64"(const int64_t* at)
    void store64 "pf_store64"(int64_t* at, int64_t value)
    int64_t add64 "pf_add64"(int64_t* at, int64_t amount)
    bint replace64 "pf_replace64"(int64_t* at, int64_t expected, int64_t value)

    int64_t monotonic_nanoseconds "pf_nanoseconds"()
    void yield_core "pf_yield"()
    void nap "pf_nap"()  # the shortest sleep that is worth its cost
