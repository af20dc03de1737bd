/* The range of each of 200,000 windows on a series of samples. */
#include "demo.h"

enum { WINDOW_COUNT = 200000, WINDOW_LENGTH = 8, SAMPLE_COUNT = WINDOW_COUNT + WINDOW_LENGTH - 1 };

static int64_t samples[SAMPLE_COUNT];

OUT_OF_LINE static int64_t range_of(const int64_t *window) {
    int64_t lowest = window[0], highest = window[0];
    for (int index = 1; index < WINDOW_LENGTH; index++) {
        if (window[index] < lowest) lowest = window[index];
        if (window[index] > highest) highest = window[index];
    }
    return highest - lowest;
}

/* Each slice is copied to a block of its own, only to be read once. */
static uint64_t copy(void) {
    uint64_t checksum = 0;
    for (int start = 0; start < WINDOW_COUNT; start++) {
        int64_t *window = xmalloc(WINDOW_LENGTH * sizeof(int64_t));
        memcpy(window, &samples[start], WINDOW_LENGTH * sizeof(int64_t));
        checksum = checksum_add(checksum, range_of(window));
        free(window);
    }
    return checksum;
}

/* The cure: a slice is a pointer into the series. */
static uint64_t view(void) {
    uint64_t checksum = 0;
    for (int start = 0; start < WINDOW_COUNT; start++)
        checksum = checksum_add(checksum, range_of(&samples[start]));
    return checksum;
}

int main(int argc, char **argv) {
    for (int64_t index = 0; index < SAMPLE_COUNT; index++) samples[index] = index * index % 1009;
    if (variant_is(argc, argv, "copy")) return print_checksum(copy());
    if (variant_is(argc, argv, "view")) return print_checksum(view());
    return print_usage("slices copy|view");
}
