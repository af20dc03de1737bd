// Blocks are freed past the hooks, as by a module loaded with RTLD_DEEPBIND, and their memory comes
// back cut in other ways.
#include "../../program.h"

void free_unseen(void *block) __asm__("__libc_free");

static FRAME void *lost(void) {
    void *block = malloc(5000);
    KEEP(block);
    return block;
}

int main(void) {
    void *before = malloc(2000), *block = lost();
    KEEP(before);
    free_unseen(block);
    free(before);
    // The second of these starts 32 bytes into the lost block.
    void *volatile first = malloc(2000 + 32), *volatile second = malloc(1500);
    REQUIRE(second == (char *)block + 32);
    free(second), free(first);
    first = malloc(2000), second = malloc(1500);
    REQUIRE(second == block);
    free(second), free(first);
    return 0;
}
