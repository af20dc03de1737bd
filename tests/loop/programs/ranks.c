// Allocates a hundred blocks for each rank up to its own.
#include <stdlib.h>

static void *volatile kept;

int main(void) {
    const char *rank = getenv("OMPI_COMM_WORLD_RANK");
    if (!rank) return 2;
    int blocks = 100 * (1 + atoi(rank));
    for (int i = 0; i < blocks; i++) kept = malloc(10); // blocks
}
