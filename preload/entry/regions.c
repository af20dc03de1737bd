#include "preload/entry/regions.h"

#include "preload/count/counter.h"
#include "preload/entry/recording.h"
#include "preload/system/kernel.h"

enum { REGION_NAMES = 16 };

struct regions {
    format_id names[REGION_NAMES];
    struct record_table records;
};

static struct thread_part regions_of_thread = {.size = sizeof(struct regions)};

static struct heapshape_counters counters_of(const struct counter *counter) {
    const struct balance *now = &counter->balances[0], *before = &counter->inherited;
    return (struct heapshape_counters){now->allocations - before->allocations,
                                       now->bytes - before->bytes, now->frees - before->frees,
                                       now->copied_bytes - before->copied_bytes};
}

int regions_read_counters(struct heapshape_counters *counters) {
    struct counter *counter = recording_is_on() ? counter_enter() : NULL;
    if (!counter) return 0;
    *counters = counters_of(counter);
    counter_leave(counter);
    return !(store_header->losses & (FORMAT_LOSS_OWN_MALLOC | FORMAT_LOSS_VALGRIND));
}

void regions_begin(struct heapshape_region *region) {
    if (regions_read_counters(&region->start)) region->start_ns = kernel_time_ns(CLOCK_MONOTONIC);
}

// Interning takes the lock, so a thread remembers the names that it used last.
static struct format_region *find_region(struct counter *counter, const char *name) {
    struct regions *own = thread_part(&counter->thread, &regions_of_thread);
    if (!own) return NULL;
    format_id *text = &own->names[(hash_pair((uintptr_t)name, 0) >> 32) % REGION_NAMES];
    if (!*text || strcmp(store_record(*text), name) != 0) *text = records_intern_text(name);
    if (!*text) return NULL;
    struct format_region sought = {.name = *text};
    format_id id =
        records_find(&own->records, FORMAT_REGION, &sought, sizeof sought.name, sizeof sought);
    return id ? store_record(id) : NULL;
}

// A region that began before a fork is the parent's.
void regions_end(const struct heapshape_region *region) {
    struct counter *counter = region->start_ns && region->name ? counter_enter() : NULL;
    if (!counter) return;
    uint64_t wall_ns = kernel_time_ns(CLOCK_MONOTONIC) - region->start_ns;
    struct heapshape_counters now = counters_of(counter);
    struct format_region *record =
        region->start_ns >= counter->thread.adopted_ns ? find_region(counter, region->name) : NULL;
    if (record) {
        record->entries++;
        record->wall_ns += wall_ns;
        record->allocations += now.allocations - region->start.allocations;
        record->bytes += now.bytes - region->start.bytes;
        record->copied_bytes += now.copied_bytes - region->start.copied_bytes;
    }
    counter_leave(counter);
}
