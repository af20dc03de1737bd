// Folly and RocksDB take a defined mallocx to mean that jemalloc is there.
#include "../../program.h"

#define WEAK(name) extern void name(void) __attribute__((weak))
WEAK(mallocx);
WEAK(sdallocx);
WEAK(nallocx);
WEAK(mallctl);
WEAK(tc_malloc);
WEAK(mi_malloc);

int main(void) {
    churn(10);
    printf("%d\n", mallocx || sdallocx || nallocx || mallctl || tc_malloc || mi_malloc);
    return 0;
}
