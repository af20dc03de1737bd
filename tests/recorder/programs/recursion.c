// recursion KIND COUNT: allocates COUNT times, nearly always from a new stack.
#include <string.h>

#include "../../program.h"

static long left;
static unsigned long state = 1;

static unsigned draw(unsigned range) {
    state = state * 6364136223846793005 + 1442695040888963407;
    return (state >> 33) % range;
}

static FRAME void xmalloc(void) {
    left--;
    free(malloc(24));
}

// As a merge sort does.
static FRAME void halves(long count) {
    if (count < 1) return;
    halves(count / 2);
    halves(count - 1 - count / 2);
    xmalloc(); // in halves
}

// As a parser does, past the depth at which stacks are cut.
static FRAME void deep(int depth) {
    xmalloc(); // in deep
    if (!left || !depth) return;
    if (draw(2))
        deep(depth - 1);
    else
        deep(depth - 1);
}

// As an interpreter does, through a function for each of many kinds of node.
static void evaluate(int depth);
#define KIND(name)                                                                                 \
    static FRAME void name(int depth) { evaluate(depth); }
#define KINDS(name) KIND(name##0) KIND(name##1) KIND(name##2) KIND(name##3)
#define CASES(first, name)                                                                         \
    case first: return name##0(depth - 1);                                                         \
    case first + 1: return name##1(depth - 1);                                                     \
    case first + 2: return name##2(depth - 1);                                                     \
    case first + 3: return name##3(depth - 1)
KINDS(unary)
KINDS(binary)
KINDS(loop)

static FRAME void evaluate(int depth) {
    if (!depth) return xmalloc(); // in evaluate
    switch (draw(12)) {
        CASES(0, unary);
        CASES(4, binary);
        CASES(8, loop);
    }
}

// The callsite lies inside the recursion when `library` is skipped.
static FRAME void library(void (*call)(int), int depth) {
    if (depth)
        call(depth - 1);
    else
        xmalloc();
}

static FRAME void callback(int depth) {
    if (depth == 0)
        library(callback, 0); // in callback
    else if (draw(2))
        library(callback, depth);
    else
        library(callback, depth);
}

int main(int argc, char **argv) {
    REQUIRE(argc == 3);
    left = atol(argv[2]);
    if (strcmp(argv[1], "halves") == 0) halves(left);
    while (left && strcmp(argv[1], "deep") == 0) deep(400);
    while (left && strcmp(argv[1], "evaluate") == 0) evaluate(20);
    while (left && strcmp(argv[1], "callback") == 0) library(callback, 25);
    return 0;
}
