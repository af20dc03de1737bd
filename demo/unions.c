/* 200,000 searches, each of which returns an index or nothing. */
#include "demo.h"

enum { SEARCH_COUNT = 200000 };

struct result {
    enum { NOTHING, INDEX } tag;
    int64_t index;
};

/* The cure: the tagged union is returned by value, in registers. */
static struct result find_tagged(int letter) {
    static const char text[] = "an array of values beats an array of pointers";
    const char *found = strchr(text, letter);
    return found ? (struct result){INDEX, found - text} : (struct result){NOTHING, 0};
}

/* The answer travels in a heap block that the caller frees at once. */
OUT_OF_LINE static struct result *find_boxed(int letter) {
    struct result *result = xmalloc(sizeof(struct result));
    *result = find_tagged(letter);
    return result;
}

static uint64_t checksum_result(uint64_t checksum, struct result result) {
    return checksum_add(checksum, result.tag == INDEX ? result.index : -1);
}

static uint64_t boxed(void) {
    uint64_t checksum = 0;
    for (int search = 0; search < SEARCH_COUNT; search++) {
        struct result *result = find_boxed('a' + search % 26);
        checksum = checksum_result(checksum, *result);
        free(result);
    }
    return checksum;
}

static uint64_t tagged(void) {
    uint64_t checksum = 0;
    for (int search = 0; search < SEARCH_COUNT; search++)
        checksum = checksum_result(checksum, find_tagged('a' + search % 26));
    return checksum;
}

int main(int argc, char **argv) {
    if (variant_is(argc, argv, "boxed")) return print_checksum(boxed());
    if (variant_is(argc, argv, "tagged")) return print_checksum(tagged());
    return print_usage("unions boxed|tagged");
}
