// Sparse tables are calloc'd far larger than they are used; untouched pages must cost no memory.
#include <stdio.h>
#include <stdlib.h>

#include "../../program.h"

static long resident_mib(void) {
    long pages = 0;
    FILE *f = fopen("/proc/self/statm", "r");
    if (!f || fscanf(f, "%*d %ld", &pages) != 1) exit(1);
    fclose(f);
    return pages / 256;
}

int main(void) {
    enum { SLOTS = 48 << 20 };
    long before = resident_mib();
    void **table = calloc(SLOTS, sizeof *table);
    if (!table) return 1;
    for (int i = 0; i < 5000; i++) table[i] = malloc(32);
    KEEP(table);
    printf("384 MiB table costs under 64 MiB: %d\n", resident_mib() - before < 64);
    for (int i = 0; i < 5000; i++) free(table[i]);
    free(table);
    return 0;
}
