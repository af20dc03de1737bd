// Garbage collectors and secret stores make parts of a live heap block unreadable, even up to exit.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "../../program.h"

enum { PAGE = 4096, SLOTS = 32768 };

static void **make_table(size_t bytes) {
    void **table = malloc(bytes);
    for (int i = 0; i < SLOTS; i++) *(int *)(table[i] = malloc(24)) = i;
    char *first = (char *)(((uintptr_t)table + PAGE - 1) & -(uintptr_t)PAGE);
    for (int page = 0; page < 60; page += 2)
        if (mprotect(first + page * PAGE, PAGE, PROT_NONE)) exit(1);
    return table;
}

int main(void) {
    void **kept = make_table(SLOTS * sizeof(void *));
    void **dropped = make_table(40 << 20); // above any mmap threshold, so free() just unmaps it
    churn(20000);
    printf("last slots: %d %d\n", *(int *)kept[SLOTS - 1], *(int *)dropped[SLOTS - 1]);
    free(dropped);
    churn(20000);
    KEEP(kept);
    puts("done");
    return 0;
}
