// The program that fixture-1/ was recorded from. It leaves a record of every type.
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "heapshape.h"

enum { BOXES = 20000, NAMES = 5000, LINKS = 10000, HANDED = 100 };

struct link {
    struct link *next;
    long value;
};

static void *volatile names[NAMES], *volatile handed[HANDED], *volatile kept;
static char arena[4096];

static __attribute__((noinline)) void make_boxes(void) {
    void *volatile *boxes = calloc(BOXES, sizeof *boxes);
    for (int i = 0; i < BOXES; i++) boxes[i] = malloc(16);
    kept = (void *)boxes;
}

static inline __attribute__((always_inline)) void make_names(void) {
    for (int i = 0; i < NAMES; i++) names[i] = malloc(1 + i % 40);
}

static __attribute__((noinline)) void make_list(void) {
    static struct link *volatile head;
    for (int i = 0; i < LINKS; i++) {
        struct link *link = malloc(sizeof *link);
        *link = (struct link){head, i};
        head = link;
    }
}

static __attribute__((noinline)) void grow(void) {
    void *volatile array = NULL;
    for (size_t size = 64; size <= 1 << 20; size *= 2) array = realloc(array, size);
    free(array);
}

static void *free_handed(void *unused) {
    for (int i = 0; i < HANDED; i++) free(handed[i]);
    return unused;
}

static __attribute__((noinline)) void hand_over(void) {
    for (int i = 0; i < HANDED; i++) handed[i] = malloc(100);
    pthread_t thread;
    pthread_create(&thread, NULL, free_handed, NULL);
    pthread_join(thread, NULL);
}

static __attribute__((noinline)) void take_from_arena(size_t offset) {
    heapshape_pool_alloc(heapshape_pool("arena"), arena + offset, 32);
}

int main(int count, char **arguments) {
    if (count > 1) return 0;
    struct heapshape_region region = heapshape_region_begin("boxes");
    make_boxes();
    heapshape_region_end(&region);
    make_names();
    make_list();
    grow();
    hand_over();
    for (size_t offset = 0; offset < sizeof arena; offset += 32) take_from_arena(offset);
    if (fork() == 0) {
        free(kept);
        execl(arguments[0], arguments[0], "again", NULL);
    }
    wait(NULL);
    return 3;
}
