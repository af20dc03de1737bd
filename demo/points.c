/* The 500 x 500 matrix of differences between 2-D points, in three layouts. */
#include "demo.h"

enum { POINT_COUNT = 500, CELL_COUNT = POINT_COUNT * POINT_COUNT };

struct point {
    double x, y;
};

/* What a dynamic language makes of a point whose coordinates may have any type. */
struct any_point {
    double *x, *y;
};

static struct point point_at(int index) { return (struct point){index * 7 % 101, index * 3 % 89}; }

static struct point difference_at(int cell) {
    struct point from = point_at(cell / POINT_COUNT), to = point_at(cell % POINT_COUNT);
    return (struct point){to.x - from.x, to.y - from.y};
}

static uint64_t checksum_point(uint64_t checksum, double x, double y) {
    return checksum_add(checksum_add(checksum, (int64_t)x), (int64_t)y);
}

/* Each point is a heap block, and the matrix holds pointers. */
static uint64_t boxed(void) {
    struct point **matrix = xmalloc(CELL_COUNT * sizeof(struct point *));
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        matrix[cell] = xmalloc(sizeof(struct point));
        *matrix[cell] = difference_at(cell);
    }
    uint64_t checksum = 0;
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        checksum = checksum_point(checksum, matrix[cell]->x, matrix[cell]->y);
        free(matrix[cell]);
    }
    free(matrix);
    return checksum;
}

/* Each coordinate is a heap block too. */
static uint64_t any(void) {
    struct any_point **matrix = xmalloc(CELL_COUNT * sizeof(struct any_point *));
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        struct point difference = difference_at(cell);
        matrix[cell] = xmalloc(sizeof(struct any_point));
        matrix[cell]->x = xmalloc(sizeof(double));
        matrix[cell]->y = xmalloc(sizeof(double));
        *matrix[cell]->x = difference.x;
        *matrix[cell]->y = difference.y;
    }
    uint64_t checksum = 0;
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        checksum = checksum_point(checksum, *matrix[cell]->x, *matrix[cell]->y);
        free(matrix[cell]->x);
        free(matrix[cell]->y);
        free(matrix[cell]);
    }
    free(matrix);
    return checksum;
}

/* The cure: the matrix holds the points themselves. */
static uint64_t flat(void) {
    struct point *matrix = xmalloc(CELL_COUNT * sizeof(struct point));
    for (int cell = 0; cell < CELL_COUNT; cell++) matrix[cell] = difference_at(cell);
    uint64_t checksum = 0;
    for (int cell = 0; cell < CELL_COUNT; cell++)
        checksum = checksum_point(checksum, matrix[cell].x, matrix[cell].y);
    free(matrix);
    return checksum;
}

int main(int argc, char **argv) {
    if (variant_is(argc, argv, "boxed")) return print_checksum(boxed());
    if (variant_is(argc, argv, "any")) return print_checksum(any());
    if (variant_is(argc, argv, "flat")) return print_checksum(flat());
    return print_usage("points boxed|any|flat");
}
