// Keeps points from GLib's slice allocator in one of its arrays.
#include <glib.h>

typedef struct {
    double x, y, z;
} Point;

int main(void) {
    GPtrArray *points = g_ptr_array_new();
    for (int i = 0; i < 200000; i++) {
        Point *point = g_slice_new0(Point);
        point->x = i;
        g_ptr_array_add(points, point);
    }
    for (guint i = 0; i < points->len; i++) g_slice_free(Point, points->pdata[i]);
    g_ptr_array_unref(points);
    return 0;
}
