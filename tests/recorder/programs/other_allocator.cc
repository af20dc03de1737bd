// Each function allocates 100 blocks and frees them, in a way that may bypass malloc.
#include <dlfcn.h>
#include <malloc.h>
#include <string.h>

#include <new>

#include "../../program.h"

#define WEAK __attribute__((weak))
extern "C" {
WEAK void *mallocx(size_t, int);
WEAK void *rallocx(void *, size_t, int);
WEAK size_t xallocx(void *, size_t, size_t, int);
WEAK void sdallocx(void *, size_t, int);
WEAK void *tc_malloc(size_t);
WEAK void *tc_realloc(void *, size_t);
WEAK void tc_free(void *);
WEAK void *mi_malloc(size_t);
WEAK void *mi_realloc(void *, size_t);
WEAK void mi_free(void *);
}

struct alignas(128) Aligned {
    char bytes[128];
};

// All are live at once, so that the smallest lie 8 bytes apart.
#define WAY(name, allocation, release)                                                             \
    extern "C" FRAME void name() {                                                                 \
        void *blocks[100];                                                                         \
        for (void *&block : blocks) block = allocation;                                            \
        KEEP(blocks);                                                                              \
        for (void *block : blocks) release;                                                        \
    }

static const char *volatile text = "seven b";

WAY(by_malloc, malloc(8), free(block))
WAY(by_calloc, calloc(2, 4000), free(block))
WAY(by_realloc, realloc(malloc(8), 1000), free(block))
WAY(by_memalign, memalign(64, 24), free(block))
WAY(by_posix_memalign, posix_memalign(&block, 64, 24) ? nullptr : block, free(block))
WAY(by_valloc, valloc(24), free(block))
WAY(by_strdup, strdup(text), free(block))
WAY(by_new, new long, delete static_cast<long *>(block))
WAY(by_new_array, new char[50], delete[] static_cast<char *>(block))
WAY(by_new_nothrow, new (std::nothrow) int, operator delete(block))
WAY(by_new_aligned, new Aligned, delete static_cast<Aligned *>(block))
WAY(by_jemalloc, rallocx(mallocx(8, 0), 1000, 0), sdallocx(block, 1000, 0))
WAY(by_tcmalloc, tc_realloc(tc_malloc(8), 1000), tc_free(block))
WAY(by_mimalloc, mi_realloc(mi_malloc(8), 1000), mi_free(block))
WAY(by_lookup,
    reinterpret_cast<void *(*)(size_t)>(dlsym(RTLD_DEFAULT, "_Znwm"))(8), operator delete(block))

extern "C" FRAME void by_xallocx() {
    void *block = mallocx(20, 0);
    REQUIRE(xallocx(block, 30, 0, 0) >= 30 && xallocx(block, 5000, 0, 0) < 5000);
    free(block);
}

int main() {
    by_malloc(), by_calloc(), by_realloc(), by_memalign(), by_posix_memalign(), by_valloc();
    by_strdup(), by_new(), by_new_array(), by_new_nothrow(), by_new_aligned(), by_lookup();
    if (mallocx) by_jemalloc(), by_xallocx();
    if (tc_malloc) by_tcmalloc();
    if (mi_malloc) by_mimalloc();
    pid_t child = fork();
    if (child) return wait_for(child);
    churn(100);
}
