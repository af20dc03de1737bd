// Leaves itself little address space, then takes all of it in small blocks.
#include <sys/resource.h>

#include "../../program.h"

static FRAME long fill(void) {
    long count = 0;
    for (void *volatile block; (block = malloc(24));) count++;
    return count;
}

int main(int argc, char **argv) {
    long pages, spare = atol(argv[argc - 1]);
    REQUIRE(fscanf(fopen("/proc/self/statm", "r"), "%ld", &pages) == 1);
    REQUIRE(setrlimit(RLIMIT_AS, &(struct rlimit){pages * 4096 + spare, RLIM_INFINITY}) == 0);
    long count = fill();
    REQUIRE(setrlimit(RLIMIT_AS, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY}) == 0);
    printf("%ld\n", count);
    return 0;
}
