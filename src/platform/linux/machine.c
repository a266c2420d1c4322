/* Its processors and its pages. */
#include "platform/pages.h"
#include "platform/threads.h"

#include <sched.h>
#include <sys/mman.h>

enum {
    HUGE_PAGE = 2 << 20,
};

void rw_pages_prefer_huge(void *block, size_t size) {
    size_t skipped = -(uintptr_t)block % HUGE_PAGE;
    if (size >= skipped + HUGE_PAGE)
        madvise((char *)block + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}

uint32_t rw_processor_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (uint32_t)CPU_COUNT(&allowed) : 1;
}
