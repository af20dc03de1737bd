/* 2,000 frames, each drawn into a quarter of a megabyte. */
#include "demo.h"

enum { FRAME_COUNT = 2000, FRAME_BYTES = 256 << 10 };

static OUT_OF_LINE int draw(unsigned char *pixels, int frame) {
    memset(pixels, frame, FRAME_BYTES);
    return pixels[frame];
}

/* Few calls, but half a gigabyte passes through them. */
static uint64_t fresh(void) {
    uint64_t checksum = 0;
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        unsigned char *pixels = xmalloc(FRAME_BYTES);
        checksum = checksum_add(checksum, draw(pixels, frame));
        free(pixels);
    }
    return checksum;
}

/* The cure: one buffer for all frames. */
static uint64_t kept(void) {
    uint64_t checksum = 0;
    unsigned char *canvas = xmalloc(FRAME_BYTES);
    for (int frame = 0; frame < FRAME_COUNT; frame++)
        checksum = checksum_add(checksum, draw(canvas, frame));
    free(canvas);
    return checksum;
}

int main(int argc, char **argv) {
    if (variant_is(argc, argv, "fresh")) return print_checksum(fresh());
    if (variant_is(argc, argv, "kept")) return print_checksum(kept());
    return print_usage("scratch fresh|kept");
}
