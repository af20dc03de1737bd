// Each function is the heaviest by one counter, and all allocate through wrappers or libc.
#include <stdlib.h>
#include <string.h>

void *volatile kept;

static void *xmalloc(size_t size) { return malloc(size); }

static void *take(size_t size) {
    return malloc(size); // no wrapper by name
}

static void most_allocations(void) {
    for (int i = 0; i < 500; i++) free(xmalloc(8)); // through a wrapper
}

static void most_bytes(void) {
    for (int i = 0; i < 100; i++) free(malloc(50000));
}

static void most_copied(void) {
    void *block = malloc(3000);
    kept = malloc(3000); // keeps it from growing in place
    free(realloc(block, 6000));
}

static void most_peak(void) { free(malloc(1000000)); }

static void most_unfreed(void) { kept = malloc(90000); }

static void others(const char *text) {
    for (int i = 0; i < 3; i++) free(strdup(text)); // through libc
    for (int i = 0; i < 4; i++) free(take(1));      // first caller
    for (int i = 0; i < 5; i++) free(take(2));      // second caller
}

int main(int count, char **arguments) {
    most_copied();
    most_allocations();
    most_bytes();
    most_peak();
    most_unfreed();
    others(arguments[count - 1]);
    return 0;
}
