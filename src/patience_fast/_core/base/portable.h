/* All that depends on the compiler, the processor or the system. No other file names a builtin.
 *
 * It comes in three dialects: GNU for gcc and clang, MSVC, and plain C11 for any other compiler.
 * -DPATIENCE_FAST_DIALECT=PATIENCE_FAST_PLAIN, say, picks one. Results are the same in each.
 * portable.pxd, bits.pxd and clones.pxd declare it to Cython, and say how to use it.
 */
#ifndef PATIENCE_FAST_PORTABLE_H
#define PATIENCE_FAST_PORTABLE_H

#include <stdint.h>

#define PATIENCE_FAST_GNU 1
#define PATIENCE_FAST_MSVC 2
#define PATIENCE_FAST_PLAIN 3

#if defined(PATIENCE_FAST_DIALECT)
#elif defined(__GNUC__)
#define PATIENCE_FAST_DIALECT PATIENCE_FAST_GNU
#elif defined(_MSC_VER) && defined(_M_X64)
#define PATIENCE_FAST_DIALECT PATIENCE_FAST_MSVC
#else
#define PATIENCE_FAST_DIALECT PATIENCE_FAST_PLAIN
#endif

#if PATIENCE_FAST_DIALECT == PATIENCE_FAST_GNU

#define PATIENCE_FAST_INLINE inline __attribute__((always_inline))
#define PATIENCE_FAST_NOINLINE __attribute__((noinline))
#define PATIENCE_FAST_FLATTEN __attribute__((flatten))
#define PATIENCE_FAST_ALIGNED(bytes) __attribute__((aligned(bytes)))
#define PATIENCE_FAST_RESTRICT __restrict__

#define pf_lowest __builtin_ctzll
#define pf_leading_zeros __builtin_clzll
#define pf_count_bits __builtin_popcountll
#define pf_reverse_bytes __builtin_bswap64
#define pf_prefetch __builtin_prefetch
#define pf_likely(condition) __builtin_expect(!!(condition), 1)
#define pf_unlikely(condition) __builtin_expect(!!(condition), 0)

#define PATIENCE_FAST_ATOMICS(bits, T) \
    static inline T pf_load##bits(const T *at) { return __atomic_load_n(at, __ATOMIC_ACQUIRE); } \
    static inline void pf_store##bits(T *at, T n) { __atomic_store_n(at, n, __ATOMIC_RELEASE); } \
    static inline T pf_add##bits(T *at, T n) { \
        return __atomic_fetch_add(at, n, __ATOMIC_ACQ_REL); } \
    static inline int pf_replace##bits(T *at, T old, T n) { \
        return __atomic_compare_exchange_n(at, &old, n, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE); }

#elif PATIENCE_FAST_DIALECT == PATIENCE_FAST_MSVC

#include <intrin.h>
#include <stdlib.h>

#define PATIENCE_FAST_INLINE __forceinline
#define PATIENCE_FAST_NOINLINE __declspec(noinline)
#define PATIENCE_FAST_FLATTEN
#define PATIENCE_FAST_ALIGNED(bytes) __declspec(align(bytes))
#define PATIENCE_FAST_RESTRICT __restrict

static inline int pf_lowest(uint64_t mask) {
    unsigned long index;
    _BitScanForward64(&index, mask);
    return (int)index;
}
static inline int pf_leading_zeros(uint64_t mask) {
    unsigned long index;
    _BitScanReverse64(&index, mask);
    return 63 ^ (int)index;
}
#define pf_count_bits(mask) ((int)__popcnt64(mask))
#define pf_reverse_bytes _byteswap_uint64
#define pf_prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)

/* On x64, MSVC's volatile loads acquire and its volatile stores release. */
#define PATIENCE_FAST_LOCKED32(name, at, ...) _Interlocked##name((volatile long *)at, __VA_ARGS__)
#define PATIENCE_FAST_LOCKED64(name, at, ...) _Interlocked##name##64(at, __VA_ARGS__)
#define PATIENCE_FAST_ATOMICS(bits, T) \
    static inline T pf_load##bits(const T *at) { return *(const volatile T *)at; } \
    static inline void pf_store##bits(T *at, T n) { *(volatile T *)at = n; } \
    static inline T pf_add##bits(T *at, T n) { \
        return PATIENCE_FAST_LOCKED##bits(ExchangeAdd, at, n); } \
    static inline int pf_replace##bits(T *at, T old, T n) { \
        return PATIENCE_FAST_LOCKED##bits(CompareExchange, at, n, old) == old; }

#else

#include <stdatomic.h>

#define PATIENCE_FAST_INLINE inline
#define PATIENCE_FAST_NOINLINE
#define PATIENCE_FAST_FLATTEN
#define PATIENCE_FAST_ALIGNED(bytes) _Alignas(bytes)
#define PATIENCE_FAST_RESTRICT restrict

static inline int pf_count_bits(uint64_t mask) {
    mask -= mask >> 1 & 0x5555555555555555ULL;
    mask = (mask & 0x3333333333333333ULL) + (mask >> 2 & 0x3333333333333333ULL);
    return (int)(((mask + (mask >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56);
}
static inline int pf_lowest(uint64_t mask) { return pf_count_bits(~mask & (mask - 1)); }
static inline int pf_leading_zeros(uint64_t mask) {
    for (int shift = 1; shift < 64; shift *= 2) mask |= mask >> shift;
    return pf_count_bits(~mask);
}
static inline uint64_t pf_reverse_bytes(uint64_t word) {
    uint64_t reversed = 0;
    for (int shift = 0; shift < 64; shift += 8) reversed = reversed << 8 | (word >> shift & 0xFF);
    return reversed;
}
#define pf_prefetch(address) ((void)(address))

#define PATIENCE_FAST_ATOMICS(bits, T) \
    static inline T pf_load##bits(const T *at) { return atomic_load((_Atomic T *)at); } \
    static inline void pf_store##bits(T *at, T n) { atomic_store((_Atomic T *)at, n); } \
    static inline T pf_add##bits(T *at, T n) { return atomic_fetch_add((_Atomic T *)at, n); } \
    static inline int pf_replace##bits(T *at, T old, T n) { \
        return atomic_compare_exchange_strong((_Atomic T *)at, &old, n); }

#endif

PATIENCE_FAST_ATOMICS(32, int32_t)
PATIENCE_FAST_ATOMICS(64, int64_t)

#ifndef pf_likely
#define pf_likely(condition) (!!(condition))
#define pf_unlikely(condition) (!!(condition))
#endif

#define PATIENCE_FAST_QUOTED(word) #word
#define PATIENCE_FAST_TEXT(number) PATIENCE_FAST_QUOTED(number)
#if defined(__clang__)
#define PATIENCE_FAST_COMPILER "clang " PATIENCE_FAST_TEXT(__clang_major__)
#elif defined(__GNUC__)
#define PATIENCE_FAST_COMPILER "gcc " PATIENCE_FAST_TEXT(__GNUC__)
#elif defined(_MSC_VER)
#define PATIENCE_FAST_COMPILER "MSVC " PATIENCE_FAST_TEXT(_MSC_VER)
#else
#define PATIENCE_FAST_COMPILER "an unknown compiler"
#endif

/* The monotonic clock, and leaving the core to other threads. */

#ifdef _WIN32
/* Not from <windows.h>, whose macros take such names as `near` and `small`. */
union _LARGE_INTEGER;
__declspec(dllimport) int __stdcall QueryPerformanceCounter(union _LARGE_INTEGER *);
__declspec(dllimport) int __stdcall QueryPerformanceFrequency(union _LARGE_INTEGER *);
static inline int64_t pf_nanoseconds(void) {
    int64_t ticks, rate;
    QueryPerformanceCounter((union _LARGE_INTEGER *)&ticks);
    QueryPerformanceFrequency((union _LARGE_INTEGER *)&rate);
    return ticks / rate * 1000000000 + ticks % rate * 1000000000 / rate;
}
__declspec(dllimport) int __stdcall SwitchToThread(void);
__declspec(dllimport) void __stdcall Sleep(unsigned long);
static inline void pf_yield(void) { SwitchToThread(); }
static inline void pf_nap(void) { Sleep(1); }
#else
#include <sched.h>
#include <time.h>
static inline void pf_yield(void) { sched_yield(); }
static inline void pf_nap(void) {
    struct timespec length = {0, 100000};
    nanosleep(&length, NULL);
}
static inline int64_t pf_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}
#endif

/* Function multiversioning. gcc before 12 does not vectorise the SIMD rollouts. */

enum { PF_NO_VECTORS, PF_NEON, PF_AVX2, PF_AVX512 };

#if PATIENCE_FAST_DIALECT == PATIENCE_FAST_GNU && (defined(__clang__) || __GNUC__ >= 12) \
    && !defined(PATIENCE_FAST_CHECKED)
#define PATIENCE_FAST_VECTORISES
#endif

#if defined(PATIENCE_FAST_VECTORISES) && defined(__x86_64__) && defined(__GLIBC__) \
    && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define PATIENCE_FAST_CLONED __attribute__((flatten, target_clones("arch=x86-64-v3", "default")))
#else
#define PATIENCE_FAST_CLONED PATIENCE_FAST_FLATTEN
#endif

#if defined(PATIENCE_FAST_VECTORISES) && defined(__x86_64__)
static inline int pf_vectors(void) {
    if (!(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi")
          && __builtin_cpu_supports("bmi2")))
        return PF_NO_VECTORS;
    return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq")
        && __builtin_cpu_supports("avx512bw") ? PF_AVX512 : PF_AVX2;
}
#define PATIENCE_FAST_FOR(features) __attribute__((flatten, target("avx2,bmi,bmi2" features)))
#define PATIENCE_FAST_WIDE(name, parameters, arguments) \
    static void name parameters; \
    static PATIENCE_FAST_FOR("") void name##_avx2 parameters { name arguments; } \
    static PATIENCE_FAST_FOR(",avx512vl,avx512dq,avx512bw") void name##_avx512 parameters { \
        name arguments; } \
    static void widest_##name parameters { \
        int vectors = pf_vectors(); \
        (vectors == PF_AVX512 ? name##_avx512 : vectors ? name##_avx2 : name) arguments; }
#else
#if defined(PATIENCE_FAST_VECTORISES) && defined(__aarch64__)
#define pf_vectors() PF_NEON
#else
#define pf_vectors() PF_NO_VECTORS
#endif
#define PATIENCE_FAST_WIDE(name, parameters, arguments) \
    static void name parameters; \
    static PATIENCE_FAST_FLATTEN void widest_##name parameters { name arguments; }
#endif

#ifdef PATIENCE_FAST_CHECKED
#define PATIENCE_FAST_HAS_SIMD 1
#else
#define PATIENCE_FAST_HAS_SIMD (pf_vectors() != PF_NO_VECTORS)
#endif

#endif
