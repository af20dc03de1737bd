// Games and test frameworks replace only the plain new and delete; the array, nothrow and sized
// forms must still forward to them.
#include <new>
#include <stdio.h>
#include <stdlib.h>

#include "../../program.h"

static int news, deletes;

__attribute__((noipa)) void *operator new(size_t size) {
    char *block = static_cast<char *>(malloc(size + 16));
    if (!block) throw std::bad_alloc();
    news++;
    return block + 16;
}

#pragma GCC diagnostic ignored "-Wsized-deallocation"
__attribute__((noipa)) void operator delete(void *p) noexcept {
    if (!p) return;
    deletes++;
    free(static_cast<char *>(p) - 16);
}

int main() {
    int news_before = news, deletes_before = deletes;
    for (int i = 0; i < 1000; i++) {
        long *one = new long, *many = new long[10], *quiet = new (std::nothrow) long;
        KEEP(one);
        KEEP(many);
        KEEP(quiet);
        delete one;
        delete[] many;
        delete quiet;
    }
    printf("new %d, delete %d\n", news - news_before, deletes - deletes_before);
}
