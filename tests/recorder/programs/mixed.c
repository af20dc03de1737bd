// A seeded mix of the malloc family, with libc's own allocations beside it. With an argument, four
// threads do the same and exchange their blocks.
#include <malloc.h>
#include <pthread.h>
#include <regex.h>
#include <string.h>

#include "../../program.h"

enum { SLOTS = 500, THREADS = 4 };

static void *slots[THREADS][SLOTS];
static pthread_barrier_t round_over;

static void *replace(void *block, unsigned *seed) {
    size_t size = 1 + rand_r(seed) % (1 << rand_r(seed) % 19);
    int way = rand_r(seed) % 9;
    if (way == 0) return realloc(block, size);
    if (way == 1) return reallocarray(block, size, 2);
    free(block);
    switch (way) {
    case 2: return malloc(size);
    case 3: return calloc(size, 3);
    case 4: return memalign(64, size);
    case 5: return aligned_alloc(32, 32 * (size % 100 + 1));
    case 6: return posix_memalign(&block, 128, size) ? NULL : block;
    case 7: return valloc(size);
    default: return strdup("text");
    }
}

static void mix(void **blocks, unsigned seed) {
    for (int i = 0; i < 3000; i++) {
        void **slot = &blocks[rand_r(&seed) % SLOTS];
        *slot = replace(*slot, &seed);
    }
}

static void *work(void *argument) {
    long number = (long)argument;
    for (int round = 0; round < THREADS; round++) {
        mix(slots[(number + round) % THREADS], number * THREADS + round);
        pthread_barrier_wait(&round_over);
    }
    return NULL;
}

int main(int argc, char **argv) {
    regex_t pattern;
    REQUIRE(regcomp(&pattern, "(a|b)+[0-9]{2,9}$", REG_EXTENDED) == 0);
    printf("%d\n", regexec(&pattern, "abba123", 0, NULL, 0));
    regfree(&pattern);
    mix(slots[0], 1);
    if (argc == 1) return 0;
    pthread_t threads[THREADS];
    pthread_barrier_init(&round_over, NULL, THREADS);
    for (long i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, work, (void *)i);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    return !argv[1];
}
