// Tracing layers and fake clocks define libc's most basic functions, with code that allocates.
// flags: -fno-builtin -rdynamic
#include <time.h>

#include "../../program.h"

static int calls;

static void trace(void) {
    calls++;
    churn(1);
}

size_t strlen(const char *text) {
    const volatile char *end = text;
    for (trace(); *end;) end++;
    return end - text;
}

void *memcpy(void *to, const void *from, size_t size) {
    for (trace(); size--;) ((volatile char *)to)[size] = ((const char *)from)[size];
    return to;
}

void *memset(void *to, int byte, size_t size) {
    for (trace(); size--;) ((volatile char *)to)[size] = (char)byte;
    return to;
}

int clock_gettime(clockid_t clock, struct timespec *time) {
    trace();
    *time = (struct timespec){.tv_sec = clock};
    return 0;
}

pid_t getpid(void) {
    trace();
    return 1;
}

int main(void) {
    walk_all(12);
    printf("wrappers ran %d times\n", calls);
    return 0;
}
