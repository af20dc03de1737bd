/* An image held as rows of pointers to pixels. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct pixel { float r, g, b; };

int main(void) {
    enum { W = 200, H = 300 };
    struct pixel ***image = malloc(H * sizeof *image);
    for (int y = 0; y < H; y++) {
        image[y] = malloc(W * sizeof **image); // holder
        for (int x = 0; x < W; x++) {
            image[y][x] = malloc(sizeof(struct pixel)); // expect: boxed-array
            *image[y][x] = (struct pixel){x, y, x ^ y};
        }
    }
    double sum = 0;
    for (int y = 0; y < H; y++) {
        for (int x = 0; x < W; x++) sum += image[y][x]->b, free(image[y][x]);
        free(image[y]);
    }
    printf("%.0f\n", sum);
}
