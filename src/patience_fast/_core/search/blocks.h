/* Large blocks of address space, whose pages cost memory only once they are used. */
#include <stdlib.h>

#ifdef _WIN32
/* Windows charges all of a malloc to the machine's limit at once, so a search with no limit would
 * leave nothing for other programs. Here a block is reserved, and committed as it is needed. */
#define WIN32_LEAN_AND_MEAN
#define NOMINMAX
#include <windows.h>

static inline void *pf_take_block(size_t size) {
    MEMORYSTATUSEX machine = {sizeof(machine)};
    if (GlobalMemoryStatusEx(&machine) && size > machine.ullTotalPageFile) return NULL;
    return VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_READWRITE);
}

/* Makes a block usable a little past `end`, if it was to `start`. It commits whole mebibytes. */
static inline int pf_make_usable(char *block, size_t size, size_t start, size_t end) {
    if (start && start >> 20 == end >> 20) return 1;
    end = ((end >> 20) + 2) << 20;
    return !!VirtualAlloc(block + start, (end < size ? end : size) - start, MEM_COMMIT,
                          PAGE_READWRITE);
}
#define pf_give_back_block(block, size) ((void)((block) && VirtualFree(block, 0, MEM_RELEASE)))

/* Frees the pages from about `start` to `end`. What pf_make_usable counts on stays. */
static inline void pf_give_back_pages(char *block, size_t start, size_t end) {
    start = ((start >> 20) + 2) << 20;
    if (start < end) VirtualFree(block + start, end - start, MEM_DECOMMIT);
}

#else
#include <stdint.h>
#include <sys/mman.h>

static inline void pf_give_back_pages(char *block, size_t start, size_t end) {
    const uintptr_t page = 1 << 16; /* a multiple of any system's */
    uintptr_t first = ((uintptr_t)block + start + page) & -page;
    uintptr_t last = ((uintptr_t)block + end) & -page;
    if (first < last) madvise((void *)first, last - first, MADV_DONTNEED);
}
#define pf_make_usable(block, size, start, end) 1

#if defined(PATIENCE_FAST_CHECKED) && defined(__GLIBC__)
/* ASan writes a shadow of a whole block as it is taken and given back. For a large one, that is
 * most of a short search's time, and guards only an end that the search never nears. */
void *__libc_malloc(size_t), __libc_free(void *);
#define pf_take_block(size) ((size) >> 27 ? __libc_malloc : malloc)(size)
#define pf_give_back_block(block, size) ((size) >> 27 ? __libc_free : free)(block)
#else
#define pf_take_block(size) malloc(size)
#define pf_give_back_block(block, size) free(block)
#endif
#endif
