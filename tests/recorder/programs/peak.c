// Four functions allocate and resize at random. A model beside them finds the peak and their
// shares of it, and prints those as JSON.
#include <string.h>

#include "../../program.h"

enum { OWNERS = 4, SLOTS = 300 };

#define OWNER(name)                                                                                \
    static FRAME void *name(void *block, size_t size) {                                            \
        block = realloc(block, size);                                                              \
        KEEP(block);                                                                               \
        return block;                                                                              \
    }
OWNER(owner0)
OWNER(owner1)
OWNER(owner2)
OWNER(owner3)

static struct {
    void *block;
    long size;
    int owner;
} slots[SLOTS];

int main(int argc, char **argv) {
    REQUIRE(argc == 3);
    void *(*owners[])(void *, size_t) = {owner0, owner1, owner2, owner3};
    unsigned seed = atoi(argv[1]);
    long largest = atol(argv[2]), live[OWNERS] = {0}, shares[OWNERS] = {0}, peak = 0;
    for (int i = 0; i < 30000; i++) {
        __auto_type slot = &slots[rand_r(&seed) % SLOTS];
        live[slot->owner] -= slot->size;
        slot->owner = rand_r(&seed) % OWNERS;
        slot->size = rand_r(&seed) % 4 ? 1 + rand_r(&seed) % largest : 0;
        slot->block = owners[slot->owner](slot->block, slot->size);
        live[slot->owner] += slot->size;
        if (live[0] + live[1] + live[2] + live[3] <= peak) continue;
        peak = live[0] + live[1] + live[2] + live[3];
        memcpy(shares, live, sizeof live);
    }
    static char buffer[BUFSIZ];
    setbuf(stdout, buffer);
    printf("{\"shares\": [%ld, %ld, %ld, %ld], \"unfreed\": [%ld, %ld, %ld, %ld]}\n", shares[0],
           shares[1], shares[2], shares[3], live[0], live[1], live[2], live[3]);
    return 0;
}
