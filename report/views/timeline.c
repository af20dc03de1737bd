#include "report/views/timeline.h"

#include <sys/param.h>

timeline_points timeline_of(const struct recording *recording, size_t limit) {
    timeline_points points = {0};
    size_t count = recording->moments.count, group = count ? (count - 1) / limit + 1 : 1;
    for (size_t i = 0; i < count; i++) {
        const struct format_moment *moment = &recording->moments.items[i];
        if (i % group == 0) VECTOR_PUSH(points, (struct timeline_point){0});
        struct timeline_point *point = &points.items[points.count - 1];
        point->time_ns = moment->time_ns;
        point->live_bytes = MAX(point->live_bytes, moment->live_bytes);
        if (moment->rss_bytes > moment->own_bytes)
            point->rss_bytes = MAX(point->rss_bytes, moment->rss_bytes - moment->own_bytes);
    }
    return points;
}
