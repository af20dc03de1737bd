#include "preload/survey/timeline.h"

#include <sys/resource.h>
#include <sys/single_threaded.h>

#include "preload/count/balance.h"
#include "preload/count/block_map.h"
#include "preload/store/store.h"
#include "preload/system/kernel.h"
#include "preload/system/lock.h"
#include "preload/system/memory.h"
#include "preload/system/text.h"

enum {
    MAX_MOMENTS = 254, // two pages
    FIRST_INTERVAL_NS = 100000,
    COSTLY_INTERVAL_NS = 10000000, // between readings of RSS
};

static struct {
    uint64_t next_ns;
    uint64_t most_live;
    uint64_t interval_ns;
    uint64_t start_ns;
    uint64_t start_max_rss;
    uint64_t costly_ns;
    uint64_t costly_live;
    uint64_t rss_bytes;
    uint64_t own_bytes;
    struct format_chunk *chunk;
} timeline;

static uint64_t max_rss(void) {
    struct rusage usage = {0};
    KERNEL(getrusage, RUSAGE_SELF, &usage);
    return (uint64_t)usage.ru_maxrss * 1024;
}

void timeline_start(void) {
    timeline.start_ns = kernel_time_ns(CLOCK_MONOTONIC);
    timeline.start_max_rss = max_rss();
    timeline.interval_ns = FIRST_INTERVAL_NS;
    timeline.next_ns = timeline.start_ns + FIRST_INTERVAL_NS;
    timeline.costly_ns = timeline.start_ns;
}

// Another thread could close our descriptor and reuse its number, so this is for one thread only.
static uint64_t current_rss(void) {
    if (!__libc_single_threaded) return 0;
    char fields[128];
    if (!kernel_read_text("/proc/self/statm", fields, sizeof fields)) return 0;
    const char *cursor = fields;
    text_read_number(&cursor, 10);
    return text_read_number(&cursor, 10) * PAGE;
}

// The kernel's high-water mark begins at that of whatever ran before exec, and is this program's
// own only once it has risen.
static void measure_memory(void) {
    uint64_t highest = max_rss(), rss = current_rss();
    if (highest == timeline.start_max_rss) highest = rss;
    bool has_risen = highest > store_header->peak_rss_bytes;
    timeline.rss_bytes = rss || !has_risen ? rss : highest;
    timeline.own_bytes = block_map_resident_bytes() + memory_in_use() + store_header->used_bytes;
    if (!has_risen) return;
    store_header->peak_rss_bytes = highest;
    store_header->peak_own_bytes = timeline.own_bytes;
}

static void measure_costly(uint64_t now, uint64_t live) {
    timeline.costly_ns = now;
    timeline.costly_live = live;
    measure_memory();
}

static void halve(struct format_moment *moments) {
    for (size_t i = 0; i < MAX_MOMENTS / 2; i++) {
        struct format_moment first = moments[2 * i], second = moments[2 * i + 1];
        moments[i] = first.rss_bytes > second.rss_bytes ? first : second;
        moments[i].time_ns = second.time_ns;
        moments[i].live_bytes = most(first.live_bytes, second.live_bytes);
    }
    PUBLISH(timeline.chunk->count, MAX_MOMENTS / 2);
    timeline.interval_ns = most(2 * timeline.interval_ns, store_header->wall_ns / MAX_MOMENTS);
}

static void append(struct format_moment moment) {
    if (!timeline.chunk) {
        format_id id = store_add_chunk(FORMAT_MOMENT, sizeof moment, MAX_MOMENTS * sizeof moment);
        if (!id) return;
        timeline.chunk = store_record(id);
    }
    struct format_moment *moments = (struct format_moment *)(timeline.chunk + 1);
    if (timeline.chunk->count == MAX_MOMENTS) halve(moments);
    moments[timeline.chunk->count] = moment;
    PUBLISH(timeline.chunk->count, timeline.chunk->count + 1);
}

static void add_moment(bool is_last) {
    uint64_t now = kernel_time_ns(CLOCK_MONOTONIC), live = balance_count_all(0);
    store_header->wall_ns = now - timeline.start_ns;
    timeline.rss_bytes = 0;
    bool has_doubled = live > 2 * timeline.costly_live + (1 << 20);
    if (is_last || has_doubled ||
        now - timeline.costly_ns >= most(COSTLY_INTERVAL_NS, store_header->wall_ns / 64))
        measure_costly(now, live);
    append((struct format_moment){store_header->wall_ns, most(timeline.most_live, live),
                                  timeline.rss_bytes, timeline.own_bytes});
    timeline.most_live = 0;
    PUBLISH(timeline.next_ns,
            now + most(timeline.interval_ns, store_header->wall_ns / MAX_MOMENTS));
}

static void add_due_moment(void *unused) {
    (void)unused;
    if (kernel_time_ns(CLOCK_MONOTONIC) >= timeline.next_ns) add_moment(false);
}

void timeline_note(uint64_t live_bytes) {
    if (live_bytes > timeline.most_live) timeline.most_live = live_bytes;
    if (kernel_time_ns(CLOCK_MONOTONIC) >= LOAD(timeline.next_ns)) lock_call(add_due_moment, NULL);
}

void timeline_finish(void) { add_moment(true); }
