/* The stops of 2,000 bus routes, of which none has more than eight. */
#include "demo.h"

enum { ROUTE_COUNT = 2000, ROOM_FOR_ANY_ROUTE = 1024 };

static int stop_count(int route) { return 3 + route % 6; }

/* With `is_generous`, each route gets room for the longest that anyone could imagine. The cure asks
 * for what it will hold. */
static uint64_t list_routes(bool is_generous) {
    static int32_t *routes[ROUTE_COUNT];
    for (int route = 0; route < ROUTE_COUNT; route++) {
        int room = is_generous ? ROOM_FOR_ANY_ROUTE : stop_count(route);
        routes[route] = xmalloc(room * sizeof(int32_t));
        for (int stop = 0; stop < stop_count(route); stop++)
            routes[route][stop] = 1 + route * 7 + stop;
    }
    uint64_t checksum = 0;
    for (int route = 0; route < ROUTE_COUNT; route++) {
        for (int stop = 0; stop < stop_count(route); stop++)
            checksum = checksum_add(checksum, routes[route][stop]);
        free(routes[route]);
    }
    return checksum;
}

int main(int argc, char **argv) {
    if (variant_is(argc, argv, "generous")) return print_checksum(list_routes(true));
    if (variant_is(argc, argv, "exact")) return print_checksum(list_routes(false));
    return print_usage("capacity generous|exact");
}
