/* stacks COUNT PROCESSES: each process allocates from COUNT stacks that no other has.
 *
 * A stack is a route through 256 functions. The digits of its number choose the first three, which
 * makes it distinct, and a hash chooses the rest. Whichever comes last is the callsite. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FUNCTION_COUNT = 256, HOPS = 16, MAX_STACKS = 1 << 24 };

/* clang-format off */
#define FOUR(each, name) each(name##0) each(name##1) each(name##2) each(name##3)
#define SIXTEEN(each, name) \
    FOUR(each, name##0) FOUR(each, name##1) FOUR(each, name##2) FOUR(each, name##3)
#define SIXTY_FOUR(each, name) \
    SIXTEEN(each, name##0) SIXTEEN(each, name##1) SIXTEEN(each, name##2) SIXTEEN(each, name##3)
#define EACH_FUNCTION(each) \
    SIXTY_FOUR(each, hop_0) SIXTY_FOUR(each, hop_1) SIXTY_FOUR(each, hop_2) SIXTY_FOUR(each, hop_3)
/* clang-format on */

static void (*functions[FUNCTION_COUNT])(const uint8_t *route, int hops);
static void *volatile block;
static const char *volatile last_function;

/* The last store prevents a tail call, and keeps the compiler from merging the functions. */
#define DEFINE(name)                                                                               \
    static void name(const uint8_t *route, int hops) {                                             \
        if (hops)                                                                                  \
            functions[*route](route + 1, hops - 1);                                                \
        else                                                                                       \
            block = malloc(16 + route[-1]);                                                        \
        last_function = #name;                                                                     \
    }
EACH_FUNCTION(DEFINE)

static void allocate_from_stacks(long first, long count) {
    for (long number = first; number < first + count; number++) {
        uint8_t route[HOPS] = {number >> 16, number >> 8, number};
        uint64_t hash = number;
        for (int hop = 3; hop < HOPS; hop++) {
            hash = hash * 6364136223846793005u + 1442695040888963407u;
            route[hop] = hash >> 56;
        }
        functions[route[0]](route + 1, HOPS - 1);
        if (number % 8) free(block);
    }
}

int main(int argc, char **argv) {
    long count = argc == 3 ? strtol(argv[1], NULL, 10) : 0;
    long processes = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
    if (count < 1 || processes < 1 || count > MAX_STACKS / processes) {
        fputs("usage: stacks COUNT PROCESSES\n", stderr);
        return 2;
    }
    int next = 0;
#define REGISTER(name) functions[next++] = name;
    EACH_FUNCTION(REGISTER)
    for (long process = 1; process < processes; process++) {
        pid_t child = fork();
        if (child == 0) {
            allocate_from_stacks(process * count, count);
            return 0;
        }
        int status;
        if (child < 0 || waitpid(child, &status, 0) != child || status != 0) {
            fputs("stacks: a child failed\n", stderr);
            return 1;
        }
    }
    allocate_from_stacks(0, count);
    return 0;
}
