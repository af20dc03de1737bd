// Allocates a hundred blocks for each rank up to its own.
#include <stdlib.h>

static void *volatile kept;

int main(void) {
    int blocks = 100 * (1 + atoi(getenv("OMPI_COMM_WORLD_RANK")));
    for (int i = 0; i < blocks; i++) kept = malloc(10); // blocks
}
