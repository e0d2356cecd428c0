# Extendible hashing (Fagin and others, 1979): a crowded page splits in two, so the table grows
# without stopping the team, and nothing is outgrown.
#
# Members probe a page side by side, and take a free slot by compare-and-exchange. A split needs the
# page to itself. So a member says which page it is in (a hazard pointer: Michael, 2004), and the
# one that splits takes the page out of the directory and waits for the others to leave it. Finding
# or adding a key thus writes to no cache line that others use, except for the slot's own.

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from patience_fast._core.base.portable cimport add64, load64, prefetch, replace64, store64
from patience_fast._core.base.random cimport scramble
from patience_fast._core.search.search cimport BY_MEMORY, Search, allocate, give_up
from patience_fast._core.search.transposition cimport Key128
from patience_fast._core.search.waiting cimport lock, unlock, wait_a_moment


cdef enum:
    PAGE_SLOTS = 1024
    # A page splits when a key would lie further from home than this, at about four fifths full.
    # A count of its keys would be one more line for the members to pass back and forth.
    LONGEST_PROBE = 96
    MOST_BITS = 32

cdef struct Slot:
    int64_t word  # 0 in a free slot
    int64_t rest  # the key's other bits, and the value; 0 for a moment after `word` is taken

cdef struct Page:
    Slot slots[PAGE_SLOTS]
    int bits  # its keys agree in so many first bits of their address

# It is followed by the address of a page for each value of those bits; or 0, during a split.
cdef struct Directory:
    int64_t bits

cdef struct Table:
    int64_t directory  # its address. One that is outgrown stays, since it may still be read
    char next_line[56]
    int is_locked  # to change the directory


cdef inline int64_t word_of(Key128 key, uint64_t mask) noexcept nogil:
    """Given the rest of the key, `key.high` follows from this. Two values in 2^64 share a word."""
    cdef uint64_t word = scramble(key.high + (key.low & ~mask) * 0x9E3779B97F4A7C15ULL + 1)
    return word + (word == 0)


cdef inline int64_t* pages_in(Directory* directory) noexcept nogil:
    return <int64_t*>(directory + 1)


cdef inline int64_t page_for(const Search* search, int64_t word) noexcept nogil:
    cdef Directory* directory = <Directory*>load64(&(<Table*>search.team.table).directory)
    return load64(&pages_in(directory)[address_of(word, directory.bits)])


cdef inline Page* enter_page(Search* search, int64_t word) noexcept nogil:
    """Both sides add to `page_held`, so either the splitter sees it or this sees the split."""
    cdef int64_t page
    cdef int waits = 0
    while True:
        page = page_for(search, word)
        if page:
            prefetch(&(<Page*>page).slots[word & PAGE_SLOTS - 1])
            add64(&search.page_held, page)
            if page_for(search, word) == page:
                return <Page*>page
            leave_page(search, <Page*>page)
        wait_a_moment(&waits)


cdef inline void leave_page(Search* search, Page* page) noexcept nogil:
    add64(&search.page_held, -<int64_t>page)


cdef inline uint64_t rest_of(const Slot* slot) noexcept nogil:
    cdef int waits = 0
    while not load64(&slot.rest):
        wait_a_moment(&waits)
    return load64(&slot.rest)


cdef inline Slot* probe(
    Page* page, int64_t word, Key128 key, uint64_t mask, uint64_t value, bint* is_added
) noexcept nogil:
    """The key's slot. If it has none, one is taken, unless `value` is 0 or the page is crowded."""
    cdef Slot* slot
    cdef int64_t found
    cdef int step
    for step in range(PAGE_SLOTS):
        slot = &page.slots[<uint64_t>word + step & PAGE_SLOTS - 1]
        found = load64(&slot.word)
        if not found:
            if not value or step > LONGEST_PROBE:
                return NULL
            if replace64(&slot.word, 0, word):
                store64(&slot.rest, key.low & ~mask | value)
                is_added[0] = True
                return slot
            found = load64(&slot.word)
        if found == word and not (rest_of(slot) ^ key.low) & ~mask:
            return slot
    return NULL


cdef Directory* new_directory(Search* search, int bits) noexcept nogil:
    if bits > MOST_BITS:
        give_up(search, BY_MEMORY)
        return NULL
    cdef Directory* directory = <Directory*>allocate(
        search, sizeof(Directory) + (sizeof(int64_t) << bits)
    )
    if directory != NULL:
        directory.bits = bits
    return directory


cdef bint has_entries_for(Table* table, Search* search, int bits) noexcept nogil:
    """Doubles the directory if need be."""
    cdef Directory* directory = <Directory*>table.directory
    cdef size_t entry
    if bits <= directory.bits:
        return True
    cdef Directory* larger = new_directory(search, bits)
    if larger == NULL:
        return False
    for entry in range(<size_t>1 << bits):
        pages_in(larger)[entry] = pages_in(directory)[entry // 2]
    store64(&table.directory, <int64_t>larger)
    return True


cdef void file_page(Table* table, size_t address, int bits, Page* page) noexcept nogil:
    cdef Directory* directory = <Directory*>table.directory
    cdef int spare = directory.bits - bits
    cdef size_t entry
    for entry in range(address << spare, address + 1 << spare):
        store64(&pages_in(directory)[entry], <int64_t>page)


cdef void wait_for_page(Search* search, const Page* page) noexcept nogil:
    cdef int member, waits = 0
    for member in range(search.team.present):
        while add64(&search.team.members[member].page_held, 0) == <int64_t>page:
            wait_a_moment(&waits)


cdef void share_out(Page* page, Page* added) noexcept nogil:
    cdef Slot[PAGE_SLOTS] held
    cdef Slot* slots
    cdef int index, at, count = 0
    for index in range(PAGE_SLOTS):
        held[count] = page.slots[index]
        count += held[count].word != 0
    memset(page.slots, 0, sizeof(page.slots))
    page.bits = added.bits
    for index in range(count):
        slots = (added if address_of(held[index].word, page.bits) & 1 else page).slots
        at = held[index].word & PAGE_SLOTS - 1
        while slots[at].word:
            at = (at + 1) & PAGE_SLOTS - 1
        slots[at] = held[index]


cdef bint split_page(Search* search, Page* page, int bits, int64_t word) noexcept nogil:
    """Unless another member has got there first. False if there is no room."""
    cdef Table* table = <Table*>search.team.table
    cdef size_t address = address_of(word, bits)
    cdef Page* added = NULL
    lock(&table.is_locked)
    cdef bint is_due = page_for(search, word) == <int64_t>page and page.bits == bits
    if is_due and has_entries_for(table, search, bits + 1):
        added = <Page*>allocate(search, sizeof(Page))
    if added != NULL:
        file_page(table, address, bits, NULL)
    unlock(&table.is_locked)
    if added == NULL:
        return not is_due
    memset(added.slots, 0, sizeof(added.slots))
    added.bits = bits + 1
    wait_for_page(search, page)
    share_out(page, added)
    lock(&table.is_locked)
    file_page(table, 2 * address, bits + 1, page)
    file_page(table, 2 * address + 1, bits + 1, added)
    unlock(&table.is_locked)
    return True


cdef bint open_shared_table(Search* leader) noexcept nogil:
    cdef Table* table = <Table*>allocate(leader, sizeof(Table))
    cdef Directory* directory = new_directory(leader, 0)
    cdef Page* page = <Page*>allocate(leader, sizeof(Page))
    if table == NULL or directory == NULL or page == NULL:
        return False
    memset(page, 0, sizeof(Page))
    pages_in(directory)[0] = <int64_t>page
    table.directory, table.is_locked, leader.team.table = <int64_t>directory, False, table
    return True


cdef uint64_t shared_value(Search* search, Key128 key, uint64_t mask) noexcept nogil:
    cdef int64_t word = word_of(key, mask)
    cdef Page* page = enter_page(search, word)
    cdef Slot* slot = probe(page, word, key, mask, 0, NULL)
    cdef uint64_t value = 0 if slot == NULL else load64(&slot.rest) & mask
    leave_page(search, page)
    return value


cdef inline uint64_t replace_value(
    Slot* slot, uint64_t mask, uint64_t expected, uint64_t value
) noexcept nogil:
    cdef uint64_t rest = load64(&slot.rest)
    while rest & mask == expected and not replace64(&slot.rest, rest, rest & ~mask | value):
        rest = load64(&slot.rest)
    return rest & mask


cdef uint64_t replace_shared(
    Search* search, Key128 key, uint64_t mask, uint64_t expected, uint64_t value
) noexcept nogil:
    cdef int64_t word = word_of(key, mask)
    cdef bint is_added = False
    cdef uint64_t found = 0
    cdef Page* page
    cdef Slot* slot
    cdef int bits
    while True:
        page = enter_page(search, word)
        slot, bits = probe(page, word, key, mask, 0 if expected else value, &is_added), page.bits
        if slot != NULL and not is_added:
            found = replace_value(slot, mask, expected, value)
        leave_page(search, page)
        if slot != NULL or expected:
            return found
        if not split_page(search, page, bits, word):
            return mask


cdef void* shared_home(const Search* search, Key128 key, uint64_t mask) noexcept nogil:
    cdef int64_t word = word_of(key, mask)
    return <void*>(page_for(search, word) + (word & PAGE_SLOTS - 1) * sizeof(Slot))
