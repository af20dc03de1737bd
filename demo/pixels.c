/* Turns a 640 x 480 RGB image to grey. */
#include "demo.h"

enum { PIXEL_COUNT = 640 * 480 };

struct pixel {
    uint8_t red, green, blue;
};

static struct pixel pixel_at(int index) {
    return (struct pixel){index % 251, index / 640 % 256, index * 7 % 256};
}

static uint8_t grey_of(struct pixel pixel) {
    return (299 * pixel.red + 587 * pixel.green + 114 * pixel.blue) / 1000;
}

/* With glibc, 3 bytes of colour take a 32-byte chunk and an 8-byte pointer. */
static uint64_t boxed(void) {
    struct pixel **image = xmalloc(PIXEL_COUNT * sizeof(struct pixel *));
    for (int index = 0; index < PIXEL_COUNT; index++) {
        image[index] = xmalloc(sizeof(struct pixel));
        *image[index] = pixel_at(index);
    }
    uint64_t checksum = 0;
    for (int index = 0; index < PIXEL_COUNT; index++) {
        checksum = checksum_add(checksum, grey_of(*image[index]));
        free(image[index]);
    }
    free(image);
    return checksum;
}

/* The cure: 3 bytes a pixel, and no allocation in the loop. */
static uint64_t packed(void) {
    struct pixel *image = xmalloc(PIXEL_COUNT * sizeof(struct pixel));
    for (int index = 0; index < PIXEL_COUNT; index++) image[index] = pixel_at(index);
    uint64_t checksum = 0;
    for (int index = 0; index < PIXEL_COUNT; index++)
        checksum = checksum_add(checksum, grey_of(image[index]));
    free(image);
    return checksum;
}

int main(int argc, char **argv) {
    if (variant_is(argc, argv, "boxed")) return print_checksum(boxed());
    if (variant_is(argc, argv, "packed")) return print_checksum(packed());
    return print_usage("pixels boxed|packed");
}
