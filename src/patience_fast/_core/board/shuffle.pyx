from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from patience_fast._core.base cimport clones  # no-cython-lint
from patience_fast._core.base.random cimport next_random, random_below
from patience_fast._core.base.simd cimport LANES
from patience_fast._core.board.layout cimport MAX_CARDS, PACK_SIZE
from patience_fast._core.board.rules cimport SECOND_PACK, Rules


cdef extern from * nogil:
    """
    PATIENCE_FAST_WIDE(shuffle_native, (const void* n, size_t count, void* to), (n, count, to))
    """
    void widest_shuffle_native(const void* numbers, size_t count, void* packs)

cdef enum:  # the numberings that the public header lacks
    GREENFELT = 3
    PYSOL_MICROSOFT = 4

cdef enum:
    GREENFELT_PASSES = 7
    FIRST_TWISTED_PYSOL = 32000
    TWISTER_WORDS = 624
    TWISTER_LAG = 397


cdef inline void swap(uint8_t* pack, size_t first, size_t second) noexcept nogil:
    pack[first], pack[second] = pack[second], pack[first]


cdef inline void sort_by_rank(uint8_t* pack) noexcept nogil:
    cdef uint8_t card
    for card in range(PACK_SIZE):
        pack[card] = card


cdef inline void turn_over(uint8_t* pack, int size) noexcept nogil:
    cdef int index
    for index in range(size // 2):
        swap(pack, index, size - 1 - index)


cdef inline void list_by_suit(uint8_t* pack) noexcept nogil:
    """One whole pack in PySolFC's order of suits: clubs, spades, hearts, diamonds."""
    cdef uint8_t[4] suits = [0, 3, 2, 1]
    cdef int index
    for index in range(PACK_SIZE):
        pack[index] = 4 * (index % 13) + suits[index // 13]


cdef inline void shuffle_by_turns(
    const uint64_t* numbers, size_t count, uint8_t* packs
) noexcept nogil:
    """Up to LANES packs, a swap in each by turns: one pack's swaps would wait for each other."""
    cdef uint64_t generators[LANES]
    cdef uint32_t partners[LANES]
    cdef uint32_t last, low, high
    cdef size_t lane
    for lane in range(count):
        generators[lane] = numbers[lane]
        sort_by_rank(packs + lane * PACK_SIZE)
    for last in range(PACK_SIZE - 1, 0, -1):
        for lane in range(count):  # a loop of its own, which the compiler can vectorise
            partners[lane] = next_random(&generators[lane]) >> 32
        for lane in range(count):  # as `random_below`, in halves, for lanes of 32 bits
            low, high = (partners[lane] & 0xFFFFU) * (last + 1), (partners[lane] >> 16) * (last + 1)
            partners[lane] = (high + (low >> 16)) >> 16
        for lane in range(count):
            swap(packs + lane * PACK_SIZE, last, partners[lane])


cdef void shuffle_native "shuffle_native"(
    const void* numbers, size_t count, void* packs
) noexcept nogil:
    if count == 1:  # as a constant, so that a lone pack pays for no loop over the others
        shuffle_by_turns(<const uint64_t*>numbers, 1, <uint8_t*>packs)
    else:
        shuffle_by_turns(<const uint64_t*>numbers, count, <uint8_t*>packs)


cdef void shuffle_microsoft(uint64_t number, uint8_t* pack, int size) noexcept nogil:
    cdef uint32_t generator = <uint32_t>number
    cdef uint32_t drawn
    cdef int index
    for index in range(size - 1, 0, -1):
        generator = 214013U * generator + 2531011U
        drawn = generator >> 16
        if number >> 32:
            drawn += 1
        elif number >> 31:
            drawn |= 0x8000
        else:
            drawn &= 0x7FFF
        swap(pack, index, drawn % <uint32_t>(index + 1))
    turn_over(pack, size)


cdef void shuffle_greenfelt(uint64_t generator, uint8_t* pack) noexcept nogil:
    """Of one whole pack, with the Park-Miller generator."""
    cdef int index
    for index in range(PACK_SIZE):
        pack[index] = 4 * (index % 13) + index // 13
    for index in range(GREENFELT_PASSES * PACK_SIZE):
        generator = generator * 16807 % 0x7FFFFFFFULL
        swap(pack, index % PACK_SIZE, generator % <uint64_t>PACK_SIZE)
    turn_over(pack, PACK_SIZE)


cdef void seed_twister(uint32_t* words, uint64_t low, uint32_t high) noexcept nogil:
    """The Mersenne Twister as `random.Random(number)` seeds it; that one needs the GIL."""
    cdef uint32_t[3] seed = [<uint32_t>low, <uint32_t>(low >> 32), high]
    cdef uint32_t seed_length = 3 if high else 2 if seed[1] else 1
    cdef uint32_t spread
    cdef int step, index
    words[0] = 19650218
    for index in range(1, TWISTER_WORDS):
        words[index] = 1812433253U * (words[index - 1] ^ (words[index - 1] >> 30)) + index
    index = 1
    for step in range(2 * TWISTER_WORDS - 1):
        spread = words[index - 1] ^ (words[index - 1] >> 30)
        if step < TWISTER_WORDS:
            words[index] ^= spread * 1664525U
            words[index] += seed[step % seed_length] + step % seed_length
        else:
            words[index] = (words[index] ^ (spread * 1566083941U)) - index
        index += 1
        if index == TWISTER_WORDS:
            words[0] = words[TWISTER_WORDS - 1]
            index = 1
    words[0] = 0x80000000U


cdef uint32_t twister_output(const uint32_t* words, int index) noexcept nogil:
    """One of the first 227 outputs, which depend on the seeded words alone; two packs take 206."""
    cdef uint32_t joined = (words[index] & 0x80000000U) | (words[index + 1] & 0x7FFFFFFFU)
    cdef uint32_t output = words[index + TWISTER_LAG] ^ (joined >> 1) ^ (joined & 1) * 0x9908B0DFU
    output ^= output >> 11
    output ^= (output << 7) & 0x9D2C5680U
    output ^= (output << 15) & 0xEFC60000U
    return output ^ (output >> 18)


cdef void shuffle_pysol(uint64_t low, uint32_t high, uint8_t* pack, int size) noexcept nogil:
    cdef uint32_t words[TWISTER_WORDS]
    cdef uint64_t numerator
    cdef int index, drawn = 0
    seed_twister(words, low, high)
    for index in range(size - 1, 0, -1):
        numerator = <uint64_t>(twister_output(words, drawn) >> 5) << 26
        numerator |= twister_output(words, drawn + 1) >> 6
        drawn += 2
        swap(pack, index, <int>(numerator / 9007199254740992.0 * (index + 1)))
    turn_over(pack, size)


cdef inline bint is_microsoft(int numbering, uint64_t low, uint32_t high) noexcept nogil:
    """For a numbering that is neither ours nor GreenFelt's."""
    return numbering != PYSOL or (high == 0 and low < FIRST_TWISTED_PYSOL)


cdef void shuffle_whole_pack(
    int numbering, uint64_t low, uint32_t high, uint8_t* pack
) noexcept nogil:
    if numbering == NATIVE:
        widest_shuffle_native(&low, 1, pack)
    elif numbering == GREENFELT:
        shuffle_greenfelt(low, pack)
    elif is_microsoft(numbering, low, high):
        sort_by_rank(pack)
        shuffle_microsoft(low, pack, PACK_SIZE)
    else:
        list_by_suit(pack)
        shuffle_pysol(low, high, pack, PACK_SIZE)


cdef void shuffle_listed_pack(
    int numbering, uint64_t low, uint32_t high, uint8_t* pack, int size
) noexcept nogil:
    """For cards listed by pack, suit and rank. One whole pack comes out as above."""
    cdef uint8_t listed[MAX_CARDS]
    cdef uint8_t[4] suit_starts = [0, 39, 26, 13]
    cdef int index
    if numbering == NATIVE:
        sort_cards(pack, size)
        for index in range(size - 1, 0, -1):
            swap(pack, index, random_below(&low, index + 1))
    elif numbering == GREENFELT:  # which Game._numbering allows for no other pack
        shuffle_greenfelt(low, pack)
    elif is_microsoft(numbering, low, high):
        memcpy(listed, pack, size)
        for index in range(size if size == PACK_SIZE else 0):  # PySolFC reorders no other size
            pack[index] = listed[index // 4 + suit_starts[index % 4]]
        shuffle_microsoft(low, pack, size)
    else:
        shuffle_pysol(low, high, pack, size)


cdef void sort_cards(uint8_t* pack, int size) noexcept nogil:
    cdef uint8_t copies[PACK_SIZE]
    cdef int index, card
    memset(copies, 0, PACK_SIZE)
    for index in range(size):
        copies[pack[index] & ~SECOND_PACK] += 1
    for card in range(PACK_SIZE):
        for index in range(copies[card]):
            pack[index] = card
        pack += copies[card]


cdef int pack_to_deal(
    const Rules* rules, int numbering, uint64_t low, uint32_t high, uint8_t* pack
) noexcept nogil:
    cdef int index, size = PACK_SIZE
    if rules.list_pack == NULL:
        shuffle_whole_pack(numbering, low, high, pack)
    else:
        size = rules.list_pack(rules, pack)
        shuffle_listed_pack(numbering, low, high, pack, size)
    if numbering in (PYSOL, PYSOL_MICROSOFT) and rules.arrange_pysol != NULL:
        rules.arrange_pysol(rules, pack)
    for index in range(size if rules.list_pack != NULL else 0):
        pack[index] &= ~SECOND_PACK
    return size


cdef void packs_to_deal(
    const Rules* rules, int numbering, const uint64_t* numbers, int count, uint8_t* packs
) noexcept nogil:
    cdef int index
    if numbering == NATIVE and rules.list_pack == NULL:
        widest_shuffle_native(numbers, count, packs)
        return
    for index in range(count):
        packs += pack_to_deal(rules, numbering, numbers[index], 0, packs)


cdef void deal_number(
    const Rules* rules, void* state, int numbering, uint64_t low, uint32_t high
) noexcept nogil:
    cdef uint8_t pack[MAX_CARDS]
    pack_to_deal(rules, numbering, low, high, pack)
    rules.deal(rules, state, pack)


def shuffled(int numbering, number):
    """The card codes of a deal number that has been checked."""
    cdef uint8_t pack[PACK_SIZE]
    shuffle_whole_pack(numbering, number & 0xFFFFFFFFFFFFFFFF, number >> 64, pack)
    return pack[:PACK_SIZE]
