// expect: nothing
/* Builds the same rows twice, so the second time each block already holds what is written to it. */
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    enum { ROWS = 2000, COLUMNS = 400 };
    static long *rows[ROWS];
    long sum = 0;
    for (int round = 0; round < 6; round++) {
        for (int row = 0; row < ROWS; row++) {
            rows[row] = malloc(COLUMNS * sizeof(long)); // never: unused-capacity
            for (int column = 0; column < COLUMNS; column++) rows[row][column] = 1 + column;
        }
        void *volatile fence = malloc(1000);
        for (int row = 0; fence && row < ROWS; row++) sum += rows[row][row % COLUMNS], free(rows[row]);
    }
    printf("%ld\n", sum);
}
