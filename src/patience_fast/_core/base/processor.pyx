# What this build can do on this processor.

from patience_fast._core.base.clones cimport HAS_SIMD, widest_vectors


cdef extern from "patience_fast/_core/base/portable.h":
    const char* COMPILER "PATIENCE_FAST_COMPILER"

USES_SIMD_ROLLOUTS = HAS_SIMD
BUILD = f"{COMPILER.decode()}, {('no SIMD', 'NEON', 'AVX2', 'AVX-512')[widest_vectors()]}"
