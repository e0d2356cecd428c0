/* Holds portable.h, in whichever dialect it is compiled, to definitions that go bit by bit. */
#include <stdio.h>
#include <stdlib.h>

#include "patience_fast/_core/base/portable.h"

#define CHECK(claim) if (!(claim)) { printf("line %d: %s\n", __LINE__, #claim); exit(1); }
#define CHECK_ATOMICS(bits, large) { \
    int##bits##_t value = 1; \
    pf_store##bits(&value, large); \
    CHECK(pf_add##bits(&value, 2) == large && pf_load##bits(&value) == large + 2); \
    CHECK(!pf_replace##bits(&value, large, 5) && value == large + 2); \
    CHECK(pf_replace##bits(&value, large + 2, -large) && value == -large); }

PATIENCE_FAST_WIDE(count_up, (int *PATIENCE_FAST_RESTRICT to, int count), (to, count))

static void count_up(int *PATIENCE_FAST_RESTRICT to, int count) {
    for (int index = 0; index < count; index++) to[index] = index;
}

static PATIENCE_FAST_INLINE int has(uint64_t mask, int index) { return mask >> index & 1; }

static PATIENCE_FAST_NOINLINE void check_bits(uint64_t mask) {
    int count = 0, lowest = -1, highest = -1;
    for (int index = 0; index < 64; index++) {
        CHECK(has(pf_reverse_bytes(mask), index ^ 56) == has(mask, index));
        if (pf_unlikely(!has(mask, index))) continue;
        if (!count++) lowest = index;
        highest = index;
    }
    CHECK(pf_count_bits(mask) == count);
    if (pf_likely(mask)) CHECK(pf_lowest(mask) == lowest && pf_leading_zeros(mask) == 63 - highest);
}

int main(void) {
    struct { char before; PATIENCE_FAST_ALIGNED(64) int numbers[100]; } row;
    uint64_t random = 1;
    int64_t started = pf_nanoseconds(), last = started;
    check_bits(0);
    for (int low = 0; low < 64; low++)
        for (int high = low; high < 64; high++) {
            uint64_t ends = 1ULL << low | 1ULL << high, span = ~0ULL << low & ~0ULL >> (63 - high);
            random = random * 6364136223846793005ULL + 1442695040888963407ULL;
            check_bits(ends), check_bits(span), check_bits(ends | (span & random));
        }
    CHECK_ATOMICS(32, (1 << 30));
    CHECK_ATOMICS(64, (1LL << 62));
    pf_prefetch(NULL);
    widest_count_up(row.numbers, 100);
    CHECK((uintptr_t)row.numbers % 64 == 0 && row.numbers[99] == 99);
    while (last < started + 1000000) {
        int64_t now = pf_nanoseconds();
        CHECK(now >= last);
        last = now;
    }
    pf_yield();
    for (int nap = 0; nap < 10; nap++) pf_nap();
    CHECK(pf_nanoseconds() >= last + 1000000);
    printf("dialect %d\n", PATIENCE_FAST_DIALECT);
    return fflush(stdout);
}
