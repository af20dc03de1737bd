// Pre-fork servers: workers free and resize inherited blocks and call exit() while the parent keeps
// allocating.
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { N = 2000, CHILDREN = 6 };
static int *blocks[N];

static int resize_all(size_t size) {
    int intact = 0;
    for (int i = 0; i < N; i++) {
        blocks[i] = realloc(blocks[i], size + i % 64);
        intact += *blocks[i] == i;
    }
    return intact;
}

int main(void) {
    pid_t pids[CHILDREN];
    for (int i = 0; i < N; i++) *(blocks[i] = malloc(32)) = i;
    for (int c = 0; c < CHILDREN; c++) {
        if ((pids[c] = fork()) == 0) {
            int intact = resize_all(100 * (c + 1));
            for (int i = 0; i < N; i++) free(blocks[i]);
            exit(intact == N ? 10 + c : 1);
        }
        resize_all(40 * (c + 1));
    }
    for (int c = 0; c < CHILDREN; c++) {
        int status;
        waitpid(pids[c], &status, 0);
        printf("child %d: %d\n", c, WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status));
    }
    printf("intact in parent: %d\n", resize_all(1000));
    return 0;
}
