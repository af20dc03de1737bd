// A child frees 100 inherited blocks, resizes one more, and keeps 10 of its own.
#include "../../program.h"

int main(void) {
    static void *blocks[101];
    for (int i = 0; i < 101; i++) blocks[i] = malloc(i < 50 ? 40 : 4000);
    KEEP(blocks);
    pid_t child = fork();
    if (child) return wait_for(child);
    for (int i = 0; i < 100; i++) free(blocks[i]);
    for (int i = 0; i < 10; i++) KEEP(malloc(40));
    KEEP(realloc(blocks[100], 50));
    return 0;
}
