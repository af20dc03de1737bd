// Checkpointers fork from a timer's handler, and both processes return into the interrupted call.
#include "../storm.h"

static volatile int children, failures, is_child;

static void checkpoint(void) {
    if (children == 150) return;
    pid_t child = children % 2 ? fork() : _Fork();
    is_child = child == 0;
    if (is_child) return;
    failures += wait_for(child) != 7;
    children++;
}

static FRAME void in_parent(unsigned path, int depth) {
    if (depth == 0) {
        void *block = malloc(48);
        KEEP(block);
        free(realloc(block, 100));
    } else if (path & 1) {
        in_parent(path >> 1, depth - 1);
        __asm__ volatile("# odd");
    } else {
        in_parent(path >> 1, depth - 1);
        __asm__ volatile("# even");
    }
}

int main(void) {
    churn(1);
    start_storm(checkpoint, 997);
    for (unsigned i = 0; children < 150; i++) {
        in_parent(i, i % 16);
        if (!is_child) continue;
        walk_all(4);
        _exit(7);
    }
    end_storm();
    if (is_child) {
        walk_all(4);
        _exit(7);
    }
    declare("walk", 150 << 4);
    printf("failures %d\n", failures);
    return 0;
}
