# The general solver's transposition table: extendible hashing (Fagin and others, 1979). A full page
# splits in two, so nothing is outgrown and all of the memory limit can be used. Keys are spread
# unevenly on purpose: pages then split at different times, and stay 56% full on average, which
# is 29 bytes a key. The shared KeyTable takes 43 to 85, with the tables that it has outgrown.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from patience_fast._core.search.search cimport Search, allocate
from patience_fast._core.search.shared_table cimport (
    address_of, raise_shared, shared_home, shared_value,
)
from patience_fast._core.search.transposition cimport Key128


cdef enum:
    PAGE_SLOTS = 1024
    MOST_IN_PAGE = 832
    TIME_BITS = 11  # of a stored key: the rest, 117 bits, tell positions apart
    TIME_MASK = (1 << TIME_BITS) - 1

cdef struct Page:
    Key128 slots[PAGE_SLOTS]  # a free one has `low` 0

cdef struct Seen:
    Page** pages  # by the first `bits` of a key's address
    unsigned short* counts  # likewise, but kept only at the first entry of each page
    unsigned char* spares  # how many of those bits each entry's page ignores
    int bits
    uint64_t size
    # If set, the table of this member's team stands for all that, with TIME_MASK less the time.
    Search* sharer


cdef inline size_t entry_of(Key128 key, int bits) noexcept nogil:
    return address_of(key.high, bits)


cdef inline Key128* home_of(const Seen* seen, Key128 key) noexcept nogil:
    if seen.sharer != NULL:
        return <Key128*>shared_home(seen.sharer, key, TIME_MASK)
    return &seen.pages[entry_of(key, seen.bits)].slots[key.high % PAGE_SLOTS]


cdef inline Key128* slot_in(Page* page, Key128 key) noexcept nogil:
    """The slot that holds the key, at any time; or else the free one where it belongs."""
    cdef size_t index = key.high % PAGE_SLOTS
    while page.slots[index].low and (
        page.slots[index].high != key.high or (page.slots[index].low ^ key.low) >> TIME_BITS
    ):
        index = (index + 1) % PAGE_SLOTS
    return &page.slots[index]


cdef inline bint open_directory(Seen* seen, Search* search, int bits) noexcept nogil:
    cdef size_t entries = <size_t>1 << bits
    cdef Page** pages = <Page**>allocate(search, entries * (sizeof(Page*) + 3))
    if pages != NULL:
        seen.pages, seen.counts, seen.bits = pages, <unsigned short*>(pages + entries), bits
        seen.spares = <unsigned char*>(seen.counts + entries)
    return pages != NULL


cdef inline bint open_seen(Seen* seen, Search* search) noexcept nogil:
    """Gives false, with `stopped_by` set, if there is no room."""
    cdef Page* page = <Page*>allocate(search, sizeof(Page))
    if page == NULL or not open_directory(seen, search, 0):
        return False
    memset(page, 0, sizeof(Page))
    seen.pages[0], seen.counts[0], seen.spares[0], seen.size = page, 0, 0, 0
    seen.sharer = NULL
    return True


cdef inline bint double_directory(Seen* seen, Search* search) noexcept nogil:
    cdef Seen smaller = seen[0]
    cdef size_t entry
    if not open_directory(seen, search, seen.bits + 1):
        return False
    for entry in range(<size_t>1 << seen.bits):
        seen.pages[entry] = smaller.pages[entry // 2]
        seen.counts[entry] = smaller.counts[entry // 2]
        seen.spares[entry] = smaller.spares[entry // 2] + 1
    return True


cdef inline size_t first_entry(const Seen* seen, size_t entry) noexcept nogil:
    return entry >> seen.spares[entry] << seen.spares[entry]


cdef inline bint split_page(Seen* seen, Search* search, Key128 key) noexcept nogil:
    if not seen.spares[entry_of(key, seen.bits)] and not double_directory(seen, search):
        return False
    cdef Page* added = <Page*>allocate(search, sizeof(Page))
    if added == NULL:
        return False
    cdef size_t entry, index, first = first_entry(seen, entry_of(key, seen.bits))
    cdef size_t half = <size_t>1 << seen.spares[first] - 1
    cdef Key128[PAGE_SLOTS] held
    cdef int count = 0
    for index in range(PAGE_SLOTS):
        held[count] = seen.pages[first].slots[index]
        count += held[count].low != 0
    memset(seen.pages[first], 0, sizeof(Page))
    memset(added, 0, sizeof(Page))
    for entry in range(first, first + 2 * half):
        seen.pages[entry] = added if entry >= first + half else seen.pages[entry]
        seen.counts[entry], seen.spares[entry] = 0, seen.spares[entry] - 1
    for index in range(count):
        entry = first + half * (entry_of(held[index], seen.bits) >= first + half)
        slot_in(seen.pages[entry], held[index])[0] = held[index]
        seen.counts[entry] += 1
    return True


cdef inline bint is_news(Seen* seen, Search* search, Key128 key, int time) noexcept nogil:
    """Adds the key. A position that comes back at an earlier time counts as new. Also false if
    memory is full; the search has then stopped, and cannot end in LOST."""
    cdef size_t entry
    cdef Key128* slot
    if seen.sharer != NULL:
        return raise_shared(search, key, TIME_MASK, TIME_MASK - time)
    key.low = key.low >> TIME_BITS << TIME_BITS | time << 1 | 1
    while True:
        entry = entry_of(key, seen.bits)
        slot = slot_in(seen.pages[entry], key)
        if slot.low:
            if slot.low <= key.low:
                return False
            break
        entry = first_entry(seen, entry)
        if seen.counts[entry] < MOST_IN_PAGE:
            seen.counts[entry] += 1
            seen.size += 1
            break
        if not split_page(seen, search, key):
            return False
    slot[0] = key
    return True


cdef inline bint is_overtaken(const Seen* seen, Key128 key, int time) noexcept nogil:
    """Whether the position has since come back at an earlier time."""
    if seen.sharer != NULL:
        return shared_value(seen.sharer, key, TIME_MASK) > <uint64_t>(TIME_MASK - time)
    cdef uint64_t low = slot_in(seen.pages[entry_of(key, seen.bits)], key).low
    return low and (low % (1 << TIME_BITS)) >> 1 < time
