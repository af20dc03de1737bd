/* Rows of pointers to tiles, under an array of rows. */
#include <stdio.h>
#include <stdlib.h>

struct tile { short height, kind; };

int main(void) {
    enum { ROWS = 100, COLS = 800 };
    static struct tile **map[ROWS];
    for (int r = 0; r < ROWS; r++) {
        map[r] = malloc(COLS * sizeof **map); // holder
        for (int c = 0; c < COLS; c++) {
            map[r][c] = malloc(sizeof ***map); // expect: boxed-array
            *map[r][c] = (struct tile){r * c % 300, c % 5};
        }
    }
    long sum = 0;
    for (int i = 0; i < ROWS * COLS; i++) sum += map[i % ROWS][i / ROWS]->height;
    printf("%ld\n", sum);
}
