# Function multiversioning: one function, compiled for several processors. Results are the same.
#
# A C declaration that ends in PATIENCE_FAST_CLONED has its function compiled twice, and the loader
# takes the one with the newer bit instructions where the processor has them. That needs gcc and
# glibc; elsewhere there is one.
#
# PATIENCE_FAST_WIDE(name, (parameters), (arguments)) is for a void function with loops to
# vectorise. It defines `widest_name`, which runs it with the widest vectors that the processor has.

cdef extern from "patience_fast/_core/base/portable.h" nogil:
    # Without vectors, rollouts are faster one by one. A checked build runs the SIMD code all the
    # same, so that the sanitizers see it.
    const bint HAS_SIMD "PATIENCE_FAST_HAS_SIMD"

    int widest_vectors "pf_vectors"()  # 0 for none, then NEON, AVX2 and AVX-512
