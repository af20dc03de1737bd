/* cases/jagged_matrix.c with the advice applied: the rows lie in one array. */
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 200000, COLS = 3 };

int main(void) {
    double (*m)[COLS] = malloc(ROWS * sizeof *m);
    if (!m) return 1;
    for (int r = 0; r < ROWS; r++)
        for (int c = 0; c < COLS; c++) m[r][c] = (r * 7 + c * 13) % 101;
    for (int c = 0; c < COLS; c++) {
        double sum = 0;
        for (int r = 0; r < ROWS; r++) sum += m[r][c];
        printf("column %d: mean %.4f\n", c, sum / ROWS);
    }
    free(m);
    return 0;
}
